// The built-in tile sources, and the choice of a source for a session.
import platforming from '../../../../examples/platforming.mjs';
import { groupBy } from '../../group-by';
import type { RunnerHeader } from '../model/content';
import { type Course, courseTrack } from '../model/course';
import { clipGround, type GroundRect } from '../model/geometry';
import { placeObject, type ShapeLibrary } from '../model/shapes';
import { withFaults } from './faults';
import { generatorAtTile, groundAround, normaliseOutput } from './output';
import { type CallGenerator, describeTile, tileRandom } from './plug-in';
import { spawner } from './spawner';
import type { TileSource } from './tile-source';
import { userSource } from './user-source';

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

function platformingSource({ seed, config }: Pick<RunnerHeader, 'seed' | 'config'>, shapes: ShapeLibrary): TileSource {
  return {
    x: config.terrain.xRange,
    z: [0, Infinity],
    async generate(request) {
      const { index, zStart, zEnd, config } = request;
      const whole: GroundRect = { x: config.terrain.xRange, z: [zStart, zEnd] };
      if (index === 0) return { ground: [whole], obstacles: [], leadIn: true, spawner: null };
      const tile = describeTile(request, shapes);
      const output = await platforming.generate(tile, tileRandom(seed, index), config.platforming);
      const { obstacles, gaps } = normaliseOutput(output, tile, shapes, generatorAtTile('platforming', tile));
      return { ground: groundAround(whole, gaps), obstacles, leadIn: false, spawner: null };
    },
  };
}

const BUILT_IN_SOURCES = { spawner: spawnerSource, platforming: platformingSource };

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
  const track = courseTrack(course);
  const { z } = track;
  // An obstacle belongs to the tile where it begins, so that it exists before any part of it is scanned.
  const byTile = groupBy(course.obstacles, (obstacle) => {
    const begins = placeObject({ ...obstacle, id: obstacle.name }, shapes).bounds.min[2];
    return Math.min(Math.floor(Math.max(begins, z[0]) / tileLength), Math.ceil(z[1] / tileLength) - 1);
  });
  const groundNear = indexGround(course.ground, tileLength);
  return {
    ...track,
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
      : BUILT_IN_SOURCES[header.config.terrain.generator](header, shapes);
  return withFaults(endless, header.seed);
}
