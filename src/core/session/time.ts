/** Length of one simulation tick, in seconds. Time is counted in ticks, because Rapier rounds its step to 32 bits. */
export const TICK_SECONDS = 0.02;
export const TICKS_PER_SECOND = 50;
export const KEYFRAME_TICKS = 30 * TICKS_PER_SECOND;

export function secondsToTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

export function ticksToSeconds(ticks: number): number {
  return ticks / TICKS_PER_SECOND;
}

/** Supplied by the host. It only ever measures: nothing that is simulated may depend on it. */
export interface Clock {
  /** Monotonic, in milliseconds. */
  now(): number;
  /** ISO 8601. */
  wallClock(): string;
}

/** Microseconds since `startMs`, to a tenth. */
export function microsSince(clock: Clock, startMs: number): number {
  return Math.round((clock.now() - startMs) * 10_000) / 10;
}
