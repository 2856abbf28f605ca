// A camera that circles a point, as plain data in world coordinates, so that the 2D plan can share it.
import { clamp } from '../../../core/math/portable';

type Point = [x: number, y: number, z: number];

/** Where a camera stands, and what it looks at. */
export interface Shot {
  eye: Point;
  target: Point;
}

export interface Orbit {
  target: Point;
  /** Radians. At 0 it looks forward; a larger value turns it to the right. */
  yaw: number;
  /** Radians above the level of the target. */
  pitch: number;
  /** Metres. */
  distance: number;
}

/** Metres: from the near plane to where the fog begins to hide the target. */
export const [MIN_DISTANCE, MAX_DISTANCE] = [1.5, 350];

export function shotOf({ target, yaw, pitch, distance }: Orbit): Shot {
  const [x, y, z] = target;
  const level = distance * Math.cos(pitch);
  return { eye: [x - level * Math.sin(yaw), y + distance * Math.sin(pitch), z - level * Math.cos(yaw)], target };
}

export function orbitOf({ eye, target }: Shot): Orbit {
  const [x, y, z] = target.map((value, axis) => value - eye[axis]);
  return { target, yaw: Math.atan2(x, z), pitch: Math.atan2(-y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

export function zoomOrbit(orbit: Orbit, factor: number): Orbit {
  return { ...orbit, distance: clamp(orbit.distance * factor, MIN_DISTANCE, MAX_DISTANCE) };
}
