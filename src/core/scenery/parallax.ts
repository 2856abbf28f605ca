// How a lane's speed falls with its distance, and the settings that shape it.
import { z } from 'zod';
import { numberSetting, type Setting, valueSetting } from '../session/settings';

/** Points joined by straight lines, from x = 0 to x = 1. */
export type Curve = [x: number, y: number][];

export interface Parallax {
  distanceEffect: number;
  falloff: number;
  curve: Curve;
}

export const IDENTITY_CURVE: Curve = [
  [0, 0],
  [1, 1],
];
export const MAX_CURVE_POINTS = 16;

const unit = z.number().min(0).max(1);
const curveSchema = z
  .array(z.tuple([unit, unit]))
  .max(MAX_CURVE_POINTS)
  .refine((points) => points[0]?.[0] === 0 && points.at(-1)?.[0] === 1)
  .refine((points) => points.every(([x], i) => i === 0 || x > points[i - 1][0]));

export function curveAt(curve: Curve, x: number): number {
  const after = curve.findIndex(([pointX], i) => i > 0 && pointX >= x);
  const [[x0, y0], [x1, y1]] = [curve[after - 1], curve[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** Each lane's depth: its distance divided by the largest. */
export function depthsOf(lanes: readonly { distance: number }[]): number[] {
  const greatest = Math.max(...lanes.map((lane) => lane.distance));
  return lanes.map(({ distance }) => (greatest > 0 ? distance / greatest : 0));
}

/** The share of the traveller's speed at which a lane moves. */
export function speedFactor({ distanceEffect, falloff, curve }: Parallax, depth: number): number {
  return Math.max(falloff, curveAt(curve, 1 - distanceEffect * depth));
}

type ParallaxSettings = { [Name in keyof Parallax]: Setting<Parallax[Name]> };

export function parallaxSettings(distanceEffect: number, live: boolean): ParallaxSettings {
  const share = { min: 0, max: 1, unit: '' };
  const text = { origin: 'outrider', live } as const;
  return {
    distanceEffect: numberSetting(distanceEffect, share, {
      ...text,
      label: 'Distance effect',
      help: 'How much a lane slows with its distance from the track. At 0 all lanes move alike.',
    }),
    falloff: numberSetting(0.2, share, {
      ...text,
      label: 'Falloff',
      help: "The smallest share of the traveller's speed at which any lane moves.",
    }),
    curve: valueSetting(IDENTITY_CURVE, curveSchema, {
      ...text,
      label: 'Speed curve',
      help: "Turns 1 − distance effect × depth into a lane's share of the speed. Its points are joined by straight lines.",
      expected: `2 to ${MAX_CURVE_POINTS} points such as [[0,0],[1,1]], with x rising from 0 to 1 and y from 0 to 1`,
    }),
  };
}
