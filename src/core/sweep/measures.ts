// The measures of a plan: its scenario's, then those of timing, which every session has.

import { type Measure, meanMeasure, shareMeasure } from '../analysis/measure';
import { scenarioNamed } from '../registry/scenarios';
import type { ScorersSummary } from '../runner/evaluation/truth/answers/scoring';
import type { SessionSummary } from '../session/results';
import { FRAME_DEFINITIONS, TICK_COST } from '../session/results/definitions';
import { BUDGETS, WORK_PARTS } from '../session/results/frames';
import { scenarioOf } from './grid';
import type { SweepPlan } from './plan';
import { scorerMeasures } from './scorers';

const STATISTICS = ['mean', 'p50', 'p95', 'p99'];

const TICK_MEASURES = STATISTICS.map((name) => meanMeasure(`tickCost.${name}`, TICK_COST, { of: name }));

const FRAME_MEASURES = [
  ...(['work', 'interval'] as const).flatMap((time) =>
    STATISTICS.map((name) =>
      meanMeasure(`frameTime.${time}.${name}`, FRAME_DEFINITIONS[time], {
        of: name,
        headline: name === 'mean' || name === 'p95' ? `frame-${time}` : undefined,
      }),
    ),
  ),
  ...WORK_PARTS.map((part) => meanMeasure(`frameTime.parts.${part}.mean`, FRAME_DEFINITIONS.work, { of: part })),
  meanMeasure('frameTime.averageFps', FRAME_DEFINITIONS.averageFps, { headline: 'frame-rate' }),
  meanMeasure('frameTime.onePercentLowFps', FRAME_DEFINITIONS.onePercentLowFps),
  ...(['lateIntervals', 'workOverBudget'] as const).flatMap((name) =>
    Object.entries(BUDGETS).map(([budget, ms]) => {
      const path = `frameTime.${name}.${budget}`;
      return shareMeasure(path, FRAME_DEFINITIONS[name], path, { of: `${ms} ms` });
    }),
  ),
];

/** A rendered sweep exists for its frame times, so they come first. */
export function measuresFor(scenario: string, isRendered: boolean): Measure[] {
  return [...(isRendered ? FRAME_MEASURES : []), ...scenarioNamed(scenario).measures, ...TICK_MEASURES];
}

/** `stored` are the detectors and metrics that the runs have answers from. They need not be in the plan. */
export function measuresOf(plan: SweepPlan, stored: ScorersSummary | null = null): Measure[] {
  return [...measuresFor(scenarioOf(plan), plan.rendered !== null), ...scorerMeasures(plan.content, stored)];
}

export function isDifficulty(key: string): boolean {
  return key.startsWith('difficulty.');
}

export function isTileMeasure(key: string): boolean {
  return key.startsWith('measures.');
}

/** Whether a result depends on the clock, and so differs between two runs of one seed. */
export function isTiming(key: string): boolean {
  return !isTileMeasure(key) && /^(tickCost|frameTime)\b|\bmicros(PerBake)?\b/.test(key);
}

/** Timings follow the other results, which can then be cut off and compared. Columns added since the first release go last. */
export function inColumnOrder<Column>(columns: readonly Column[], keyOf: (column: Column) => string): Column[] {
  const rank = (key: string): number =>
    isTileMeasure(key) || /^(difficulty|scorers)|\.passableShare$/.test(key) ? 2 : Number(isTiming(key));
  return columns.toSorted((a, b) => rank(keyOf(a)) - rank(keyOf(b)));
}

/** The same text for two runs that gave the same counts for every measure, timings aside. */
export function outcomeKey(summary: SessionSummary, measures: readonly Measure[]): string {
  const observations = measures.filter(({ key }) => !isTiming(key)).map((measure) => measure.observe(summary));
  return observations.map((seen) => seen && `${seen.count}/${seen.total}`).join();
}

/**
 * Whether the seed changed nothing, so that the runs are one observation. If only some runs are alike, each still
 * counts: the seeds are then independent draws, and how often an outcome comes up is part of the result.
 */
export function areRepeats(outcomeKeys: readonly string[]): boolean {
  return outcomeKeys.length > 1 && outcomeKeys.every((key) => key === outcomeKeys[0]);
}
