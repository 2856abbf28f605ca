// Estimates across sessions, whose independent unit is the seed.
//
// A percentile bootstrap over n seeds is too narrow: resamples vary less than the seeds do, by √((n − 1) / n), and
// it takes their spread for known, as a normal interval does. With 5 seeds it covers the truth about 84% of the time.
// So each arm of the interval is stretched by √(n / (n − 1)) · t / z, which undoes both and keeps its skew.
import { clamp } from '../math/portable';
import { randomStream } from '../math/random';
import type { Span } from './chart';
import type { MeasureInfo, Observation } from './measure';
import { bootstrap, divide, type Estimate, percentileInterval, type Rate, sum, wilsonInterval } from './statistics';

/** By seed. */
export type Observations = ReadonlyMap<number, Observation>;

export interface SeedEstimate extends Rate {
  /** Seeds that had something to count. */
  seeds: number;
}

export interface Difference extends Estimate {
  /** Seeds that both sides ran, and in which either had something to count. */
  seeds: number;
}

/** Student's 97.5th percentile for 1 to 4 degrees of freedom, where the series below is not yet close. */
const SMALL_T = [12.7062, 4.3027, 3.1824, 2.7764];
/** The same percentile as a series in 1 / degrees of freedom (Cornish and Fisher); its first term is the normal one. */
const T_SERIES = [1.959964, 2.372272, 2.8225, 2.555852, 1.589536];
/** Arms shorter than this share of the estimate are rounding error: every seed gave the same value. */
const ROUNDING = 1e-12;
/** With fewer hits, or fewer misses, than this, the seeds' spread is itself mostly luck. */
export const FEW_EVENTS = 10;

export function studentT95(degrees: number): number {
  return SMALL_T[degrees - 1] ?? T_SERIES.reduceRight((higher, term) => term + higher / degrees);
}

function pool(observations: readonly Observation[], draws?: Uint32Array): Observation {
  let count = 0;
  let total = 0;
  for (let i = 0; i < observations.length; i++) {
    const times = draws ? draws[i] : 1;
    count += times * observations[i].count;
    total += times * observations[i].total;
  }
  return { count, total };
}

function ratioOf(observations: readonly Observation[], draws?: Uint32Array): number {
  const { count, total } = pool(observations, draws);
  return count / total;
}

/** Null with one seed. Every estimate draws the same resamples, so equal data give equal intervals. */
function stretchedInterval(seeds: number, value: number, statistic: (draws: Uint32Array) => number): Span | null {
  if (seeds < 2) return null;
  const resamples = bootstrap(seeds, randomStream(0, 'seeds'), statistic).filter(Number.isFinite);
  const stretch = (Math.sqrt(seeds / (seeds - 1)) * studentT95(seeds - 1)) / T_SERIES[0];
  const arm = (length: number): number => (length > ROUNDING * Math.abs(value) ? stretch * length : 0);
  const [low, high] = percentileInterval(resamples);
  return [value - arm(value - low), value + arm(high - value)];
}

/**
 * Pools the counts. One session has no interval over seeds. Where the seeds show no spread, as for a count of zero,
 * a share takes Wilson's interval, since the bootstrap would claim certainty. With few events, it spans both.
 */
export function estimateOverSeeds(observations: Observations, kind: MeasureInfo['kind']): SeedEstimate {
  const counted = [...observations.values()].filter(({ total }) => total > 0);
  const { count, total } = pool(counted);
  const value = divide(count, total);
  const bare = { value, count, total, seeds: counted.length, interval: null, method: null };
  if (value === null || observations.size < 2) return bare;
  const interval = stretchedInterval(counted.length, value, (draws) => ratioOf(counted, draws));
  // A share can pass 1 where its total is only what was asked for; Wilson's interval has no meaning there.
  const isShare = kind === 'share' && count <= total;
  if (isShare && (!interval || interval[0] === interval[1])) {
    return { ...bare, interval: wilsonInterval(count, total), method: 'wilson' };
  }
  if (!interval) return bare;
  const least = counted.some((observation) => observation.count < 0) ? -Infinity : 0;
  const [low, high] = interval.map((end) => clamp(end, least, isShare || kind === 'index' ? 1 : Infinity));
  const isRare = isShare && Math.min(count, total - count) < FEW_EVENTS;
  const [atMost, atLeast] = isRare ? wilsonInterval(count, total) : [low, high];
  return { ...bare, interval: [Math.min(low, atMost), Math.max(high, atLeast)], method: 'bootstrap' };
}

/** `b` − `a` on the seeds that both have. A seed is drawn for both sides at once, so its own luck cancels. */
export function pairedDifference(a: Observations, b: Observations, kind: MeasureInfo['kind']): Difference {
  const pairs = [...a].flatMap(([seed, left]): Observation[][] => {
    const right = b.get(seed);
    return right && sum([left.total, right.total]) > 0 ? [[left, right]] : [];
  });
  const [lefts, rights] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const statistic = (draws?: Uint32Array): number => ratioOf(rights, draws) - ratioOf(lefts, draws);
  const value = statistic();
  const bare = { value: Number.isFinite(value) ? value : null, seeds: pairs.length, interval: null, method: null };
  const interval = bare.value === null ? null : stretchedInterval(pairs.length, value, statistic);
  if (!interval) return bare;
  const most = kind === 'share' || kind === 'index' ? Math.max(1, Math.abs(value)) : Infinity;
  const [low, high] = interval.map((end) => clamp(end, -most, most));
  return { ...bare, interval: [low, high], method: 'bootstrap' };
}
