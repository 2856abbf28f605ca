// The view uses two coordinate spaces.
// - World space is the core's: left-handed, +z forward, +x to the right, and z unbounded.
// - View space is three.js's: right-handed, −z forward, +x to the right. Its z is measured from a nearby origin,
// because the GPU's 32-bit floats are 6 cm apart at 1,000 km.
import type { Vector3 } from 'three';

/** Metres between origins. Geometry that is relative to the origin is rebuilt each time that it moves. */
export const ORIGIN_STEP = 64;

/** Metres from the camera at which fog hides everything. */
export const VIEW_DISTANCE = 620;

export function originNear(worldZ: number): number {
  return Math.round(worldZ / ORIGIN_STEP) * ORIGIN_STEP;
}

export function toView(target: Vector3, x: number, y: number, worldZ: number, origin: number): Vector3 {
  return target.set(x, y, origin - worldZ);
}

/** Whether a camera near the origin could see any of this range of world z. */
export function isInSight(zStart: number, zEnd: number, origin: number): boolean {
  const reach = VIEW_DISTANCE + ORIGIN_STEP;
  return zEnd > origin - reach && zStart < origin + reach;
}
