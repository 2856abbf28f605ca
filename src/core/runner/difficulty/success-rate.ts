// Seeded attempts at a route by a player whose key changes are off by a normal error.
import jStat from 'jstat';
import { sum, wilsonRate } from '../../analysis/statistics';
import { clamp } from '../../math/portable';
import { type Random, shuffled } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import type { FinalWindow } from './confirm';
import type { Playground } from './playground';
import type { Difficulty } from './result';
import { isThrough, playShifted, type Route } from './route';

const BATCH = 100;
const MAX_ATTEMPTS = 1000;
/** No batch begins after this many physics steps. Fewer attempts then give a wider interval. */
const BUDGET = 1000;

/** One batch of standard normal values, one from each equally likely range (a Latin hypercube), in random order. */
function normalBatch(random: Random): number[] {
  const values = Array.from({ length: BATCH }, (_, i) => jStat.normal.inv((i + random()) / BATCH, 0, 1));
  return shuffled(random, values);
}

/** Ticks from the change. The middle of its window may lie between two ticks, and moves when an end is refuted. */
function aimOf({ early, late, refuted }: FinalWindow): number {
  const lost = sum(refuted.map(Math.sign));
  return (clamp(late - early + lost, -1, 1) - lost) / 2;
}

/** A change that has no window is made without error. */
export function successRateOf(
  ground: Playground,
  route: Route,
  windows: readonly (FinalWindow | null)[],
  timingError: number,
  random: Random,
): Difficulty['successRate'] {
  const aims = windows.map((window) => window && aimOf(window));
  const outcomes = new Map<string, boolean>();
  const limit = ground.steps + BUDGET;
  let [count, total] = [0, 0];
  do {
    const errors = aims.map(() => normalBatch(random));
    for (let i = 0; i < BATCH; i++, total++) {
      const shifts = aims.map((aim, change) =>
        aim === null ? 0 : Math.round(aim + (errors[change][i] * timingError) / TICK_SECONDS),
      );
      const key = shifts.join();
      if (!outcomes.has(key)) {
        const isRefuted = windows.some((window, change) => window?.refuted.includes(shifts[change]));
        const attempt = isRefuted ? null : playShifted(ground, route, shifts);
        outcomes.set(key, attempt !== null && isThrough(attempt));
      }
      if (outcomes.get(key)) count++;
    }
  } while (total < MAX_ATTEMPTS && ground.steps < limit);
  return { ...wilsonRate(count, total), method: 'wilson' };
}
