// The settings that a search may try: every range at its steps. Distances treat each range as 1 long.
import { sum } from '../analysis/statistics';
import { clamp } from '../math/portable';
import { type Range, stepsIn } from './goal';

/** For each range, a position from 0 to 1. */
export type Point = readonly number[];

export interface Lattice {
  /** The number of steps in each range. */
  steps: number[];
  /** The cells of a sweep with the same steps. */
  cells: number;
  /** The nearest point that lies on a step of every range. */
  snap(point: Point): Point;
  settingsAt(point: Point): Record<string, number>;
}

/** Adding steps leaves rounding error in the last digits, which is large beside a sum near 0. */
function valueAt({ low, step }: Range, index: number): number {
  const decimals =
    12 -
    Number(
      Math.max(Math.abs(low), step * index)
        .toExponential()
        .split('e')[1],
    );
  return Number((low + index * step).toFixed(clamp(decimals, 0, 100))) + 0;
}

export function latticeOf(ranges: readonly Range[]): Lattice {
  const steps = ranges.map(stepsIn);
  const indexOf = (position: number, axis: number): number => Math.round(clamp(position, 0, 1) * steps[axis]);
  return {
    steps,
    cells: steps.reduce((product, count) => product * (count + 1), 1),
    snap: (point) => point.map((position, axis) => indexOf(position, axis) / steps[axis]),
    settingsAt: (point) =>
      Object.fromEntries(ranges.map((range, axis) => [range.key, valueAt(range, indexOf(point[axis], axis))])),
  };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt(sum(a.map((position, axis) => (position - b[axis]) * (position - b[axis]))));
}

/** To the nearest of `others`. */
export function clearance(point: Point, others: readonly { point: Point }[]): number {
  return others.reduce((least, other) => Math.min(least, distance(point, other.point)), Infinity);
}
