// Estimates and their 95% intervals.
import { naturalLog } from '../math/portable';
import { type Random, randomIndex } from '../math/random';
import type { Span } from './chart';

/** The standard normal distribution's 97.5th percentile. */
const Z_95 = 1.959963984540054;

export const RESAMPLES = 1000;
/** Resampling fewer clusters than this gives intervals that are far too narrow. */
export const FEWEST_CLUSTERS = 5;

export interface Estimate {
  value: number | null;
  interval: Span | null;
  method: 'bootstrap' | 'wilson' | null;
}

/** An estimate of `count` ÷ `total`. */
export interface Rate extends Estimate {
  count: number;
  total: number;
}

/** How a rate's two counts are read from one cluster, or from all of them pooled. */
export interface Ratio<Unit> {
  count(unit: Unit): number;
  total(unit: Unit): number;
  /** Set where the count is not a part of the total, as with objects per tile. Wilson's interval then never applies. */
  unbounded?: boolean;
}

/** The clusters that a bootstrap draws from: tiles, seconds or seeds. */
export interface Resampling<Unit> {
  units: readonly Unit[];
  random: Random;
}

export function divide(count: number, total: number): number | null {
  return total > 0 ? count / total : null;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The place, from 1, of a percentile among `count` sorted values. */
export function nearestRank(percent: number, count: number): number {
  return Math.max(1, Math.ceil((percent * count) / 100));
}

/** Wilson's score interval, without continuity correction. */
export function wilsonInterval(count: number, total: number): Span {
  const zSquared = Z_95 * Z_95;
  const centre = (count + zSquared / 2) / (total + zSquared);
  const reach = (Z_95 * Math.sqrt((count * (total - count)) / total + zSquared / 4)) / (total + zSquared);
  return [count === 0 ? 0 : centre - reach, count === total ? 1 : centre + reach];
}

/** A share of things that are taken to be independent, such as stretches. */
export function wilsonRate(count: number, total: number): Rate {
  const interval = total > 0 ? wilsonInterval(count, total) : null;
  return { value: divide(count, total), count, total, interval, method: interval && 'wilson' };
}

/** Shannon entropy in nats. */
export function entropy(counts: readonly number[]): number {
  const total = sum(counts);
  return sum(counts.map((count) => (count > 0 ? (count / total) * naturalLog(total / count) : 0)));
}

/** A statistic of each resample, sorted. `statistic` is told how often each of the `size` clusters was drawn. */
export function bootstrap(size: number, random: Random, statistic: (draws: Uint32Array) => number): Float64Array {
  const draws = new Uint32Array(size);
  return Float64Array.from({ length: RESAMPLES }, () => {
    draws.fill(0);
    for (let i = 0; i < size; i++) draws[randomIndex(random, size)]++;
    return statistic(draws);
  }).sort();
}

export function percentileInterval(sorted: Float64Array): Span {
  return [sorted[nearestRank(2.5, sorted.length) - 1], sorted[nearestRank(97.5, sorted.length) - 1]];
}

function bootstrapRatio<Unit>(ratio: Ratio<Unit>, { units, random }: Resampling<Unit>): Span | null {
  const counted = units.filter((unit) => ratio.total(unit) > 0);
  if (counted.length < FEWEST_CLUSTERS) return null;
  const [counts, totals] = [Float64Array.from(counted, ratio.count), Float64Array.from(counted, ratio.total)];
  return percentileInterval(
    bootstrap(counted.length, random, (draws) => {
      let count = 0;
      let total = 0;
      for (let i = 0; i < draws.length; i++) {
        count += draws[i] * counts[i];
        total += draws[i] * totals[i];
      }
      return count / total;
    }),
  );
}

/**
 * The pooled rate, with an interval if `resampling` is given. With few clusters, or where every resample is alike
 * (as for a count of zero), the bootstrap would claim false certainty, so a share takes Wilson's interval instead.
 */
export function estimateRate<Unit>(ratio: Ratio<Unit>, pooled: Unit, resampling: Resampling<Unit> | null): Rate {
  const [count, total] = [ratio.count(pooled), ratio.total(pooled)];
  const bare: Rate = { value: divide(count, total), count, total, interval: null, method: null };
  if (!resampling || total === 0) return bare;
  const isExtreme = !ratio.unbounded && (count === 0 || count === total);
  const interval = isExtreme ? null : bootstrapRatio(ratio, resampling);
  if (interval && (ratio.unbounded || interval[0] < interval[1])) return { ...bare, interval, method: 'bootstrap' };
  return ratio.unbounded ? bare : { ...bare, interval: wilsonInterval(count, total), method: 'wilson' };
}
