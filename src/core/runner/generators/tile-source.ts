// The second seam: where tiles come from.
import { randomStream } from '../../math/random';
import type { RunnerHeader } from '../content';
import type { TileEvent } from '../events';
import type { RunnerConfig } from '../settings';
import type { Theme } from '../world/catalogue';
import { type Course, courseExtent } from '../world/course';
import { clipGround, type GroundRect, type Interval, type Obstacle } from '../world/geometry';
import { placeObject, type ShapeLibrary } from '../world/shapes';
import { withFaults } from './faults';
import { furnishSpots, pickSpots } from './spawner';

export interface TileRequest {
  index: number;
  zStart: number;
  zEnd: number;
  theme: Theme;
  /** The settings in force when the tile is asked for. */
  config: RunnerConfig;
}

export interface TileContent extends Pick<TileEvent, 'ground' | 'leadIn' | 'spawner'> {
  obstacles: Obstacle[];
}

export interface TileSource {
  /** The ground's extent; an endless track ends at Infinity. */
  x: Interval;
  z: Interval;
  /** A tile's content may depend on the request and the seed, but not on when or whether other tiles are asked for. */
  generate(request: TileRequest): Promise<TileContent>;
}

export function spawnerSource(
  { seed, config }: Pick<RunnerHeader, 'seed' | 'config'>,
  shapes: ShapeLibrary,
): TileSource {
  return {
    x: config.terrain.xRange,
    z: [0, Infinity],
    async generate({ index, zStart, zEnd, theme, config }) {
      const ground: GroundRect[] = [{ x: config.terrain.xRange, z: [zStart, zEnd] }];
      if (index === 0) return { ground, obstacles: [], leadIn: true, spawner: null };
      const { keepBehind, ...spawner } = config.spawner;
      const random = randomStream(seed, 'tile', index);
      const spots = pickSpots({ zStart, zEnd, ground }, spawner, random);
      return { ground, obstacles: furnishSpots(spots, theme.prefabs, shapes, random), leadIn: false, spawner };
    },
  };
}

export function courseSource(course: Course, tileLength: number, shapes: ShapeLibrary): TileSource {
  const z = courseExtent(course, 'z');
  // An obstacle comes with the tile where it begins, so that it is there before any of it can be scanned.
  const byTile = new Map<number, Obstacle[]>();
  for (const obstacle of course.obstacles) {
    const begins = placeObject({ ...obstacle, id: obstacle.name }, shapes).bounds.min[2];
    const index = Math.min(Math.floor(Math.max(begins, z[0]) / tileLength), Math.ceil(z[1] / tileLength) - 1);
    const obstacles = byTile.get(index) ?? [];
    obstacles.push(obstacle);
    byTile.set(index, obstacles);
  }
  return {
    x: courseExtent(course, 'x'),
    z,
    generate: async ({ index, zStart, zEnd }) => ({
      ground: clipGround(course.ground, zStart, zEnd),
      obstacles: byTile.get(index) ?? [],
      leadIn: false,
      spawner: null,
    }),
  };
}

export function tileSourceFor(header: RunnerHeader, shapes: ShapeLibrary): TileSource {
  const { source } = header.content;
  return source.kind === 'course'
    ? courseSource(source.course, header.config.terrain.tileLength, shapes)
    : withFaults(spawnerSource(header, shapes), header.seed);
}
