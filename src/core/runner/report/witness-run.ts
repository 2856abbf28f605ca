// Turns a witness into poses for playback.
import { ticksToSeconds } from '../../session/time';
import type { RunnerPose } from '../model/events';
import type { Scope, VerdictOrPending, Witness } from '../oracle/verdict';

/** What a replay needs of a stretch. */
export interface WitnessedStretch {
  id: string;
  zStart: number;
  zEnd: number;
  records: number[];
  rulings: Record<Scope, { verdict: VerdictOrPending; witness: Witness | null }>;
}

export type WitnessPose = Pick<RunnerPose, 'playerX' | 'playerY' | 'playerZ' | 'speed' | 'keys' | 'grounded'>;

/** Metres. The player is drawn on the ground if its height changes by less than this in a tick. */
const MAX_GROUNDED_RISE = 0.004;

export function witnessTicks({ path }: Witness): number {
  return path.length / 3;
}

function feetAt(witness: Witness, tick: number): readonly number[] {
  const within = Math.min(tick, witnessTicks(witness));
  return within <= 0 ? witness.start : witness.path.slice(3 * within - 3, 3 * within);
}

function keysAt({ keys }: Witness, tick: number): number {
  let until = 0;
  for (const [held, ticks] of keys) {
    until += ticks;
    if (tick <= until) return held;
  }
  return 0;
}

/** `time` is in ticks from the start, and may be fractional. After the end, the player stands still. */
export function witnessPose(witness: Witness, time: number): WitnessPose {
  const tick = Math.ceil(time);
  const [earlier, from, to] = [tick - 2, tick - 1, tick].map((at) => feetAt(witness, at));
  const [playerX, playerY, playerZ] = to.map((value, axis) => value - (tick - time) * (value - from[axis]));
  const isLevel = Math.abs(to[1] - from[1]) < MAX_GROUNDED_RISE && Math.abs(from[1] - earlier[1]) < MAX_GROUNDED_RISE;
  const speed = (to[2] - from[2]) / ticksToSeconds(1);
  return { playerX, playerY, playerZ, speed, keys: keysAt(witness, tick), grounded: Number(isLevel) };
}

/** The time, in ticks, at which it first reaches `z`: 0 before its start, and its length if it never does. */
export function witnessTimeAt(witness: Witness, z: number): number {
  if (z <= witness.start[2]) return 0;
  for (let tick = 1; tick <= witnessTicks(witness); tick++) {
    const reached = witness.path[3 * tick - 1];
    if (reached >= z) return tick - (reached - z) / (reached - feetAt(witness, tick - 1)[2]);
  }
  return witnessTicks(witness);
}
