// Added detectors against the oracle: paired with the other detectors, and at every threshold of their scores.
import { countPairs, type PairedFlags, type PairedRates, pairedRatesOf } from '../../../analysis/paired-rates';
import { sum } from '../../../analysis/statistics';
import { groupBy } from '../../../group-by';
import { PAPER_DETECTORS } from '../../model/events';
import type { Scope } from '../../oracle/verdict';
import type { Scoring } from './answers/scoring';
import type { GroundTruth } from './ground-truth';
import { oracleTruth } from './oracle-summary';
import { type Coverage, type Outcome, rowOutcome } from './scoreboard';
import type { StretchResult } from './stretch-result';

/** The rates are `detector` − `against`, on the stretches that count for both. */
export interface DetectorPair extends PairedRates {
  detector: string;
  against: string;
  stretches: number;
  /** As `countPairs` gives them, with `against` as A. */
  counts: number[];
}

export function detectorPair(detector: string, against: string, counts: number[]): DetectorPair {
  return { detector, against, stretches: sum(counts), counts, ...pairedRatesOf(counts) };
}

export interface CurvePoint {
  /** Scores of this or more are flagged. */
  threshold: number;
  precision: number;
  recall: number;
}

export interface PrecisionRecallCurve {
  detector: string;
  /** From the highest threshold down. */
  points: CurvePoint[];
  /** The mean of the precisions at which the blocked stretches are found. */
  averagePrecision: number;
}

export interface DetectorComparison {
  pairs: DetectorPair[];
  curves: PrecisionRecallCurve[];
}

interface Cell {
  isBlocked: boolean;
  isFlagged: boolean;
}

/** The other outcomes are left out of every rate. */
const CELLS: Partial<Record<Outcome, Cell>> = {
  truePositives: { isBlocked: true, isFlagged: true },
  falsePositives: { isBlocked: false, isFlagged: true },
  falseNegatives: { isBlocked: true, isFlagged: false },
  trueNegatives: { isBlocked: false, isFlagged: false },
};

/** Equal scores share a point. Null if nothing is blocked. */
export function precisionRecallCurve(
  scored: readonly { score: number; isBlocked: boolean }[],
): Omit<PrecisionRecallCurve, 'detector'> | null {
  const blocked = scored.filter(({ isBlocked }) => isBlocked).length;
  if (blocked === 0) return null;
  const byScore = groupBy(
    scored.toSorted((a, b) => b.score - a.score),
    ({ score }) => score,
  );
  let [flagged, found] = [0, 0];
  const points = [...byScore].map(([threshold, tied]) => {
    flagged += tied.length;
    found += tied.filter(({ isBlocked }) => isBlocked).length;
    return { threshold, precision: found / flagged, recall: found / blocked };
  });
  const gains = points.map(({ precision, recall }, i) => precision * (recall - (points[i - 1]?.recall ?? 0)));
  return { points, averagePrecision: sum(gains) };
}

function cellsOf(
  row: string,
  stretches: readonly StretchResult[],
  scope: Scope,
  coverage: Coverage,
): (Cell | undefined)[] {
  return stretches.map((finding) => CELLS[rowOutcome(row, finding, oracleTruth(finding, scope), scope, coverage)]);
}

/** Each added detector is paired with the paper's five, their union, and the detectors added before it. */
export function pairDetectors(stretches: readonly StretchResult[], scope: Scope, coverage: Coverage): DetectorPair[] {
  const added = Object.keys(coverage.detectorKm);
  if (added.length === 0) return [];
  const rows = [...PAPER_DETECTORS, 'any', ...added].map((name) => ({
    name,
    cells: cellsOf(name, stretches, scope, coverage),
  }));
  return rows.slice(-added.length).flatMap((own) =>
    rows.slice(0, rows.indexOf(own)).flatMap(({ name, cells }) => {
      const shared = own.cells.flatMap((cell, i): PairedFlags[] =>
        cell && cells[i] ? [{ isBlocked: cell.isBlocked, a: cells[i].isFlagged, b: cell.isFlagged }] : [],
      );
      return shared.length > 0 ? detectorPair(own.name, name, countPairs(shared)) : [];
    }),
  );
}

export function compareDetectors(truth: GroundTruth, scoring: Scoring, scope: Scope): DetectorComparison {
  const [stretches, coverage] = [truth.stretches(), truth.coverage()];
  const curves = scoring.store.scorers('detector').flatMap((scorer) => {
    const scored = cellsOf(scorer.name, stretches, scope, coverage).flatMap((cell, i) =>
      cell ? { score: Number(scoring.answerOn(scorer, stretches[i], scope)), isBlocked: cell.isBlocked } : [],
    );
    const curve = scored.some(({ score }) => score > 0 && score < 1) && precisionRecallCurve(scored);
    return curve ? { detector: scorer.name, ...curve } : [];
  });
  return { pairs: pairDetectors(stretches, scope, coverage), curves };
}
