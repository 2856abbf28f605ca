// The navmesh is baked in chunks: strips across the whole track, on one voxel grid. Coordinates are relative to the
// chunk's start, so the same content gives the same polygons at any distance.

import { tolerantCeil, tolerantFloor } from '../../../math/portable';
import type { GroundRect, Interval, TriangleMesh, Vec3 } from '../../model/geometry';
import type { Enclosure } from '../../model/meshes';
import type { RunnerConfig } from '../../model/settings';
import type { PlacedObject } from '../../model/shapes';
import type { WorldGeometry } from '../world';

/** Metres. One band of objects, with its jitter, usually fits in a chunk of this length. */
const CHUNK_LENGTH = 16;
/** Metres. Fine enough that `navigation.climb` is met to within 2.5 cm. */
export const CELL_HEIGHT = 0.05;
/** Metres below the ground that are baked. A level without ground is baked down to the fall height. */
const DEPTH_BELOW_GROUND = 1;

export interface NavGrid {
  /** Metres. */
  cellSize: number;
  xStart: number;
  chunkLength: number;
  /** Voxel layers below y = 0. */
  layersBelow: number;
  /** Degrees. */
  slope: number;
  /** Recast takes these in whole voxels. */
  cells: { width: number; length: number; border: number; radius: number; height: number; climb: number };
}

/** The input of one chunk's bake, with z measured from the chunk's start. */
export interface ChunkGeometry {
  ground: GroundRect[];
  solids: (TriangleMesh & { enclosure: Enclosure; isHazard?: boolean })[];
}

export interface BakedPolygon {
  /** Convex, with z measured from the chunk's start. */
  vertices: Vec3[];
  /** The neighbour across the edge from each vertex: a polygon's index, the next or previous chunk, or null. */
  across: (number | 'next' | 'previous' | null)[];
  /** No ground lies across the track here, so it is a floor in its own right, and not just the top of an obstacle. */
  isOverGap?: boolean;
}

export interface BakeRequest {
  grid: NavGrid;
  chunks: ChunkGeometry[];
}

export interface BakeResult {
  chunks: BakedPolygon[][];
  micros: number;
}

export function navGrid({ navigation, player }: RunnerConfig, [left, right]: Interval, isGroundless = false): NavGrid {
  const { cellSize, slope, climb } = navigation;
  const firstColumn = Math.floor(left / cellSize);
  const length = Math.round(CHUNK_LENGTH / cellSize);
  const radius = tolerantCeil(player.radius / cellSize);
  return {
    cellSize,
    slope,
    xStart: firstColumn * cellSize,
    chunkLength: length * cellSize,
    layersBelow: Math.round((isGroundless ? -player.fallY : DEPTH_BELOW_GROUND) / CELL_HEIGHT),
    cells: {
      width: Math.ceil(right / cellSize) - firstColumn,
      length,
      border: radius + 3,
      radius,
      height: tolerantCeil(player.height / CELL_HEIGHT),
      climb: tolerantFloor(climb / CELL_HEIGHT),
    },
  };
}

/** Chunks are centred on multiples of their length, as a default tile's band of objects is. */
export function chunkStart({ chunkLength }: NavGrid, index: number): number {
  return (index - 0.5) * chunkLength;
}

export function chunkAt({ chunkLength }: NavGrid, z: number): number {
  return Math.floor(z / chunkLength + 0.5);
}

/** Metres beyond either end of a chunk from which geometry can affect it. */
export function chunkBorder({ cells, cellSize }: NavGrid): number {
  return cells.border * cellSize;
}

interface ChunkContent {
  /** A cache key: chunks with equal keys bake to the same polygons. */
  key: string;
  geometry(): ChunkGeometry;
}

function solidsFrom(zStart: number, objects: readonly PlacedObject[]): ChunkGeometry['solids'] {
  return objects.flatMap(({ object: { position, hazard }, solids }) => {
    const offset = [position[0], position[1], position[2] - zStart];
    return solids.map(({ vertices, indices, part }) => ({
      vertices: vertices.map((value, i) => value + offset[i % 3]),
      indices,
      enclosure: part.enclosure,
      isHazard: hazard,
    }));
  });
}

export function chunkContent(grid: NavGrid, world: WorldGeometry, index: number): ChunkContent {
  const zStart = chunkStart(grid, index);
  const [from, to] = [-chunkBorder(grid), grid.chunkLength + chunkBorder(grid)];
  const ground = world.slabs
    .map(({ x, z }): GroundRect => ({ x, z: [Math.max(z[0] - zStart, from), Math.min(z[1] - zStart, to)] }))
    .filter(({ z }) => z[0] < z[1]);
  const objects = world.objectsBetween(zStart + from, zStart + to);
  // Bare ground has the same key wherever it lies, so one bake serves every flat chunk.
  const objectsKey = objects.length > 0 ? `${index}:${objects.map(({ object }) => object.id)}` : '';
  return {
    key: `${ground.map(({ x, z }) => `${x},${z}`)};${objectsKey}`,
    geometry: () => ({ ground, solids: solidsFrom(zStart, objects) }),
  };
}
