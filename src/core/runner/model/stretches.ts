// Divides the track into stretches, the unit of truth and of labelling, as its tiles arrive.
import { clamp, roundToMilli } from '../../math/portable';
import type { TileEvent } from './events';
import { clipGround, type GroundRect, type Interval, type WorldObject } from './geometry';
import { placeObject, type ShapeLibrary } from './shapes';
import { mergeIntoSlabs } from './slabs';

/** Metres. Obstacles and gaps closer than this share a stretch, and an attempt starts at most this far before one. */
const MERGE_DISTANCE = 20;
/** Metres that an object may reach back before the tile it comes with. */
export const REACH_BACK = 20;
/** Metres of free ground, beyond the body's width, across which a long stretch may be cut. */
const STANDING_ROOM = 1;

/** Complete in itself: all that is needed to judge, draw or play it. */
export interface Stretch {
  /** "s" and the whole metres of its start. */
  id: string;
  zStart: number;
  zEnd: number;
  /** The track's left and right edges. */
  trackX: Interval;
  /** Metres of free ground before and after it, at most MERGE_DISTANCE. */
  runUp: number;
  runOut: number;
  /** From the start of the run-up to the end of the run-out. */
  ground: GroundRect[];
  /** As generated, before any removal. */
  objects: WorldObject[];
  /** Some of the track's width has no ground somewhere along it. */
  hasGap: boolean;
}

export interface TrackShape {
  /** The ground's extent; an endless track ends at Infinity. */
  x: Interval;
  z: Interval;
  tileLength: number;
  playerRadius: number;
}

/** Takes each tile in order, and returns the stretches that no later tile can change. */
export type StretchFinder = (tile: Pick<TileEvent, 'zStart' | 'zEnd' | 'ground' | 'objects'>) => Stretch[];

interface Extent {
  z: Interval;
  /** Null for a gap in the ground. */
  object: WorldObject | null;
}

/** Extents with no room to stand between them. */
interface Cluster {
  z: Interval;
  members: Extent[];
}

function gapsIn(ground: readonly GroundRect[], [left, right]: Interval, [zStart, zEnd]: Interval): Interval[] {
  const whole = mergeIntoSlabs(ground)
    .filter(({ x }) => x[0] <= left && x[1] >= right)
    .map(({ z }) => z)
    .sort((a, b) => a[0] - b[0]);
  const ends = [zStart, ...whole.flat(), zEnd];
  return ends.flatMap((z, i): Interval[] => (i % 2 === 0 && z < ends[i + 1] ? [[z, ends[i + 1]]] : []));
}

/** The leading clusters that chain together within one tile's length, and the one that would come next. */
function leadingChain(
  extents: readonly Extent[],
  leastGap: number,
  tileLength: number,
): { chain: Cluster[]; next?: Cluster } {
  const chain: Cluster[] = [];
  for (let i = 0; i < extents.length; ) {
    const cluster: Cluster = { z: [...extents[i].z], members: [extents[i++]] };
    for (; i < extents.length && extents[i].z[0] - cluster.z[1] < leastGap; i++) {
      cluster.z[1] = Math.max(cluster.z[1], extents[i].z[1]);
      cluster.members.push(extents[i]);
    }
    const last = chain.at(-1);
    if (last && (cluster.z[0] - last.z[1] >= MERGE_DISTANCE || cluster.z[1] - chain[0].z[0] > tileLength)) {
      return { chain, next: cluster };
    }
    chain.push(cluster);
  }
  return { chain };
}

export function createStretchFinder(track: TrackShape, shapes: ShapeLibrary): StretchFinder {
  const leastGap = Math.min(2 * track.playerRadius + STANDING_ROOM, MERGE_DISTANCE);
  let extents: Extent[] = [];
  let ground: GroundRect[] = [];
  let previousEnd = track.z[0];

  // An obstacle at the very start or end of a course is judged as if there were room to stand beyond it.
  const freeLength = (metres: number): number => roundToMilli(clamp(metres, leastGap, MERGE_DISTANCE));

  function makeStretch(clusters: readonly Cluster[], nextStart: number): Stretch {
    const members = clusters.flatMap((cluster) => cluster.members);
    const [zStart, zEnd] = [clusters[0].z[0], clusters[clusters.length - 1].z[1]];
    const [runUp, runOut] = [freeLength(zStart - previousEnd), freeLength(nextStart - zEnd)];
    const free = (from: number, to: number): GroundRect[] => (from < to ? [{ x: track.x, z: [from, to] }] : []);
    const level = [
      ...free(roundToMilli(zStart - runUp), Math.max(zStart, track.z[0])),
      ...clipGround(ground, zStart, zEnd),
      ...free(Math.min(zEnd, track.z[1]), roundToMilli(zEnd + runOut)),
    ];
    extents = extents.slice(members.length);
    ground = ground.filter(({ z }) => z[1] > zEnd);
    previousEnd = zEnd;
    return {
      id: `s${Math.floor(zStart)}`,
      zStart,
      zEnd,
      trackX: track.x,
      runUp,
      runOut,
      ground: mergeIntoSlabs(level),
      objects: members.flatMap(({ object }) => object ?? []),
      hasGap: members.some(({ object }) => object === null),
    };
  }

  function takeStretch(settledZ: number): Stretch | null {
    const { chain, next } = leadingChain(extents, leastGap, track.tileLength);
    const last = chain.at(-1);
    if (!last || last.z[1] + MERGE_DISTANCE > settledZ) return null;
    const starts = [...chain.slice(1).map(({ z }) => z[0]), next?.z[0] ?? track.z[1]];
    const gaps = chain.map(({ z }, i) => starts[i] - z[1]);
    const isTooLong = next !== undefined && next.z[0] - last.z[1] < MERGE_DISTANCE;
    const cut = isTooLong ? gaps.lastIndexOf(Math.max(...gaps)) : chain.length - 1;
    return makeStretch(chain.slice(0, cut + 1), starts[cut]);
  }

  return (tile) => {
    const within: Interval = [Math.max(tile.zStart, track.z[0]), Math.min(tile.zEnd, track.z[1])];
    for (const z of gapsIn(tile.ground, track.x, within)) extents.push({ z, object: null });
    for (const object of tile.objects) {
      const { min, max } = placeObject(object, shapes).bounds;
      extents.push({ z: [roundToMilli(min[2]), roundToMilli(max[2])], object });
    }
    extents.sort((a, b) => a.z[0] - b.z[0]);
    ground = mergeIntoSlabs([...ground, ...tile.ground]);

    const settledZ = tile.zEnd >= track.z[1] ? Infinity : tile.zEnd - REACH_BACK;
    const found: Stretch[] = [];
    for (let stretch = takeStretch(settledZ); stretch; stretch = takeStretch(settledZ)) found.push(stretch);
    return found;
  };
}
