// scorers.csv, detector-pairs.csv and precision-recall.csv, which only a session with added detectors or metrics has.
import { type Columns, fields, type Table, tableOf } from '../../../analysis/table';
import type { CostSummary, ScorersSummary } from '../../evaluation/truth/answers/scoring';
import type { DetectorComparison, DetectorPair } from '../../evaluation/truth/detector-comparison';
import { SCOPES, type Scope } from '../../oracle/verdict';
import { listScorers, type NamedScorer } from '../scorer-views';

/** A row for each metric, and for each detector and scope. */
function scorersTable(summary: ScorersSummary): Table {
  type Row = NamedScorer & CostSummary & { scope: Scope | null; km: number | null };
  const rows = listScorers(summary).flatMap((scorer): Row[] =>
    scorer.kind === 'metric'
      ? [{ ...scorer, scope: null, km: null, ...summary.metrics[scorer.name].cost }]
      : SCOPES.map((scope) => ({ ...scorer, scope, ...summary.detectors[scorer.name].cost[scope] })),
  );
  return tableOf<Row>('scorers', () => rows, {
    ...fields('kind', 'name', 'file', 'hash'),
    params: ({ params }) => JSON.stringify(params),
    ...fields('unit', 'missing', 'error', 'scope', 'km', 'micros', 'rays', 'boxes'),
  });
}

export function scorerTables(
  summary: ScorersSummary | null,
  comparisons: Record<Scope, DetectorComparison> | null,
): Table[] {
  if (!summary) return [];
  const pairs = SCOPES.flatMap((scope) => comparisons?.[scope].pairs.map((pair) => ({ scope, ...pair })) ?? []);
  const points = SCOPES.flatMap((scope) =>
    (comparisons?.[scope].curves ?? []).flatMap(({ detector, points }) =>
      points.map((point) => ({ scope, detector, ...point })),
    ),
  );
  const difference = (rate: 'precision' | 'recall'): Columns<DetectorPair> => ({
    [rate]: (pair) => pair[rate].value,
    [`${rate}Low`]: (pair) => pair[rate].interval?.[0] ?? null,
    [`${rate}High`]: (pair) => pair[rate].interval?.[1] ?? null,
  });
  return [
    scorersTable(summary),
    tableOf('detector-pairs', () => pairs, {
      ...fields('scope', 'detector', 'against', 'stretches'),
      ...difference('precision'),
      ...difference('recall'),
    }),
    tableOf('precision-recall', () => points, fields('scope', 'detector', 'threshold', 'precision', 'recall')),
  ];
}
