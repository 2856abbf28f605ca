// Estimates, and the 95% interval of a share of independent things.
import { naturalLog } from '../math/portable';
import type { Span } from './chart-basics';

/** The standard normal distribution's 97.5th percentile. */
export const Z_95 = 1.959963984540054;

export interface Estimate {
  value: number | null;
  interval: Span | null;
  /** docs/measures.md describes each. */
  method: 'wilson' | 'wilson-clustered' | 'mover' | 't' | 'adjusted-wald' | null;
}

/** An estimate of `count` ÷ `total`. */
export interface Rate extends Estimate {
  count: number;
  total: number;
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

/**
 * Wilson's score interval with continuity correction, as R's prop.test gives it. Without the correction it covers as
 * little as 84% near 0 and 1. The counts need not be whole.
 */
export function wilsonInterval(count: number, total: number): Span {
  const zSquared = Z_95 * Z_95;
  const end = (side: number): number => {
    const corrected = count + side / 2;
    const halfWidth = Z_95 * Math.sqrt((corrected * (total - corrected)) / total + zSquared / 4);
    return (corrected + zSquared / 2 + side * halfWidth) / (total + zSquared);
  };
  return [count <= 0.5 ? 0 : end(-1), count >= total - 0.5 ? 1 : end(1)];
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
