// Tests of differences, with a correction for making many of them.
import type { Value } from './over-seeds';
import { studentT95, twoSidedP } from './student';

/** The chance that any test of a family is called significant when nothing differs. */
const FAMILY_ERROR_RATE = 0.05;

/** The p-value that a 95% interval implies, taking its half-width toward zero as t standard errors. */
export function pValueOf({ value, interval }: Value, degreesOfFreedom: number): number | null {
  if (value === null || !interval) return null;
  if (interval[0] <= 0 && interval[1] >= 0) return 1;
  const degrees = Math.max(1, Math.floor(degreesOfFreedom));
  return twoSidedP((studentT95(degrees) * value) / (value - interval[value > 0 ? 0 : 1]), degrees);
}

/** Holm's step-down method. A null p-value is not counted as a test. */
export function holmSignificant(pValues: readonly (number | null)[]): boolean[] {
  const sorted = pValues.filter((p) => p !== null).sort((a, b) => a - b);
  const firstFailure = sorted.find((p, rank) => p > FAMILY_ERROR_RATE / (sorted.length - rank)) ?? Infinity;
  return pValues.map((p) => p !== null && p < firstFailure);
}
