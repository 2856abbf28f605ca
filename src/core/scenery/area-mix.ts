// How much of each area a side shows while one gives way to another.
import { clamp } from '../math/portable';
import { ticksToSeconds } from '../session/time';

export interface AreaMix {
  /** Each area's share when the change began, since a change may cut another short. */
  from: number[];
  /** The index of the area that it is becoming. */
  to: number;
  tick: number;
  seconds: number;
}

export function settledMix(areaCount: number, area: number): AreaMix {
  return { from: new Array(areaCount).fill(0), to: area, tick: 0, seconds: 0 };
}

/** From 0 to 1. */
export function progressAt(change: { tick: number; seconds: number }, tick: number): number {
  return change.seconds > 0 ? clamp(ticksToSeconds(tick - change.tick) / change.seconds, 0, 1) : 1;
}

export function sharesAt(mix: AreaMix, tick: number): number[] {
  const progress = progressAt(mix, tick);
  return mix.from.map((share, area) => share * (1 - progress) + (area === mix.to ? progress : 0));
}

export function redirect(mix: AreaMix, to: number, tick: number, seconds: number): AreaMix {
  return { from: sharesAt(mix, tick), to, tick, seconds };
}

/** The mix of a quantity that has a value in each area. */
export function blendAt(mix: AreaMix, tick: number, values: readonly number[]): number {
  const progress = progressAt(mix, tick);
  if (progress === 1) return values[mix.to];
  let before = 0;
  for (let area = 0; area < values.length; area++) before += mix.from[area] * values[area];
  return before * (1 - progress) + values[mix.to] * progress;
}
