// Adds seeded faults to another source's tiles, so that detectors are scored on more than stray props.
import { roundToMilli } from '../../math/portable';
import { type Random, randomBetween, randomIndex, randomStream } from '../../math/random';
import { clipGround, type Interval, type Obstacle, roundPoint } from '../model/geometry';
import type { TileContent, TileRequest, TileSource } from './tile-source';

export const FAULT_KINDS = ['pit', 'wall', 'hurdle', 'door', 'overhang', 'pane'] as const;
type FaultKind = (typeof FAULT_KINDS)[number];

/**
 * Metres. A fault's size is drawn from either range with equal chance. The default player can pass the first and not
 * the second. With `faults.borderline`, the sizes between the two are a third range.
 */
const FAULT_SIZES: Record<FaultKind, Record<'passable' | 'impassable', Interval>> = {
  pit: { passable: [1, 10], impassable: [13, 17] }, // Length.
  wall: { passable: [-1.5, -0.1], impassable: [0.3, 16] }, // The x at which a wall from one edge of the track ends.
  hurdle: { passable: [0.2, 1.6], impassable: [2.3, 3.2] }, // Height.
  door: { passable: [1.1, 2.4], impassable: [0.3, 0.9] }, // Width.
  overhang: { passable: [1.9, 3.5], impassable: [0.6, 1.6] }, // Height of the underside.
  pane: { passable: [0.3, 1.6], impassable: [2.3, 3.5] }, // Height.
};

const WALL_HEIGHT = 3.5;
/** Metres that a fault extends past the track's edges, so that the player cannot slip round it. */
const SIDE_EXTENSION = 1;
/** Metres. A pane stands midway between two multiples of the default row gap, whatever the scanner's settings are. */
const PANE_PITCH = 0.5;
/** A fault starts in this first share of its tile, far enough from the middle band to form its own stretch. */
const FAULT_ZONE = 0.04;

function sizeRanges(kind: FaultKind, withBorderline: boolean): Interval[] {
  const { passable, impassable } = FAULT_SIZES[kind];
  const between: Interval = passable[1] < impassable[0] ? [passable[1], impassable[0]] : [impassable[1], passable[0]];
  return withBorderline ? [passable, impassable, between] : [passable, impassable];
}

function obstaclesFor(
  kind: Exclude<FaultKind, 'pit'>,
  size: number,
  z: number,
  track: Interval,
  random: Random,
): Obstacle[] {
  const [left, right] = [track[0] - SIDE_EXTENSION, track[1] + SIDE_EXTENSION];
  function block([x0, x1]: Interval, [y0, y1]: Interval, depth: number, middleZ = z + depth / 2): Obstacle[] {
    if (x0 >= x1) return [];
    const position = roundPoint([(x0 + x1) / 2, (y0 + y1) / 2, middleZ]);
    return [{ name: `fault-${kind}`, shape: 'box', position, size: roundPoint([x1 - x0, y1 - y0, depth]), yaw: 0 }];
  }
  const upright: Interval = [0, WALL_HEIGHT];
  switch (kind) {
    case 'wall':
      return block(random() < 0.5 ? [left, Math.min(size, right)] : [Math.max(-size, left), right], upright, 1);
    case 'hurdle':
      return block([left, right], [0, size], 0.6);
    case 'door':
      return [...block([left, -size / 2], upright, 1), ...block([size / 2, right], upright, 1)];
    case 'overhang':
      return block([left, right], [size, size + 2.5], 3);
    case 'pane': {
      const betweenRows = (Math.ceil(z / PANE_PITCH) + 0.5) * PANE_PITCH;
      return block([left, right], [0, size], randomBetween(random, 0.05, 0.3), betweenRows);
    }
  }
}

function addFault(
  content: TileContent,
  { index, zStart, zEnd, config }: TileRequest,
  track: Interval,
  seed: number,
): TileContent {
  const random = randomStream(seed, 'fault', index);
  if (content.leadIn || 100 * random() >= config.faults.rate) return content;
  const kinds = FAULT_KINDS.filter((kind) => config.faults.kinds.length === 0 || config.faults.kinds.includes(kind));
  const kind = kinds[randomIndex(random, kinds.length)];
  const ranges = sizeRanges(kind, config.faults.borderline);
  const size = randomBetween(random, ...ranges[randomIndex(random, ranges.length)]);
  const z = roundToMilli(zStart + random() * FAULT_ZONE * (zEnd - zStart));
  if (kind !== 'pit')
    return { ...content, obstacles: [...content.obstacles, ...obstaclesFor(kind, size, z, track, random)] };
  const farSide = roundToMilli(z + size);
  return {
    ...content,
    ground: [...clipGround(content.ground, zStart, z), ...clipGround(content.ground, farSide, zEnd)],
    obstacles: content.obstacles.filter(({ position }) => position[2] < z || position[2] > farSide),
  };
}

/** Faults use their own random streams, so the rest of each tile does not change. */
export function withFaults(source: TileSource, seed: number): TileSource {
  return { ...source, generate: async (request) => addFault(await source.generate(request), request, source.x, seed) };
}
