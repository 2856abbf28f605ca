// Compares the precision and recall of two detectors that judged the same stretches.
import type { Value } from './over-seeds';
import { divide, sum, Z_95 } from './statistics';

/** One stretch: its truth, and whether each detector flagged it. */
export interface PairedFlags {
  isBlocked: boolean;
  a: boolean;
  b: boolean;
}

/** Each is B − A. */
export type PairedRates = Record<'precision' | 'recall', Value>;

type Cell = PairedFlags & { count: number };
/** Whether a stretch is in a rate's denominator. For both rates, the numerator is the flagged and blocked stretches. */
type IsCounted = (isBlocked: boolean, isFlagged: boolean) => boolean;

/** A rate, and how far one stretch of each cell moves it. */
function rateOf(cells: readonly Cell[], side: 'a' | 'b', isCounted: IsCounted) {
  const isIn = (cell: Cell): boolean => isCounted(cell.isBlocked, cell[side]);
  const isHit = (cell: Cell): boolean => cell.isBlocked && cell[side];
  const [hits, total] = [isHit, isIn].map((holds) => sum(cells.filter(holds).map(({ count }) => count)));
  const influence = (cell: Cell): number => (isIn(cell) ? (Number(isHit(cell)) - hits / total) / total : 0);
  return { value: divide(hits, total), influence };
}

/**
 * A Wald interval with the delta method's variance, after adding one stretch to each cell in which the two disagree.
 * For recall this is Bonett and Price's interval. For the precision of detectors that share no flag it is Agresti and Caffo's.
 * The added stretches pull a large difference toward 0, so the interval also reaches as far from the observed one.
 */
function difference(cells: readonly Cell[], isCounted: IsCounted): Value {
  const [a, b] = [rateOf(cells, 'a', isCounted), rateOf(cells, 'b', isCounted)];
  if (a.value === null || b.value === null) return { value: null, interval: null };
  const value = b.value - a.value;
  const adjusted = cells.map((cell) => ({ ...cell, count: cell.count + Number(cell.a !== cell.b) }));
  const [first, second] = [rateOf(adjusted, 'a', isCounted), rateOf(adjusted, 'b', isCounted)];
  const squared = (x: number): number => x * x;
  const variance = sum(adjusted.map((cell) => cell.count * squared(second.influence(cell) - first.influence(cell))));
  const [centre, arm] = [(second.value as number) - (first.value as number), Z_95 * Math.sqrt(variance)];
  return { value, interval: [Math.max(-1, Math.min(centre, value) - arm), Math.min(1, Math.max(centre, value) + arm)] };
}

/** Eight counts, indexed by 4 × blocked + 2 × A's flag + B's flag. Those of several sessions can be added. */
export function countPairs(stretches: Iterable<PairedFlags>): number[] {
  const counts = new Array<number>(8).fill(0);
  for (const { isBlocked, a, b } of stretches) counts[4 * Number(isBlocked) + 2 * Number(a) + Number(b)]++;
  return counts;
}

/** Stretches are taken to be independent, as they are for each detector's own intervals. */
export function pairedRatesOf(counts: readonly number[]): PairedRates {
  const cells = counts.map((count, i) => ({ isBlocked: !!(i & 4), a: !!(i & 2), b: !!(i & 1), count }));
  return {
    precision: difference(cells, (_, isFlagged) => isFlagged),
    recall: difference(cells, (isBlocked) => isBlocked),
  };
}

export function pairedRates(stretches: Iterable<PairedFlags>): PairedRates {
  return pairedRatesOf(countPairs(stretches));
}
