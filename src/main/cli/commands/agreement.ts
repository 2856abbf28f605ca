import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { type AnnotatorAgreement, annotatorAgreement } from '../../../core/runner/evaluation/labels/agreement';
import { currentDecisions } from '../../../core/runner/evaluation/labels/decisions';
import { type LabelFindings, labelFindings, type ScopeFindings } from '../../../core/runner/evaluation/labels/findings';
import { type LabelLine, stretchKey } from '../../../core/runner/evaluation/labels/label';
import { stretchKeys } from '../../../core/runner/evaluation/labels/queue';
import { SCOPES, type Scope } from '../../../core/runner/oracle/verdict';
import {
  adjudicationSentence,
  agreementFigures,
  agreementTables,
  coverageSentence,
  labelFigures,
  labelledScopes,
  pairTables,
  type TitledTable,
} from '../../../core/runner/report/pdf/label-sections';
import { parseLabelFile } from '../../labels/label-file';
import { readLabels } from '../../labels/label-store';
import { identify, openSource, sourceWarnings, storeOf } from '../../labels/sources';
import { onFile } from '../../storage/files';
import { section } from '../summary-text';
import { examples, formatColumns, type Terminal } from '../terminal';
import { scopeOption } from './labels';

interface LabelData {
  lines: LabelLine[];
  /** Null for a file of labels alone, which has no flags or oracle verdicts. */
  findings: LabelFindings | null;
  namesScope: boolean;
}

interface Agreement extends AnnotatorAgreement {
  /** Null if the labels name none, or there are no labels. */
  scope: Scope | 'both' | null;
  /** Labels in force that were not made blind, and so are left out. */
  notBlind: number;
  byScope: LabelFindings | null;
}

async function readLabelData(
  given: string,
  only: Scope | undefined,
  { onProgress, warn }: Terminal,
): Promise<LabelData> {
  const { kind, file } = await identify(given);
  const isWanted = ({ scope }: LabelLine): boolean => scope === (only ?? scope);
  if (kind === 'csv' || kind === 'lines') {
    const bytes = await onFile('read', file, () => readFile(file));
    const { labels, namesScope, warnings } = parseLabelFile({ name: file, bytes }, only ?? 'corridor');
    for (const warning of warnings) warn(warning);
    return { lines: labels.map(({ line }) => line).filter(isWanted), findings: null, namesScope };
  }
  for (const warning of await sourceWarnings({ kind, file })) warn(warning);
  const stored = (await readLabels(storeOf({ kind, file }))).filter(isWanted);
  const { pool } = await openSource({ kind, file }, onProgress);
  const known = stretchKeys(pool.items);
  const lines = stored.filter(({ session, stretch }) => known.has(stretchKey(session, stretch)));
  return { lines, findings: labelFindings(pool, lines), namesScope: true };
}

function agreementOf({ lines, findings, namesScope }: LabelData): Agreement {
  const { labels, independent } = currentDecisions(lines);
  const scopes = namesScope ? SCOPES.filter((each) => independent.some(({ scope }) => scope === each)) : [];
  return {
    ...annotatorAgreement(independent),
    scope: scopes.length > 1 ? 'both' : (scopes[0] ?? null),
    notBlind: labels.filter(({ blind }) => !blind).length,
    byScope: findings,
  };
}

function tableText({ title, columns, rows }: TitledTable): string {
  return `${title}\n${formatColumns([columns.map(({ label }) => label), ...rows])}`;
}

function scopeText(findings: ScopeFindings): string[] {
  return [
    `${coverageSentence(findings)}\n${adjudicationSentence(findings)}`,
    section(`Figures for the ${findings.scope}`, labelFigures(findings)),
    ...agreementTables(findings).map(tableText),
  ];
}

function agreementText(agreement: Agreement): string {
  const { items, annotators, scope, notBlind, byScope } = agreement;
  const heading = [
    `${formatCount(items, 'item')} labelled blind by ${formatCount(annotators, 'annotator')}.`,
    scope === 'both' && 'Both scopes are pooled, so a stretch counts once for each. Use --scope to choose one.',
    scope !== 'both' && scope !== null && `Scope: ${scope}.`,
    notBlind > 0 && `Left out of agreement because they were not blind: ${formatNumber(notBlind)}.`,
  ];
  const scopes = labelledScopes(byScope);
  const pooled =
    scopes.length === 1
      ? []
      : [section('Agreement', agreementFigures(agreement)), ...pairTables(agreement).map(tableText)];
  return [heading.filter(Boolean).join(' '), ...pooled, ...scopes.flatMap(scopeText)].join('\n\n');
}

export function agreementCommand(terminal: Terminal): Command {
  return new Command('agreement')
    .description('measure agreement between annotators, and with the oracle')
    .argument(
      '<path>',
      'a session, a label set, or labels alone: JSON Lines, or CSV with stretch, annotator and verdict',
    )
    .addOption(scopeOption('use only the labels of this scope (default: both, reported separately)'))
    .addHelpText(
      'after',
      examples('agreement runs/baseline', 'agreement study.json --scope track', 'agreement labels.csv --json'),
    )
    .action(async (given: string, { scope }: { scope?: Scope }) => {
      const agreement = agreementOf(await readLabelData(given, scope, terminal));
      terminal.print(agreement, agreementText(agreement));
    });
}
