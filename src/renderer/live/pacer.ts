// Turns the time between frames into fixed ticks.
import { TICK_SECONDS } from '../../core/session/time';

const TICK_MS = TICK_SECONDS * 1000;

/** After a longer gap the game slows down instead of jumping ahead. */
const MAX_DELTA_MS = 200;

export interface Pacer {
  /** Runs the ticks that are due, until `tryTick` declines one. Returns whether one was held back. */
  advance(deltaMs: number, tryTick: () => boolean): boolean;
  /** How far time has gone from the last tick toward the next, from 0 to 1. */
  readonly alpha: number;
}

export function createPacer(): Pacer {
  let owedMs = 0;
  return {
    advance(deltaMs, tryTick) {
      for (owedMs += Math.min(deltaMs, MAX_DELTA_MS); owedMs >= TICK_MS; owedMs -= TICK_MS) {
        if (tryTick()) continue;
        // The time spent waiting is dropped, or a burst of ticks would follow it.
        owedMs = TICK_MS;
        return true;
      }
      return false;
    },
    get alpha() {
      return owedMs / TICK_MS;
    },
  };
}
