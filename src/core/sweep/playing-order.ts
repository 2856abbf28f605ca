import { randomStream, shuffled } from '../math/random';
import { cellsOf, runName, type SweepRun } from './grid';
import type { SweepPlan } from './plan';

/**
 * The order of a rendered sweep: seed by seed, with the cells shuffled anew for each seed. A machine that warms up
 * or slows down then favours no cell. Resuming, or adding seeds, keeps the order of what is left.
 */
export function playingOrder(plan: SweepPlan, missing: readonly SweepRun[]): SweepRun[] {
  const names = new Set(missing.map(runName));
  const cells = cellsOf(plan);
  return Array.from({ length: plan.seeds }, (_, i) => i + 1)
    .flatMap((seed) => shuffled(randomStream(seed, 'playing-order'), cells).map((cell) => ({ cell, seed })))
    .filter((run) => names.has(runName(run)));
}
