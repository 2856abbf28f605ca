// Two spaces meet in the view.
//   True space is the core's: left-handed, +z forward, +x to the right, and z as large as the run is long.
//   View space is three.js's: right-handed, −z forward, +x to the right, and z measured from a nearby origin,
//   because the GPU's 32-bit floats are 6 cm apart at 1,000 km.
import type { Vector3 } from 'three';

/** Metres between origins. Whatever is built about the origin is built again this often. */
export const ORIGIN_STEP = 64;

/** Metres from the camera at which fog hides everything. */
export const VIEW_DISTANCE = 620;

/** The true distance about which to draw what lies near `trueZ`. */
export function originNear(trueZ: number): number {
  return Math.round(trueZ / ORIGIN_STEP) * ORIGIN_STEP;
}

export function toView(target: Vector3, x: number, y: number, trueZ: number, origin: number): Vector3 {
  return target.set(x, y, origin - trueZ);
}

/** Whether any of a stretch of true distance could be seen by a camera near the origin. */
export function isInSight(zStart: number, zEnd: number, origin: number): boolean {
  const reach = VIEW_DISTANCE + ORIGIN_STEP;
  return zEnd > origin - reach && zStart < origin + reach;
}
