// A camera that turns about a point, as plain data in true coordinates. Free of three.js.
import { clamp } from '../../../core/math/portable';

type Point = [x: number, y: number, z: number];

/** Where a camera stands, and what it looks at. */
export interface Shot {
  eye: Point;
  target: Point;
}

export interface Orbit {
  target: Point;
  /** Radians. At 0 it looks forward; more turns its gaze to the right. */
  yaw: number;
  /** Radians above the level of the target. */
  pitch: number;
  /** Metres. */
  distance: number;
}

/** Short of straight down, where a camera has no "up", and never from under the ground. */
const PITCH_RANGE = [0.02, 1.55] as const;
/** Metres: from the near plane to where the fog begins to hide the target. */
const DISTANCE_RANGE = [1.5, 350] as const;

export function shotOf({ target, yaw, pitch, distance }: Orbit): Shot {
  const [x, y, z] = target;
  const level = distance * Math.cos(pitch);
  return { eye: [x - level * Math.sin(yaw), y + distance * Math.sin(pitch), z - level * Math.cos(yaw)], target };
}

export function orbitOf({ eye, target }: Shot): Orbit {
  const [x, y, z] = target.map((value, axis) => value - eye[axis]);
  return { target, yaw: Math.atan2(x, z), pitch: Math.atan2(-y, Math.hypot(x, z)), distance: Math.hypot(x, y, z) };
}

export function turnOrbit(orbit: Orbit, yaw: number, pitch: number): Orbit {
  return { ...orbit, yaw: orbit.yaw + yaw, pitch: clamp(orbit.pitch + pitch, ...PITCH_RANGE) };
}

/** Slides it over the ground, by shares of its distance, so that a move looks as large at any zoom. */
export function panOrbit(orbit: Orbit, right: number, forward: number): Orbit {
  const [x, y, z] = orbit.target;
  const [sin, cos] = [orbit.distance * Math.sin(orbit.yaw), orbit.distance * Math.cos(orbit.yaw)];
  return { ...orbit, target: [x + right * cos + forward * sin, y, z - right * sin + forward * cos] };
}

export function zoomOrbit(orbit: Orbit, factor: number): Orbit {
  return { ...orbit, distance: clamp(orbit.distance * factor, ...DISTANCE_RANGE) };
}
