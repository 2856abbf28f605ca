// Runs that only repeat each other, as on a fixed course. Their digests can differ, since the seed also picks the themes.
import type { Measure } from '../analysis/measure';
import type { SessionSummary } from '../session/results';
import { isTiming } from './measures';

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
