// Added detectors against the oracle: paired with the other detectors, and at every threshold of their scores.
import { countPairs, type PairedFlags, type PairedRates, pairedRatesOf } from '../../../analysis/paired-rates';
import { sum } from '../../../analysis/statistics';
import { groupBy } from '../../../group-by';
import { PAPER_DETECTORS } from '../../model/events';
import type { Scope } from '../../oracle/verdict';
import type { Scoring } from './answers/scoring';
import type { GroundTruth } from './ground-truth';
import { oracleTruth } from './oracle-summary';
import { type Outcome, rowOutcome } from './scoreboard';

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

/** Each added detector is paired with the paper's five, their union, and the detectors added before it. */
export function compareDetectors(truth: GroundTruth, scoring: Scoring, scope: Scope): DetectorComparison {
  const [stretches, coverage, added] = [truth.stretches(), truth.coverage(), scoring.store.scorers('detector')];
  const cellsOf = (row: string): (Cell | undefined)[] =>
    stretches.map((finding) => CELLS[rowOutcome(row, finding, oracleTruth(finding, scope), scope, coverage)]);
  const comparison: DetectorComparison = { pairs: [], curves: [] };
  const others = new Map(added.length > 0 ? [...PAPER_DETECTORS, 'any'].map((row) => [row, cellsOf(row)]) : []);
  for (const scorer of added) {
    const [detector, own] = [scorer.name, cellsOf(scorer.name)];
    for (const [against, cells] of others) {
      const shared = own.flatMap((cell, i): PairedFlags[] =>
        cell && cells[i] ? [{ isBlocked: cell.isBlocked, a: cells[i].isFlagged, b: cell.isFlagged }] : [],
      );
      if (shared.length > 0) comparison.pairs.push(detectorPair(detector, against, countPairs(shared)));
    }
    others.set(detector, own);
    const scored = own.flatMap((cell, i) =>
      cell ? { score: Number(scoring.answerOn(scorer, stretches[i], scope)), isBlocked: cell.isBlocked } : [],
    );
    const curve = scored.some(({ score }) => score > 0 && score < 1) && precisionRecallCurve(scored);
    if (curve) comparison.curves.push({ detector, ...curve });
  }
  return comparison;
}
