// A sweep's estimates, reduced from the summaries of its runs one cell at a time.

import type { Expectation, Measure, MeasureInfo, Observation } from '../analysis/measure';
import { estimateOverSeeds, type SeedEstimate } from '../analysis/over-seeds';
import { sum } from '../analysis/statistics';
import type { ScorersSummary } from '../runner/evaluation/truth/answers/scoring';
import type { Display, Hardware } from '../session/header';
import type { SessionSummary } from '../session/results';
import type { GridCell, SweepRun } from './grid';
import { areRepeats, isTiming, measuresOf, outcomeKey } from './measures';
import type { SweepPlan } from './plan';
import { pairsIn, poolPairs, type ScopedPair } from './scorers';

export interface Machine {
  hardware: Hardware;
  display: Display | null;
}

/** All that a sweep needs of a finished run. */
export interface RunResult extends Machine {
  summary: SessionSummary;
}

export interface RunFailure extends SweepRun {
  message: string;
}

export interface CellEstimate extends SeedEstimate {
  expected: Expectation | null;
}

export interface CellResults extends GridCell {
  /** The number of finished runs. */
  runs: number;
  /** How many different results they gave, timings aside. */
  distinctRuns: number;
  /** By the key of each measure. */
  estimates: Record<string, CellEstimate>;
  /** Each added detector against the others, on the stretches of all the runs. Absent if there is none. */
  pairs?: ScopedPair[];
}

/** A measure that a varied setting moved by more than noise. */
export interface Effect {
  /** The measure's key. */
  measure: string;
  /** The key of the one axis in which the two cells differ. */
  setting: string;
  cells: [first: number, second: number];
  /** The end of the difference's 95% interval that is nearer to 0, as a share of 100% or else of the larger value. */
  size: number;
  /** Corrected for the number of pairs of cells. */
  p: number;
}

/** Plain data, whose size depends on the cells and not on the seeds. */
export interface SweepResults {
  plan: SweepPlan;
  measures: MeasureInfo[];
  cells: CellResults[];
  /** Largest first. */
  effects: Effect[];
  /** The distinct machines that made the runs. */
  machines: Machine[];
  failures: RunFailure[];
  /** The added detectors and metrics, as the first run to have each describes it. */
  scorers?: ScorersSummary | null;
  /** One of them failed in a run. The run still counts, and a warning gives the error. */
  hasScorerFailed?: boolean;
  warnings: string[];
}

export interface CellTally {
  add(summary: SessionSummary): void;
  results(): CellResults;
}

function meanExpectation(expectations: readonly Expectation[]): Expectation | null {
  if (expectations.length === 0) return null;
  const value = sum(expectations.map((one) => one.value)) / expectations.length;
  // Twelve digits: averaging equal values must not leave rounding error in an exact figure.
  return { value: Number(value.toPrecision(12)), exact: expectations.every((one) => one.exact) };
}

export function createCellTally(plan: SweepPlan, cell: GridCell, scorers: ScorersSummary | null = null): CellTally {
  const measures = measuresOf(plan, scorers);
  const columns = measures.map((measure) => ({
    measure,
    seen: new Map<number, Observation>(),
    expectations: [] as Expectation[],
  }));
  const outcomes: string[] = [];
  const pairsByRun: ScopedPair[][] = [];
  return {
    add(summary) {
      outcomes.push(outcomeKey(summary, measures));
      pairsByRun.push(pairsIn(summary));
      for (const { measure, seen, expectations } of columns) {
        const [observation, expectation] = [measure.observe(summary), measure.expect?.(summary)];
        if (observation) seen.set(summary.seed, observation);
        if (expectation) expectations.push(expectation);
      }
    },
    results() {
      const isRepeated = areRepeats(outcomes);
      const estimates = columns.map(({ measure, seen, expectations }) => {
        const counted = isRepeated && !isTiming(measure.key) ? new Map([...seen].slice(0, 1)) : seen;
        return [measure.key, { ...estimateOverSeeds(counted, measure.kind), expected: meanExpectation(expectations) }];
      });
      const counts = { runs: outcomes.length, distinctRuns: new Set(outcomes).size };
      const pairs = poolPairs(isRepeated ? pairsByRun[0] : pairsByRun.flat());
      return { ...cell, ...counts, estimates: Object.fromEntries(estimates), ...(pairs.length > 0 && { pairs }) };
    },
  };
}

export function measureInfo({ observe, expect, ...info }: Measure): MeasureInfo {
  return info;
}

export function countRuns({ plan, cells }: SweepResults): { finished: number; planned: number } {
  return { finished: sum(cells.map((cell) => cell.runs)), planned: cells.length * plan.seeds };
}
