// What a detector or a metric sees. Python gets the same keys in dicts, and the same `world` methods.
// Lengths are in metres. +z is forward, +y is up, +x is the player's right, and the ground's top is y = 0.
import type { Obstacle as GivenObstacle, Interval, Vec3 } from './generator';

/** As a course has it, with every key given. */
export type Obstacle = Required<GivenObstacle>;

/** A slab of ground, 4 m deep. Slabs may overlap, and there is a pit wherever none lies. */
export interface Ground {
  x: Interval;
  z: Interval;
}

export interface Content {
  /** As generated, before any removal. They include those that lie outside `x`. */
  obstacles: Obstacle[];
  ground: Ground[];
}

/** The `player.*` settings in force. The body is an upright capsule. */
export interface Player {
  radius: number;
  height: number;
  runSpeed: number;
  sideSpeed: number;
  jumpSpeed: number;
  jumpBoost: number;
  gravity: number;
  damping: number;
  groundRay: number;
  fallY: number;
  mustRun: boolean;
  fatalContact: boolean;
}

/** What a stretch and a tile share. */
export interface Section extends Content {
  zStart: number;
  zEnd: number;
  /** The left and right edges that count. */
  x: Interval;
  player: Player;
  /** The content before and after it, which `world` holds too. */
  nearby: Content;
}

/** What a detector judges: can the player get from one of `starts` to `goal`? Its ground includes both ends' room to stand. */
export interface Stretch extends Section {
  id: string;
  /** `x` holds the edges of this. */
  scope: 'corridor' | 'track';
  /** Where the body's centre must stay: a radius inside the corridor's edges, or anywhere between the track's. */
  centerX: Interval;
  /** The stretch's own comes first. The others are those of earlier stretches, in `nearby`, from which a leap may reach it. */
  starts: Start[];
  /** The player is through once it stands with its centre in `z` and its feet at `minY` or higher. */
  goal: { z: Interval; minY: number };
}

/** The player may start at rest on any floor in `z` that is no higher than `maxY`. */
export interface Start {
  z: Interval;
  maxY: number;
  /** Where the feet start, if the level marks that. */
  position: Vec3 | null;
}

/** What a metric measures. `x` holds the track's edges. */
export interface Tile extends Section {
  index: number;
  theme: string;
  /** The left and right edges of the strip that the agents scan. */
  corridor: Interval;
}

/** The real colliders of a stretch or tile and of its `nearby`. Rays and boxes are counted as the caller's cost. */
export interface World {
  /** The first obstacle or ground along a ray, or null. A ray that starts inside one hits it at distance 0. */
  raycast(origin: Vec3, direction: Vec3, maxDistance?: number): Hit | null;
  /** The obstacles that touch an axis-aligned box, given by its centre and full size. The ground is left out. */
  overlap(center: Vec3, size: Vec3): Obstacle[];
  /** The colliders of an obstacle's `shape`, in the unit cube about the origin. Scale them by `size`, turn them, then add `position`. */
  shape(name: string): Mesh[];
}

export interface Hit {
  distance: number;
  point: Vec3;
  /** Of the surface, facing the ray. It is [0, 0, 0] at distance 0. */
  normal: Vec3;
  /** Null for the ground. */
  obstacle: Obstacle | null;
}

export interface Mesh {
  /** x, y and z of each vertex in turn. */
  vertices: number[];
  /** Three vertices for each triangle, with (b − a) × (c − a) pointing outward. */
  indices: number[];
  /** `convex` and `closed` meshes are solid. An `open` one is only a surface. */
  enclosure: 'convex' | 'closed' | 'open';
}
