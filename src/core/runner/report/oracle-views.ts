// Ground truth as the dashboards, the lists of records and the terminal show it.

import type { PlanChart } from '../../analysis/chart';
import { type Figure, figure, rateFigure } from '../../analysis/figure';
import { formatNumber } from '../../analysis/format';
import type { LabelFindings } from '../evaluation/labels/findings';
import type { StretchVerdicts } from '../evaluation/tallies/records';
import type { ScorersSummary } from '../evaluation/truth/answers/scoring';
import { flaggerNames } from '../evaluation/truth/flags';
import type { GroundTruth } from '../evaluation/truth/ground-truth';
import type { OracleSummary, ScoreboardSummary } from '../evaluation/truth/oracle-summary';
import { isPaperRow } from '../evaluation/truth/scoreboard';
import { type StretchResult, verdictOf } from '../evaluation/truth/stretch-result';
import type { BlockageEvent } from '../model/events';
import type { ShapeLibrary } from '../model/shapes';
import { questionAbout } from '../oracle/question';
import { SCOPES, type Scope } from '../oracle/verdict';
import { TRUTH_DEFINITIONS as DEFINED, scoredLabel } from './oracle-definitions';
import { explainRuling } from './ruling-text';
import type { ScopeExtras } from './scorer-views';
import { stretchPlan } from './stretch-plan';

export interface StretchView extends StretchVerdicts {
  zStart: number;
  zEnd: number;
  flaggedBy: string[];
  /** A plan for each scope, showing its witness if there is one. */
  plans: Record<Scope, PlanChart>;
  /** Where the player is stopped, or why it is undecided. Empty if it is passable or pending. */
  explanations: Record<Scope, string>;
}

/** What the scoreboard dialog shows. It is too slow to work out for every dashboard. */
export interface ScoreboardView {
  scores: ScoreboardSummary;
  labels: LabelFindings | null;
  scorers: ScorersSummary | null;
  extras: Record<Scope, ScopeExtras>;
}

export function verdictsOf(finding: StretchResult): StretchVerdicts {
  const [corridor, track] = SCOPES.map((scope) => (finding.config.oracle.enabled ? verdictOf(finding, scope) : null));
  return { id: finding.stretch.id, corridor, track };
}

/** Null if the record lies on no stretch, or its stretch is not yet final. */
export function recordVerdicts(truth: GroundTruth, record: BlockageEvent): StretchVerdicts | null {
  const finding = truth.stretchOf(record);
  return finding ? verdictsOf(finding) : null;
}

export function planOf(finding: StretchResult, scope: Scope, shapes: ShapeLibrary): PlanChart {
  const { stretch, config, rulings, culprits } = finding;
  return stretchPlan(questionAbout(stretch, config, shapes), rulings?.[scope] ?? null, culprits);
}

export function viewOf(finding: StretchResult, shapes: ShapeLibrary, added: readonly string[] = []): StretchView {
  const [{ stretch }, flaggedBy] = [finding, flaggerNames(finding, added)];
  const [corridor, track] = SCOPES.map((scope) => planOf(finding, scope, shapes));
  const explain = (scope: Scope): string => (finding.rulings ? explainRuling(finding.rulings[scope]) : '');
  const explanations = { corridor: explain('corridor'), track: explain('track') };
  return {
    ...verdictsOf(finding),
    zStart: stretch.zStart,
    zEnd: stretch.zEnd,
    flaggedBy,
    plans: { corridor, track },
    explanations,
  };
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
      const rates = Object.entries(scoreboard?.[scope].detectors ?? {})
        .filter(([row]) => row === 'any' || !isPaperRow(row))
        .flatMap(([row, score]) => {
          const [path, of] = [`scoreboard.${scope}.detectors.${row}`, `${scoredLabel(row)}, ${scope}`];
          return [
            rateFigure(`${path}.precision`, DEFINED.precision, score.precision, 'flag', of),
            rateFigure(`${path}.recall`, DEFINED.recall, score.recall, 'true blockage', of),
          ];
        });
      return [
        figure(`oracle.${scope}.impassable`, { ...DEFINED.verdicts, label: 'Impassable' }, impassable, {
          of: scope,
          basis,
        }),
        ...rates,
      ];
    }),
  ];
}
