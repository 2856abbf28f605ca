// Student's t distribution.
import jStat from 'jstat';

const percentiles = new Map<number, number>();

/** The 97.5th percentile, rounded because the last bits of the library's result differ between engines. */
export function studentT95(degrees: number): number {
  const percentile = percentiles.get(degrees) ?? Number(jStat.studentt.inv(0.975, degrees).toFixed(5));
  percentiles.set(degrees, percentile);
  return percentile;
}

export function twoSidedP(t: number, degrees: number): number {
  return 2 * jStat.studentt.cdf(-Math.abs(t), degrees);
}
