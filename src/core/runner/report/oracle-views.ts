// Ground truth as the dashboards, the lists of records and the terminal show it.
import type { PlanChart } from '../../analysis/chart';
import { type Figure, figure, rateFigure } from '../../analysis/figure';
import { formatNumber } from '../../analysis/format';
import type { RecordPage, RecordQuery } from '../../session/results';
import type { StretchVerdicts } from '../evaluation/tallies/records';
import { type StretchFinding, verdictOf } from '../evaluation/truth/finding';
import type { GroundTruth } from '../evaluation/truth/ground-truth';
import { type OracleSummary, type ScoreboardSummary, summariseScoreboard } from '../evaluation/truth/oracle-summary';
import type { BlockageEvent, Detector } from '../model/events';
import type { ShapeLibrary } from '../model/shapes';
import { questionAbout } from '../oracle/question';
import { SCOPES, type Scope } from '../oracle/verdict';
import { TRUTH_DEFINITIONS as DEFINED } from './oracle-definitions';
import { stretchPlan } from './stretch-plan';

export interface StretchView extends StretchVerdicts {
  zStart: number;
  zEnd: number;
  flaggedBy: Detector[];
  /** Each with that scope's witness, if it has one. */
  plans: Record<Scope, PlanChart>;
}

export function verdictsOf(finding: StretchFinding): StretchVerdicts {
  const [corridor, track] = SCOPES.map((scope) => (finding.config.oracle.enabled ? verdictOf(finding, scope) : null));
  return { id: finding.stretch.id, corridor, track };
}

/** Null until its stretch is final, or if it lies on none. */
export function recordVerdicts(truth: GroundTruth, record: BlockageEvent): StretchVerdicts | null {
  const finding = truth.stretchOf(record);
  return finding ? verdictsOf(finding) : null;
}

export function planOf(finding: StretchFinding, scope: Scope, shapes: ShapeLibrary): PlanChart {
  const { stretch, config, rulings, culprits } = finding;
  return stretchPlan(questionAbout(stretch, config, shapes), rulings?.[scope].witness ?? null, culprits);
}

export function viewOf(finding: StretchFinding, shapes: ShapeLibrary): StretchView {
  const { stretch, flaggedBy } = finding;
  const [corridor, track] = SCOPES.map((scope) => planOf(finding, scope, shapes));
  return { ...verdictsOf(finding), zStart: stretch.zStart, zEnd: stretch.zEnd, flaggedBy, plans: { corridor, track } };
}

/** Two lists that are too dear for every dashboard: `stretches`, filtered by id, and `scoreboard`, which has one row. */
export function truthList(truth: GroundTruth, shapes: ShapeLibrary, query: RecordQuery): RecordPage {
  const { list, filter, offset = 0, limit = 1 } = query;
  if (list === 'scoreboard') return { total: 1, offset: 0, rows: [summariseScoreboard(truth, shapes)] };
  const found = truth.stretches().filter(({ stretch }) => !filter || stretch.id === filter);
  return { total: found.length, offset, rows: found.slice(offset, offset + limit).map((one) => viewOf(one, shapes)) };
}

export function truthFigures(oracle: OracleSummary, scoreboard: ScoreboardSummary | null): Figure[] {
  return [
    figure('oracle.stretches', DEFINED.stretches, oracle.stretches),
    ...SCOPES.flatMap((scope) => {
      const { impassable, ...others } = oracle[scope];
      const basis = Object.entries(others)
        .filter(([verdict, count]) => count > 0 || verdict === 'passable')
        .map(([verdict, count]) => `${formatNumber(count)} ${verdict}`)
        .join(', ');
      const scores = scoreboard?.[scope].detectors.any;
      const rate = (key: 'precision' | 'recall', noun: string): Figure[] =>
        scores
          ? [
              rateFigure(
                `scoreboard.${scope}.detectors.any.${key}`,
                DEFINED[key],
                scores[key],
                noun,
                `any detector, ${scope}`,
              ),
            ]
          : [];
      return [
        figure(`oracle.${scope}.impassable`, { ...DEFINED.verdicts, label: 'Impassable' }, impassable, {
          of: scope,
          basis,
        }),
        ...rate('precision', 'flag'),
        ...rate('recall', 'true blockage'),
      ];
    }),
  ];
}
