// The labels' findings as sentences, figures and tables, the same in the window, the PDF and the terminal.
import { type Figure, figure, rateFigure } from '../../../analysis/figure';
import { formatCount, formatNumber, formatValue } from '../../../analysis/format';
import type { TextTable } from '../../../analysis/latex';
import { numberColumn, type ReportBlock, type ReportSection, textColumn } from '../../../analysis/report-document';
import type { Estimate } from '../../../analysis/statistics';
import type { AnnotatorAgreement, Confusion, OracleAgreement } from '../../evaluation/labels/agreement';
import type { LabelFindings, ScopeFindings } from '../../evaluation/labels/findings';
import { CAUSES, LABEL_VERDICTS } from '../../evaluation/labels/label';
import { SCOPES, type Scope } from '../../oracle/verdict';
import { CAUSE_NAMES, LABEL_DEFINITIONS as DEFINED, VERDICT_NAMES } from '../label-definitions';
import { countStretches, scoreboardBlocks } from './oracle-sections';

export interface TitledTable extends TextTable {
  title: string;
}

export const WEIGHTING =
  'The counts are of labelled stretches. The rates weight them up to all flagged and all unflagged stretches, so recall and the false-positive rate need labels on both.';

const names = new Intl.ListFormat('en-GB');

export function labelledScopes(findings: LabelFindings | null): ScopeFindings[] {
  return SCOPES.flatMap((scope) => findings?.[scope] ?? []);
}

/** How many stretches were labelled, and by whom. */
export function coverageSentence({ scope, labelled, population, annotators, adjudicators }: ScopeFindings): string {
  const people = annotators.map(({ name, labels }) => `${name} (${formatNumber(labels)})`);
  const [flagged, unflagged] = (['flagged', 'unflagged'] as const).map(
    (stratum) => `${formatNumber(labelled[stratum])} of the ${formatNumber(population[stratum])} ${stratum}`,
  );
  const by = people.length > 0 ? ` by ${names.format(people)}` : '';
  const settled = adjudicators.length > 0 ? ` Adjudicated by ${names.format(adjudicators)}.` : '';
  return `${countStretches(labelled.total)} labelled for the ${scope}${by}: ${flagged} and ${unflagged}.${settled}`;
}

export function falsePositiveSentence({ falsePositives, falsePositiveRecords, causes }: ScopeFindings): string {
  const { count, total } = falsePositives;
  if (total === 0) return 'No flagged stretch has a verdict yet.';
  const given = CAUSES.filter((cause) => causes[cause] > 0).map(
    (cause) => `${CAUSE_NAMES[cause].toLowerCase()} (${causes[cause]})`,
  );
  const records = count > 0 ? `, with ${formatCount(falsePositiveRecords, 'blockage record')}` : '';
  const why = given.length > 0 ? ` Causes given: ${given.join(', ')}.` : '';
  return `By label, ${formatNumber(count)} of the ${formatNumber(total)} flagged with a verdict ${count === 1 ? 'is a false positive' : 'are false positives'}${records}.${why}`;
}

export function adjudicationSentence({
  adjudication: { ties, againstOracle, adjudicated, waiting },
}: ScopeFindings): string {
  return `${formatCount(ties, 'tie')} and ${formatCount(againstOracle, 'disagreement')} with the oracle; ${formatNumber(adjudicated)} adjudicated, ${formatNumber(waiting)} waiting.`;
}

export function agreementFigures({ estimates, pairedItems, annotators }: AnnotatorAgreement): Figure[] {
  const coefficient = (key: 'cohenKappa' | 'krippendorffAlpha', basis: string): Figure =>
    figure(key, DEFINED[key], estimates[key].value, { interval: estimates[key].interval, basis });
  const items = formatCount(pairedItems, 'item');
  return [
    rateFigure('percentAgreement', DEFINED.percentAgreement, estimates.percentAgreement, 'pair'),
    coefficient('cohenKappa', annotators === 2 ? items : 'needs exactly two who labelled blind'),
    coefficient('krippendorffAlpha', `${items}, ${formatCount(annotators, 'annotator')}`),
    rateFigure('unsureShare', DEFINED.unsureShare, estimates.unsureShare, 'label'),
  ];
}

export function labelFigures({ falsePositives, misses, agreement }: ScopeFindings): Figure[] {
  const share = (
    key: 'falsePositives' | 'misses',
    { value, interval, count, total }: typeof misses,
    of: string,
  ): Figure =>
    figure(key, DEFINED[key], value, { interval, basis: `${formatNumber(count)} of ${formatNumber(total)} ${of}` });
  return [
    share('falsePositives', falsePositives, 'flagged'),
    share('misses', misses, 'cleared'),
    ...agreementFigures(agreement),
  ];
}

function confusionTable(title: string, corner: string, heads: string[], confusion: Confusion): TitledTable {
  return {
    title,
    columns: [textColumn(corner, 2), ...heads.map((head) => numberColumn(head))],
    rows: LABEL_VERDICTS.map((row) => [
      VERDICT_NAMES[row],
      ...LABEL_VERDICTS.map((column) => formatNumber(confusion[row][column])),
    ]),
  };
}

/** Empty for fewer than two annotators. */
export function pairTables({ names: [first, second, ...more], confusion }: AnnotatorAgreement): TitledTable[] {
  if (second === undefined) return [];
  const corner = more.length > 0 ? 'Earlier name ↓, later name →' : `${first} ↓, ${second} →`;
  const title = more.length > 0 ? 'Between annotators, over every pair' : 'Between annotators';
  return [confusionTable(title, corner, Object.values(VERDICT_NAMES), confusion)];
}

function estimateCell({ value, interval }: Estimate, unit: string, decimals: number): string {
  const span = interval?.map((end) => formatValue(end, unit, decimals).replace('%', '')).join(' to ');
  return formatValue(value, unit, decimals) + (span ? ` (${span})` : '');
}

function annotatorTable({ annotators, oracle }: ScopeFindings): TitledTable {
  const counts = ['labels', ...LABEL_VERDICTS, 'blind', 'tried'] as const;
  const withOracle = ({ percentAgreement, cohenKappa }: OracleAgreement): string[] => [
    estimateCell(percentAgreement, '%', 0),
    estimateCell(cohenKappa, '', 2),
  ];
  const rows = annotators.map((each) => [
    each.name,
    ...counts.map((key) => formatNumber(each[key])),
    ...withOracle(each.oracle),
  ]);
  return {
    title: 'Annotators, and their blind labels against the oracle',
    columns: [
      textColumn('Annotator', 1.7),
      ...counts.map((key) => numberColumn(key[0].toUpperCase() + key.slice(1), 0.4 + 0.1 * key.length)),
      numberColumn('Agreement (95%)', 2),
      numberColumn('κ (95%)', 2.3),
    ],
    rows: rows.length > 1 ? [...rows, ['Majority', ...counts.map(() => ''), ...withOracle(oracle)]] : rows,
  };
}

export function agreementTables(findings: ScopeFindings): TitledTable[] {
  const heads = ['Impassable', 'Passable', 'No verdict'];
  const withOracle = confusionTable(
    'Blind majority and oracle',
    'Labels ↓, oracle →',
    heads,
    findings.oracle.confusion,
  );
  withOracle.rows[2][0] = 'Unsure or tied';
  return [annotatorTable(findings), ...pairTables(findings.agreement), withOracle];
}

/** For the report's first page. */
export function labelSentences(findings: LabelFindings | null): string[] {
  return labelledScopes(findings).map((each) => `${coverageSentence(each)} ${falsePositiveSentence(each)}`);
}

/** The figures of `leadScope` are on the first page already. */
export function labelSections(findings: LabelFindings | null, leadScope?: Scope): ReportSection[] {
  return labelledScopes(findings).map((each) => ({
    title: `Labels, ${each.scope} scope`,
    blocks: [
      {
        kind: 'paragraph',
        text: `${coverageSentence(each)} ${falsePositiveSentence(each)} ${adjudicationSentence(each)}`,
      },
      ...(each.scope === leadScope ? [] : [{ kind: 'figures' as const, figures: labelFigures(each) }]),
      { kind: 'subheading', text: `Scoreboard by label, ${each.scope} scope` },
      { kind: 'paragraph', text: WEIGHTING },
      ...scoreboardBlocks(each.scoreboard),
      ...agreementTables(each).flatMap(({ title, ...table }): ReportBlock[] => [
        { kind: 'subheading', text: `${title}, ${each.scope} scope` },
        { kind: 'table', ...table },
      ]),
    ],
  }));
}
