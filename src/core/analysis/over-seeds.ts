// Estimates across sessions, whose independent unit is the seed, and differences between them.
import { clamp } from '../math/portable';
import type { Span } from './chart-basics';
import { clusteredRatio, clusteredShare, leaveOneOut, pool, tInterval } from './clustered';
import type { MeasureInfo, Observation } from './measure';
import { type Estimate, type Rate, Z_95 } from './statistics';

/** By seed. */
export type Observations = ReadonlyMap<number, Observation>;

export type Value = Pick<Estimate, 'value' | 'interval'>;

export interface SeedEstimate extends Rate {
  /** Seeds that had something to count. */
  seeds: number;
}

export interface Difference extends Value {
  /** Seeds that both sides ran. */
  seeds: number;
}

/** With fewer hits, or fewer misses, than this on a side, the seeds cannot show how the two sides move together. */
const MIN_PAIRED_EVENTS = 10;

function clampSpan(interval: Span | null, min: number, max: number): Span | null {
  return interval && [clamp(interval[0], min, max), clamp(interval[1], min, max)];
}

/** Pools the counts. One session has no interval over seeds. */
export function estimateOverSeeds(observations: Observations, kind: MeasureInfo['kind']): SeedEstimate {
  const runs = [...observations.values()];
  const rate = (kind === 'share' ? clusteredShare : clusteredRatio)(runs);
  const seeds = runs.filter(({ total }) => total > 0).length;
  if (runs.length < 2) return { ...rate, seeds, interval: null, method: null };
  return { ...rate, seeds, interval: kind === 'index' ? clampSpan(rate.interval, 0, 1) : rate.interval };
}

function hypotenuse(a: number, b: number): number {
  return Math.sqrt(a * a + b * b);
}

/** Newcombe's square-and-add method: each half-width combines the two half-widths that move B − A in its direction. */
export function independentDifference(a: Value, b: Value): Value {
  if (a.value === null || b.value === null) return { value: null, interval: null };
  const value = b.value - a.value;
  if (!a.interval || !b.interval) return { value, interval: null };
  const below = hypotenuse(b.value - b.interval[0], a.interval[1] - a.value);
  const above = hypotenuse(b.interval[1] - b.value, a.value - a.interval[0]);
  return { value, interval: [value - below, value + above] };
}

function hasFewEvents(runs: readonly Observation[]): boolean {
  const { count, total } = pool(runs);
  return Math.min(count, Math.abs(total - count)) < MIN_PAIRED_EVENTS || runs.some((run) => run.total === total);
}

/** `b` − `a` on the seeds that both have. A seed is left out of both sides at once, so its effect cancels. */
export function pairedDifference(a: Observations, b: Observations, kind: MeasureInfo['kind']): Difference {
  const seeds = [...a.keys()].filter((seed) => b.has(seed));
  const sides = [a, b].map((side) => new Map([...side].filter(([seed]) => a.has(seed) && b.has(seed))));
  const { value, interval: unpaired } = independentDifference(
    estimateOverSeeds(sides[0], kind),
    estimateOverSeeds(sides[1], kind),
  );
  const result = (interval: Span | null): Difference => ({ value, interval, seeds: seeds.length });
  if (value === null) return result(null);
  const counted = seeds.filter((seed) => sides.some((side) => side.get(seed)?.total));
  const runs = sides.map((side) => counted.map((seed) => side.get(seed) as Observation));
  if (kind === 'share' && runs.some(hasFewEvents)) return result(unpaired);
  const [leftOutA, leftOutB] = runs.map(leaveOneOut);
  const interval = tInterval(
    value,
    leftOutB.map((other, i) => other - leftOutA[i]),
  );
  const max = kind === 'share' || kind === 'index' ? Math.max(1, Math.abs(value)) : Infinity;
  if (kind !== 'share') return result(clampSpan(interval, -max, max));
  // Sides that agree in every seed may still differ in rare trials, so each half-width allows for z² unseen trials.
  const unseen = (Z_95 * Z_95) / Math.min(...runs.map((side) => pool(side).total));
  const [low, high] = interval ?? [value, value];
  return result(
    clampSpan([value - hypotenuse(value - low, unseen), value + hypotenuse(high - value, unseen)], -max, max),
  );
}
