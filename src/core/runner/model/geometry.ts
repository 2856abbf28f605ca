// The plain-data geometry that Rapier, Recast, the scanner and the view share.
// Units are metres. +z is forward, +y is up and +x is the player's right: left-handed, so a view must mirror one axis.
// The ground's top is y = 0. Coordinates are world coordinates unless a name says `local`, meaning relative to the
// shifting origin.
import { z } from 'zod';
import { roundToMilli } from '../../math/portable';

export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);
export const sizeSchema = z.tuple([z.number().positive(), z.number().positive(), z.number().positive()]);
export const intervalSchema = z
  .tuple([z.number(), z.number()])
  .refine(([low, high]) => low < high, 'expected [low, high] with low below high');

export const groundRectSchema = z.strictObject({ x: intervalSchema, z: intervalSchema });

export const PRIMITIVES = ['box', 'sphere', 'cylinder', 'cone', 'wedge'] as const;

export const obstacleSchema = z.object({
  /** The prefab's name, or what a course calls it. */
  name: z.string(),
  /** A primitive or a prefab, stretched to `size`. */
  shape: z.string(),
  /** Centre of its bounding box. */
  position: vec3Schema,
  /** Full width, height and depth, before it is turned. */
  size: sizeSchema,
  /** Degrees; a positive yaw turns +z toward +x. */
  yaw: z.number(),
  /** Degrees. Roll is applied first and raises the +x side, then pitch, which raises the +z end, then yaw. */
  pitch: z.number().optional(),
  roll: z.number().optional(),
  /** Any touch ends the attempt, as a fall does. */
  hazard: z.boolean().optional(),
});

export const worldObjectSchema = obstacleSchema.extend({ id: z.string() });

export type Vec3 = z.infer<typeof vec3Schema>;
export type Interval = z.infer<typeof intervalSchema>;
export type GroundRect = z.infer<typeof groundRectSchema>;
export type Primitive = (typeof PRIMITIVES)[number];
export type Obstacle = z.infer<typeof obstacleSchema>;
export type WorldObject = z.infer<typeof worldObjectSchema>;

/** How far the ground reaches down, in metres: the height of a pit's wall. */
export const GROUND_DEPTH = 4;

/** The upward part of the normal of the steepest face that counts as a floor: a slope of 50°. */
export const MIN_FLOOR_NORMAL_Y = 0.643;

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** Flat lists: x, y, z for each vertex, and three indices for each triangle, (b − a) × (c − a) pointing outward. */
export interface TriangleMesh {
  vertices: number[];
  indices: number[];
}

export function boundsOf(vertices: ArrayLike<number>): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < vertices.length; i++) {
    min[i % 3] = Math.min(min[i % 3], vertices[i]);
    max[i % 3] = Math.max(max[i % 3], vertices[i]);
  }
  return { min, max };
}

export function unionBounds(all: readonly Bounds[]): Bounds {
  return boundsOf(all.flatMap(({ min, max }) => [...min, ...max]));
}

export function isWithin(point: Vec3, { min, max }: Bounds): boolean {
  return point.every((value, axis) => value >= min[axis] && value <= max[axis]);
}

export function centerOf({ min, max }: Bounds): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

export function sizeOf({ min, max }: Bounds): Vec3 {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}

export function mapVertices(vertices: readonly number[], move: (point: Vec3) => Vec3): number[] {
  const moved: number[] = [];
  for (let i = 0; i < vertices.length; i += 3) moved.push(...move([vertices[i], vertices[i + 1], vertices[i + 2]]));
  return moved;
}

export function isOnRect(rect: GroundRect, x: number, z: number): boolean {
  return x >= rect.x[0] && x <= rect.x[1] && z >= rect.z[0] && z <= rect.z[1];
}

export function hasGroundAt(ground: readonly GroundRect[], x: number, z: number): boolean {
  return ground.some((rect) => isOnRect(rect, x, z));
}

/** The part of the ground that lies between two distances. */
export function clipGround(ground: readonly GroundRect[], zStart: number, zEnd: number): GroundRect[] {
  return ground
    .filter((rect) => rect.z[1] > zStart && rect.z[0] < zEnd)
    .map((rect) => ({ x: rect.x, z: [Math.max(rect.z[0], zStart), Math.min(rect.z[1], zEnd)] }));
}

/** To the log's resolution of 1 mm. */
export function roundPoint([x, y, z]: Vec3): Vec3 {
  return [roundToMilli(x), roundToMilli(y), roundToMilli(z)];
}
