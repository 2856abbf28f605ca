// Added detectors and metrics as the summary, the window, the terminal and the PDF show them.
import type { ResponseChart, ResponseSeries } from '../../analysis/chart';
import { type Definition, defineCount, type Figure, figure } from '../../analysis/figure';
import { formatCount, formatNumber, formatSpan } from '../../analysis/format';
import type { TextTable } from '../../analysis/latex';
import type { Value } from '../../analysis/over-seeds';
import { numberColumn, textColumn } from '../../analysis/report-document';
import { valueText } from '../../session/config';
import type { CostSummary, ScorerSummary, ScorersSummary } from '../evaluation/truth/answers/scoring';
import type { DetectorComparison, DetectorPair, PrecisionRecallCurve } from '../evaluation/truth/detector-comparison';
import type { Scoreboard } from '../evaluation/truth/scoreboard';
import { AGENTS, type Agent } from '../model/events';
import type { ScorerKind } from '../model/plug-in-info';
import { SCOPES, type Scope } from '../oracle/verdict';
import { agentOfRow, scoredLabel } from './oracle-definitions';

export interface ScorerFindings extends ScorersSummary {
  /** Null with the oracle off. `averagePrecision` has the detectors that give scores. */
  comparison: Record<Scope, { pairs: DetectorPair[]; averagePrecision: Record<string, number> }> | null;
}

export type NamedScorer = ScorerSummary & { kind: ScorerKind; name: string };

/** What the scoreboard shows of one scope, besides the counts and rates. */
export interface ScopeExtras {
  cost: TextTable;
  /** Null without a row. */
  pairs: TextTable | null;
  /** Null unless a detector gives scores. */
  curve: { chart: ResponseChart; caption: string } | null;
}

export const SCORER_DEFINITIONS = {
  cost: defineCount(
    'Cost',
    'Time, ray casts and box overlaps for each km of track. An agent’s row covers both of its scans, without navmesh bakes. An added detector’s covers its calls for one scope. Flags from a CSV file have no known cost.',
  ),
  pairs: defineCount(
    'Paired differences',
    'One detector’s precision and recall minus another’s, in percentage points, on the stretches that count for both. Each has an adjusted Wald 95% interval for paired data, with no correction for the number of rows.',
  ),
  averagePrecision: {
    label: 'Average precision',
    unit: '',
    decimals: 3,
    text: 'For a detector that gives scores: the mean, over the blocked stretches, of the precision when the threshold is that stretch’s score.',
  },
} satisfies Record<string, Definition>;

export const TIME_PER_KM: Definition = {
  label: 'Time per km',
  unit: 'µs',
  decimals: 0,
  text: 'The time that an added detector took to answer for one scope ÷ the km of track that it judged.',
};

export function listScorers(summary: ScorersSummary | null | undefined): NamedScorer[] {
  return (['detector', 'metric'] as const).flatMap((kind) =>
    Object.entries<ScorerSummary>(summary?.[`${kind}s`] ?? {}).map(([name, scorer]) => ({ ...scorer, kind, name })),
  );
}

/** Every scorer of either, as the first to have it describes it. A metric gets the most decimals that any run needs. */
export function mergeScorers(first: ScorersSummary | null, later: ScorersSummary | null): ScorersSummary | null {
  if (!first || !later) return first ?? (later && { detectors: later.detectors, metrics: later.metrics });
  const metrics = Object.entries({ ...first.metrics, ...later.metrics, ...first.metrics }).map(([name, metric]) => [
    name,
    { ...metric, decimals: Math.max(metric.decimals, later.metrics[name]?.decimals ?? 0) },
  ]);
  return {
    detectors: { ...first.detectors, ...later.detectors, ...first.detectors },
    metrics: Object.fromEntries(metrics),
  };
}

export function scorerErrors(summary: ScorersSummary | null | undefined): string[] {
  return listScorers(summary).flatMap(({ error }) => error ?? []);
}

export function scorerFindings(
  summary: ScorersSummary,
  comparisons: Record<Scope, DetectorComparison> | null,
): ScorerFindings {
  const brief = ({ pairs, curves }: DetectorComparison) => ({
    pairs,
    averagePrecision: Object.fromEntries(curves.map((curve) => [curve.detector, curve.averagePrecision])),
  });
  return {
    ...summary,
    comparison: comparisons && { corridor: brief(comparisons.corridor), track: brief(comparisons.track) },
  };
}

/** Such as `tall.py, SHA-256 9f2c…; height=2`. */
export function scorerOrigin({ file, hash, params }: Pick<ScorerSummary, 'file' | 'hash' | 'params'>): string {
  const values = Object.entries(params).map(([key, value]) => `${key}=${valueText(value)}`);
  return [file === null ? `Built in (${hash})` : `${file}, SHA-256 ${hash}`, values.join(', ')]
    .filter(Boolean)
    .join('; ');
}

export function detectorHelp({ help, file }: ScorerSummary): string {
  return help || `The detector in ${file}, which gives no help text.`;
}

/** A sentence or two for each scorer that lacks answers. */
export function missingAnswerCaveats(summary: ScorersSummary | null | undefined): string[] {
  return listScorers(summary).flatMap(({ kind, name, answered, missing, error }) => {
    if (missing === 0) return [];
    const all = formatCount(answered + missing, kind === 'metric' ? 'tile' : 'question');
    const effect =
      kind === 'metric' ? 'They are left out of its mean.' : 'Each is one stretch in one scope, and counts as unseen.';
    return `The ${kind} ${name} has no answer for ${formatNumber(missing)} of ${all}. ${effect}${error ? ` ${error}` : ''}`;
  });
}

/** For the dashboards, which have the detectors' rates already. */
export function scorerFigures(findings: ScorerFindings | null): Figure[] {
  return Object.entries(findings?.detectors ?? {}).flatMap(([name, { cost }]) =>
    SCOPES.flatMap((scope) => {
      const [{ micros, rays, boxes }, of] = [cost[scope].perKm, `${name}, ${scope}`];
      const average = findings?.comparison?.[scope].averagePrecision[name];
      const basis = `${formatNumber(rays)} rays and ${formatNumber(boxes)} boxes per km`;
      return [
        ...(average === undefined
          ? []
          : [
              figure(
                `scorers.comparison.${scope}.averagePrecision.${name}`,
                SCORER_DEFINITIONS.averagePrecision,
                average,
                { of },
              ),
            ]),
        ...(micros === null
          ? []
          : [figure(`scorers.detectors.${name}.cost.${scope}.perKm.micros`, TIME_PER_KM, micros, { of, basis })]),
      ];
    }),
  );
}

function costTable(agents: Record<Agent, CostSummary>, added: ScorersSummary | null, scope: Scope): TextTable {
  const rows = [
    ...AGENTS.map((agent) => [scoredLabel(agent), agents[agent]] as const),
    ...Object.entries(added?.detectors ?? {}).map(([name, { cost }]) => [name, cost[scope].perKm] as const),
  ];
  return {
    columns: [
      textColumn('Detector', 1.5),
      ...['Time per km (ms)', 'Rays per km', 'Boxes per km'].map((label) => numberColumn(label)),
    ],
    rows: rows.map(([name, { micros, rays, boxes }]) => [
      name,
      formatNumber(micros && micros / 1000, 2),
      formatNumber(rays),
      formatNumber(boxes),
    ]),
  };
}

function pointsText({ value, interval }: Value): string {
  if (value === null || !interval) return formatNumber(null);
  const span = formatSpan([100 * interval[0], 100 * interval[1]], '', 1);
  return `${value > 0 ? '+' : ''}${formatNumber(100 * value, 1)} (${span})`;
}

/** A pair with neither difference defined has no row. */
export function pairsTable(pairs: readonly DetectorPair[]): TextTable {
  const shown = pairs.filter(({ precision, recall }) => precision.value !== null || recall.value !== null);
  return {
    columns: [
      textColumn('Detector', 1.2),
      textColumn('Minus', 1.2),
      numberColumn('Stretches', 1),
      ...['Precision', 'Recall'].map((rate) => numberColumn(`${rate}, points (95% interval)`, 2)),
    ],
    rows: shown.map(({ detector, against, stretches, precision, recall }) => [
      detector,
      scoredLabel(against),
      formatNumber(stretches),
      pointsText(precision),
      pointsText(recall),
    ]),
  };
}

/** The agents, and the added detectors that give no scores, are single points. */
function curveFigure(
  curves: readonly PrecisionRecallCurve[],
  board: Scoreboard,
  added: string[],
): ScopeExtras['curve'] {
  const at = (recall: number, precision: number) => ({
    x: 100 * recall,
    y: 100 * precision,
    interval: null,
    expected: null,
  });
  const lines = curves.map(
    ({ detector, points }): ResponseSeries => ({
      label: detector,
      tone: null,
      isStepped: true,
      points: [at(0, points[0].precision), ...points.map(({ recall, precision }) => at(recall, precision))],
    }),
  );
  const dots = [...added.filter((name) => !curves.some(({ detector }) => detector === name)), ...AGENTS].flatMap(
    (row): ResponseSeries[] => {
      const [recall, precision] = [board[row].recall.value, board[row].precision.value];
      if (recall === null || precision === null) return [];
      return [{ label: scoredLabel(row), tone: agentOfRow(row) ?? null, points: [at(recall, precision)] }];
    },
  );
  const title = 'Precision against recall, at every threshold';
  const averages = curves.map(({ detector, averagePrecision }) => `${detector} ${formatNumber(averagePrecision, 3)}`);
  return {
    chart: {
      kind: 'response',
      title,
      xLabel: 'Recall (%)',
      yLabel: 'Precision (%)',
      categories: null,
      logarithmic: false,
      legendTitle: '',
      expectedLabel: '',
      series: [...lines, ...dots],
    },
    caption: `${title}. A detector that gives no scores is one point. Average precision: ${averages.join(', ')}.`,
  };
}

export function scopeExtras(
  scope: Scope,
  board: Scoreboard,
  agentCosts: Record<Agent, CostSummary>,
  added: ScorersSummary | null,
  { pairs, curves }: DetectorComparison,
): ScopeExtras {
  const table = pairsTable(pairs);
  return {
    cost: costTable(agentCosts, added, scope),
    pairs: table.rows.length > 0 ? table : null,
    curve: curves.length > 0 ? curveFigure(curves, board, Object.keys(added?.detectors ?? {})) : null,
  };
}
