// 95% intervals where observations come in clusters: the segments of a tile, the runs of a seed, the labels of an item.
// Clusters are independent of each other, but observations within one are not. bench/coverage.bench.ts measures the coverage.
import type { Span } from './chart-basics';
import type { Observation } from './measure';
import { divide, type Rate, sum, wilsonInterval, Z_95 } from './statistics';
import { studentT95 } from './student';

/** A standard error below this share of the estimate is rounding error: every cluster gave the same value. */
const ROUNDING = 1e-12;
/** With fewer clusters than this, equal shares may be chance, so hits are assumed to come in runs of `LONG_RUN`. */
const FEW_CLUSTERS = 5;
const LONG_RUN = 10;
/** Values that cannot be negative, such as timings, are assumed to have at least this skewness. */
const MIN_SKEWNESS = 1.25;

/** How a rate's two counts are read from one cluster, or from all of them pooled. */
export interface Ratio<Unit> {
  count(unit: Unit): number;
  total(unit: Unit): number;
  /** Set where the count is not a part of the total, as with objects per tile. */
  unbounded?: boolean;
}

export function pool(clusters: readonly Observation[]): Observation {
  return { count: sum(clusters.map(({ count }) => count)), total: sum(clusters.map(({ total }) => total)) };
}

function withoutInterval({ count, total }: Observation): Rate {
  return { value: divide(count, total), count, total, interval: null, method: null };
}

/** The pooled ratio with each cluster left out in turn. */
export function leaveOneOut(clusters: readonly Observation[]): number[] {
  const { count, total } = pool(clusters);
  return clusters.map((cluster) => (count - cluster.count) / (total - cluster.total));
}

/** The jackknife's variance of an estimate, and its third cumulant ÷ that variance. */
function jackknife(leftOut: readonly number[]): { variance: number; skew: number } {
  const size = leftOut.length;
  const mean = sum(leftOut) / size;
  const effects = leftOut.map((value) => mean - value);
  const squares = sum(effects.map((effect) => effect * effect));
  return { variance: (squares * (size - 1)) / size, skew: sum(effects.map((e) => e * e * e)) / squares };
}

/**
 * Student's t interval with the jackknife's variance, or null if the clusters show no spread.
 *
 * A sample of skewed values usually misses the long tail, and then has both a low mean and a low variance. So on the
 * side of the skew, the variance is taken to grow with the distance from the estimate, as in a score interval.
 * `isPositive` marks values that cannot be negative, whose variance grows at least in proportion, as a count's does.
 */
export function tInterval(value: number, leftOut: readonly number[], isPositive = false): Span | null {
  const { variance, skew } = jackknife(leftOut);
  if (!(Math.sqrt(variance) > ROUNDING * Math.max(Math.abs(value), Math.abs(leftOut[0])))) return null;
  const t = studentT95(leftOut.length - 1);
  // Solves arm² = t² · variance + t · z · growth · arm.
  const arm = (growth: number): number => {
    const half = (t * Z_95 * Math.max(0, growth)) / 2;
    return half + Math.sqrt(half * half + t * t * variance);
  };
  if (!isPositive) return [value - arm(-skew), value + arm(skew)];
  const assumed = Math.max((2 * variance) / value, MIN_SKEWNESS * Math.sqrt(variance / leftOut.length));
  return [Math.max(0, value - arm(-skew)), value + arm(Math.max(skew, assumed))];
}

/** A ratio of pooled counts that is not a share, or a mean if every total is 1. */
export function clusteredRatio(clusters: readonly Observation[]): Rate {
  const counted = clusters.filter(({ total }) => total > 0);
  const rate = withoutInterval(pool(counted));
  const isPositive = counted.every(({ count }) => count >= 0);
  const interval = rate.value === null ? null : tInterval(rate.value, leaveOneOut(counted), isPositive);
  return { ...rate, interval, method: interval && 't' };
}

/**
 * The effective sample size (Korn and Graubard, 1998): the number of independent trials with the same variance. It is
 * at least the number of clusters, by Kish's formula, and at most the number of trials.
 */
function effectiveSize(clusters: readonly Observation[]): number {
  const { count, total } = pool(clusters);
  const minSize = (total * total) / sum(clusters.map((cluster) => cluster.total * cluster.total));
  if (clusters.length < 2) return minSize;
  const share = count / total;
  const { variance } = jackknife(leaveOneOut(clusters));
  const hasSpread = Math.sqrt(variance) > ROUNDING;
  // Few hits, or few misses, cannot show how they bunch together, so they are assumed to come in runs. A run is the
  // square root of a cluster's size if there are none, and shrinks toward 1 as more clusters hold some.
  const withHits = clusters.filter((cluster) => cluster.count > 0).length;
  const withMisses = clusters.filter((cluster) => cluster.count < cluster.total).length;
  const run = Math.sqrt(total / minSize) / (1 + Math.min(withHits, withMisses));
  const maxSize = total / Math.max(run, hasSpread || clusters.length >= FEW_CLUSTERS ? 1 : LONG_RUN);
  const widening = studentT95(clusters.length - 1) / Z_95;
  const size = hasSpread ? (share * (1 - share)) / (variance * widening * widening) : Infinity;
  return Math.max(minSize, Math.min(size, maxSize));
}

/** A share of pooled counts, with Wilson's interval at the effective sample size. */
export function clusteredShare(clusters: readonly Observation[]): Rate {
  const counted = clusters.filter(({ total }) => total > 0);
  const rate = withoutInterval(pool(counted));
  if (rate.value === null) return rate;
  // Spawn yield can exceed 1, since its total is the number of objects requested.
  if (rate.value > 1) return clusteredRatio(counted);
  const size = effectiveSize(counted);
  const method = counted.length === rate.total ? 'wilson' : 'wilson-clustered';
  return { ...rate, interval: wilsonInterval(rate.value * size, size), method };
}

/** The rate of `pooled`, with an interval if the `units` that make it up are given. */
export function estimateRate<Unit>(ratio: Ratio<Unit>, pooled: Unit, units: readonly Unit[] | null): Rate {
  const observe = (unit: Unit): Observation => ({ count: ratio.count(unit), total: ratio.total(unit) });
  const rate = withoutInterval(observe(pooled));
  if (!units) return rate;
  const { interval, method } = (ratio.unbounded ? clusteredRatio : clusteredShare)(units.map(observe));
  return { ...rate, interval, method };
}
