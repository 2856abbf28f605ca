// Where tiles come from: the built-in spawner, a course or a user's generator.
import { groupBy } from '../../group-by';
import { tolerantFloor } from '../../math/portable';
import { randomStream, shuffled } from '../../math/random';
import type { RunnerHeader } from '../content';
import type { GeneratedEvent, TileEvent } from '../events';
import type { RunnerConfig } from '../settings';
import type { Catalogue, Theme } from '../world/catalogue';
import { type Course, courseExtent } from '../world/course';
import { clipGround, type GroundRect, type Interval, type Obstacle } from '../world/geometry';
import { placeObject, type ShapeLibrary } from '../world/shapes';
import { withFaults } from './faults';
import { type CallGenerator, describeTile, tileRandom } from './plug-in';
import { spawner } from './spawner';
import { userSource } from './user-source';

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
  /** What a user's generator returned, to be logged as an input. */
  generated?: Omit<GeneratedEvent, 'type' | 'tick'>;
}

export interface TileSource {
  /** The ground's extent; an endless track ends at Infinity. */
  x: Interval;
  z: Interval;
  /** A tile's content may depend on the request and the seed, but not on when or whether other tiles are asked for. */
  generate(request: TileRequest): Promise<TileContent>;
}

function spawnerSource({ seed, config }: Pick<RunnerHeader, 'seed' | 'config'>, shapes: ShapeLibrary): TileSource {
  return {
    x: config.terrain.xRange,
    z: [0, Infinity],
    async generate(request) {
      const { index, zStart, zEnd, config } = request;
      const ground: GroundRect[] = [{ x: config.terrain.xRange, z: [zStart, zEnd] }];
      if (index === 0) return { ground, obstacles: [], leadIn: true, spawner: null };
      const { keepBehind, ...settings } = config.spawner;
      const { obstacles } = spawner.generate(describeTile(request, shapes), tileRandom(seed, index), settings);
      return { ground, obstacles, leadIn: false, spawner: settings };
    },
  };
}

/** A rectangle that spans more tiles than this is not indexed, but tested against every tile. */
const MAX_INDEXED_TILES = 64;

/** Returns a function that lists the rectangles that may touch a tile, in the course's order. */
function indexGround(ground: readonly GroundRect[], tileLength: number): (tile: number) => GroundRect[] {
  const byTile = new Map<number, number[]>();
  const long: number[] = [];
  ground.forEach(({ z }, i) => {
    const [first, last] = [Math.ceil(z[0] / tileLength) - 1, Math.floor(z[1] / tileLength)];
    if (last - first > MAX_INDEXED_TILES) long.push(i);
    else for (let tile = first; tile <= last; tile++) byTile.get(tile)?.push(i) ?? byTile.set(tile, [i]);
  });
  return (tile) => [...long, ...(byTile.get(tile) ?? [])].sort((a, b) => a - b).map((i) => ground[i]);
}

export function courseSource(course: Course, tileLength: number, shapes: ShapeLibrary): TileSource {
  const z = courseExtent(course, 'z');
  // An obstacle belongs to the tile where it begins, so that it exists before any part of it is scanned.
  const byTile = groupBy(course.obstacles, (obstacle) => {
    const begins = placeObject({ ...obstacle, id: obstacle.name }, shapes).bounds.min[2];
    return Math.min(Math.floor(Math.max(begins, z[0]) / tileLength), Math.ceil(z[1] / tileLength) - 1);
  });
  const groundNear = indexGround(course.ground, tileLength);
  return {
    x: courseExtent(course, 'x'),
    z,
    generate: async ({ index, zStart, zEnd }) => ({
      ground: clipGround(groundNear(index), zStart, zEnd),
      obstacles: byTile.get(index) ?? [],
      leadIn: false,
      spawner: null,
    }),
  };
}

export function tileSourceFor(header: RunnerHeader, shapes: ShapeLibrary, callGenerator?: CallGenerator): TileSource {
  const { source } = header.content;
  if (source.kind === 'course') return courseSource(source.course, header.config.terrain.tileLength, shapes);
  const endless =
    source.kind === 'generator'
      ? userSource(header, source.generator, shapes, callGenerator)
      : spawnerSource(header, shapes);
  return withFaults(endless, header.seed);
}

/** The theme at a distance from the first tile's start. Each round shuffles the themes and uses every one once. */
export function themeAt(distance: number, seed: number, terrain: RunnerConfig['terrain'], catalogue: Catalogue): Theme {
  const themes = catalogue.themes.filter(({ name }) => terrain.themes.length === 0 || terrain.themes.includes(name));
  const turn = tolerantFloor(distance / terrain.themeLength);
  const round = Math.floor(turn / themes.length);
  return shuffled(randomStream(seed, 'themes', round), themes)[turn % themes.length];
}
