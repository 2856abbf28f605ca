// The blend between areas on one side of the track.
import { clamp } from '../math/portable';
import { ticksToSeconds } from '../session/time';

export interface AreaMix {
  /** Each area's share when the change began. Several can be above 0, since a change may interrupt another. */
  from: number[];
  /** The index of the target area. */
  to: number;
  tick: number;
  seconds: number;
}

export function singleAreaMix(areaCount: number, area: number): AreaMix {
  return { from: new Array(areaCount).fill(0), to: area, tick: 0, seconds: 0 };
}

/** How far a change has got, from 0 to 1. */
export function progressAt(change: { tick: number; seconds: number }, tick: number): number {
  return change.seconds > 0 ? clamp(ticksToSeconds(tick - change.tick) / change.seconds, 0, 1) : 1;
}

export function sharesAt(mix: AreaMix, tick: number): number[] {
  const progress = progressAt(mix, tick);
  return mix.from.map((share, area) => share * (1 - progress) + (area === mix.to ? progress : 0));
}

export function startBlend(mix: AreaMix, to: number, tick: number, seconds: number): AreaMix {
  return { from: sharesAt(mix, tick), to, tick, seconds };
}

/** Blends `values`, which holds one value for each area. */
export function blendAt(mix: AreaMix, tick: number, values: readonly number[]): number {
  const progress = progressAt(mix, tick);
  if (progress === 1) return values[mix.to];
  let before = 0;
  for (let area = 0; area < values.length; area++) before += mix.from[area] * values[area];
  return before * (1 - progress) + values[mix.to] * progress;
}
