// Added detectors and metrics in a session's report.
import { type Definition, defineCount } from '../../../analysis/figure';
import type { ReportBlock, ReportSection } from '../../../analysis/report-document';
import { assignmentText } from '../../../session/config';
import { shellWord } from '../../../shell-word';
import { metricMeasure } from '../../evaluation/truth/answers/metrics';
import type { ScorersSummary } from '../../evaluation/truth/answers/scoring';
import { SETTING_GROUPS } from '../../model/plug-in-info';
import { SCOPES, type Scope } from '../../oracle/verdict';
import { detectorHelp, listScorers, type NamedScorer, type ScopeExtras, scorerOrigin } from '../scorer-views';

const CURVE_HEIGHT = 190;

/** Says exactly which code or flags gave the results. */
export function originsBlock(scorers: readonly NamedScorer[]): ReportBlock {
  return {
    kind: 'terms',
    items: scorers.map((scorer) => [`${scorer.name} (${scorer.kind})`, scorerOrigin(scorer)]),
  };
}

/** The command that gives `target` the answers of these scorers. */
export function scoreCommand(target: string, scorers: readonly NamedScorer[]): string {
  const options = scorers.flatMap(({ kind, name, file, imported, params }) => [
    `--${imported ? 'flags' : kind} ${shellWord(file ?? name)}`,
    ...Object.entries(params).map(
      ([param, value]) => `--set ${shellWord(assignmentText(`${SETTING_GROUPS[kind]}.${name}.${param}`, value))}`,
    ),
  ]);
  return [`outrider score ${target}`, ...new Set(options)].join(' \\\n  ');
}

function scopeBlocks({ cost, pairs, curve }: ScopeExtras, scope: Scope): ReportBlock[] {
  const blocks: ReportBlock[] = [
    { kind: 'subheading', text: `Cost, ${scope} scope` },
    { kind: 'table', ...cost },
  ];
  if (pairs)
    blocks.push({ kind: 'subheading', text: `Paired differences, ${scope} scope` }, { kind: 'table', ...pairs });
  if (curve)
    blocks.push(
      { kind: 'subheading', text: `Precision-recall curve, ${scope} scope` },
      { kind: 'chart', ...curve, height: CURVE_HEIGHT },
    );
  return blocks;
}

/** `extras` is null with the oracle off. */
export function scorerSections(
  scorers: ScorersSummary | null,
  extras: Record<Scope, ScopeExtras> | null,
): ReportSection[] {
  if (!scorers) return [];
  const hasDetectors = Object.keys(scorers.detectors).length > 0;
  const compared = extras && hasDetectors ? SCOPES.flatMap((scope) => scopeBlocks(extras[scope], scope)) : [];
  const command: ReportBlock[] = [
    { kind: 'paragraph', text: 'This command adds them to a stored session, such as a repeat of this one:' },
    { kind: 'code', text: scoreCommand('SESSION', listScorers(scorers)) },
  ];
  return [
    { title: 'Added detectors and metrics', blocks: [originsBlock(listScorers(scorers)), ...command, ...compared] },
  ];
}

export function scorerDefinitions(scorers: ScorersSummary | null): Definition[] {
  const detectors = Object.entries(scorers?.detectors ?? {}).map(([name, one]) =>
    defineCount(`Detector ${name}`, detectorHelp(one)),
  );
  return [...detectors, ...Object.entries(scorers?.metrics ?? {}).map(([name, metric]) => metricMeasure(name, metric))];
}
