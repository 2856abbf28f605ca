// Sets of places on a line across the track, as lists of intervals.
import type { Interval } from './geometry';

/** What remains of `intervals` once `holes` are taken out. */
export function without(intervals: readonly Interval[], holes: readonly Interval[]): Interval[] {
  return holes.reduce(
    (rest, [from, to]) =>
      rest
        .flatMap(([low, high]): Interval[] => [
          [low, Math.min(high, from)],
          [Math.max(low, to), high],
        ])
        .filter(([low, high]) => low < high),
    [...intervals],
  );
}

/** The length of disjoint `intervals` that lies between two limits. */
export function lengthWithin(intervals: readonly Interval[], [from, to]: Interval): number {
  return intervals.reduce((total, [low, high]) => total + Math.max(0, Math.min(high, to) - Math.max(low, from)), 0);
}
