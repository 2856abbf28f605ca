// Divides the track into stretches as its tiles arrive. A stretch is what the oracle judges and what people label.
//
// Obstacles and gaps less than 20 m apart share a stretch. One that would be longer than a tile is cut at its widest
// strip of free ground. Where there is no such strip, it is cut at a place to stand (cuts.ts).
import { clamp, roundToMilli } from '../../math/portable';
import type { TrackExtent } from './course';
import { bestCut, type Cut, type CutSearch, endCut } from './cuts';
import type { TileEvent } from './events';
import { clipGround, type GroundRect, type Interval, type Vec3, type WorldObject } from './geometry';
import type { PlayerSettings } from './settings';
import { placeObject, type ShapeLibrary } from './shapes';
import { mergeIntoSlabs } from './slabs';

/** Metres. Obstacles and gaps closer than this share a stretch, and an attempt starts at most this far before one. */
export const MERGE_DISTANCE = 20;
/** Metres that an object may reach back before the tile it comes with. */
export const REACH_BACK = 20;
/** Metres of free ground, beyond the body's width, across which a long stretch may be cut. */
const STANDING_ROOM = 1;
/** Metres between the ends of a level without ground and its start and finish. */
const END_INSET = 2;

/** Metres past a level's goal in which the player may land. It must be under MERGE_DISTANCE. */
const MAX_GOAL_ROOM = 15;

export interface Scene {
  ground: GroundRect[];
  /** As generated, before any removal. */
  objects: WorldObject[];
}

/** All that is needed to draw it or to play it. Its ground runs from the start of the run-up to the end of the run-out. */
export interface Stretch extends Scene {
  /** "s" and the whole metres of its start. */
  id: string;
  zStart: number;
  zEnd: number;
  /** The track's left and right edges. */
  trackX: Interval;
  /** Metres of room to stand before and after it, at most MERGE_DISTANCE. */
  runUp: number;
  runOut: number;
  /** The height of the run-up's floor. Absent where the run-up is free ground. */
  startY?: number;
  /** The level's own start, if this stretch has it. The player starts nowhere else. */
  startAt?: Vec3;
  /** The height of the level's own goal, if this stretch ends there. */
  goalY?: number;
  /** Set where the run-out is a floor among the content, and not free ground. */
  endsAtCut?: boolean;
  /** Some of the track's width has no ground somewhere along it. */
  hasGap: boolean;
  /** What follows the run-out, up to MERGE_DISTANCE past the end, since a last jump may land there. */
  ahead?: Scene;
}

export interface TrackShape extends Pick<TrackExtent, 'start' | 'goal'> {
  /** The track's extent. An endless track ends at Infinity. */
  x: Interval;
  z: Interval;
  tileLength: number;
  body: Pick<PlayerSettings, 'radius' | 'height'>;
  /** A level of obstacles alone starts and ends on them. Any other is given room to stand at both ends. */
  isGroundless?: boolean;
  /** Cuts unbroken content only in `finish`, so that the stretches of a version 1 log stay as they were labelled. */
  keepsUnbrokenWhole?: boolean;
}

export interface StretchFinder {
  /** Takes each tile in order, and returns the stretches that no later tile can change. */
  add(tile: Pick<TileEvent, 'zStart' | 'zEnd' | 'ground' | 'objects'>): Stretch[];
  /** Returns the remaining stretches, as if the track ended with the last tile added. */
  finish(): Stretch[];
  /** Where the content begins that is in no stretch yet. Null if there is none. */
  readonly waitingFrom: number | null;
}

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

/** The leading clusters that chain together within one tile's length of `from`, and the one that would come next. */
function leadingChain(
  extents: readonly Extent[],
  minGap: number,
  from: number,
  tileLength: number,
): { chain: Cluster[]; next?: Cluster } {
  const chain: Cluster[] = [];
  for (let i = 0; i < extents.length; ) {
    const cluster: Cluster = { z: [...extents[i].z], members: [extents[i++]] };
    for (; i < extents.length && extents[i].z[0] - cluster.z[1] < minGap; i++) {
      cluster.z[1] = Math.max(cluster.z[1], extents[i].z[1]);
      cluster.members.push(extents[i]);
    }
    const last = chain.at(-1);
    if (last && (cluster.z[0] - last.z[1] >= MERGE_DISTANCE || cluster.z[1] - from > tileLength)) {
      return { chain, next: cluster };
    }
    chain.push(cluster);
  }
  return { chain };
}

const objectsOf = (extents: readonly Extent[]): WorldObject[] => extents.flatMap(({ object }) => object ?? []);

export function createStretchFinder(track: TrackShape, shapes: ShapeLibrary): StretchFinder {
  const { tileLength, body, start, goal } = track;
  const levelStart: Cut | null = start ? { z: start[2], y: start[1], room: END_INSET } : null;
  // The player is through one radius after a cut.
  const levelGoal: Cut | undefined = goal && {
    z: roundToMilli(goal.z - body.radius),
    y: goal.y ?? 0,
    room: roundToMilli(clamp(track.z[1] - goal.z + body.radius, 2 * body.radius, MAX_GOAL_ROOM)),
  };
  const minGap = Math.min(2 * body.radius + STANDING_ROOM, MERGE_DISTANCE);
  /** What no stretch has passed yet, in order of their starts. */
  let extents: Extent[] = [];
  let ground: GroundRect[] = [];
  let [previousEnd, trackEnd] = track.z;
  let generatedEnd = previousEnd;
  /** Set while the next stretch starts in the middle of content. */
  let startCut = levelStart;
  /** No place to cut lies before this. */
  let searchedTo = -Infinity;

  // An obstacle at the very start or end of a course is judged as if there were room to stand beyond it.
  const freeLength = (metres: number): number => roundToMilli(clamp(metres, minGap, MERGE_DISTANCE));
  const freeGround = (from: number, to: number): GroundRect[] => (from < to ? [{ x: track.x, z: [from, to] }] : []);
  const overlapping = ([from, to]: Interval): Extent[] => extents.filter(({ z }) => z[0] < to && z[1] > from);

  function cutSearch(z: Interval): CutSearch {
    const near = objectsOf(overlapping([z[0] - body.radius, z[1] + body.radius]));
    return { ground, solids: near.flatMap((object) => placeObject(object, shapes).solids), body, x: track.x, z };
  }

  /** Takes a stretch off the front of the track. It ends at a cut, or where `runOut` metres of free ground begin. */
  function takeUpTo(zEnd: number, runOut: number, cut: Cut | null): Stretch {
    const zStart = startCut?.z ?? extents[0].z[0];
    const runUp = startCut?.room ?? freeLength(zStart - previousEnd);
    const [from, to, horizon] = [zStart - runUp, zEnd + runOut, zEnd + MERGE_DISTANCE].map(roundToMilli);
    const members = extents.filter(({ z }) => z[0] < zEnd || (!cut && z[1] <= zEnd));
    const later = extents.slice(members.length);
    const ahead: Scene = {
      ground: clipGround(ground, to, horizon),
      objects: objectsOf(later.filter(({ z }) => z[0] < horizon)),
    };
    const stretch: Stretch = {
      id: `s${Math.floor(zStart)}`,
      zStart,
      zEnd,
      trackX: track.x,
      runUp,
      runOut,
      ...(startCut && { startY: startCut.y }),
      ...(start && startCut === levelStart && { startAt: start }),
      ...(cut && { endsAtCut: true }),
      ...(goal?.y !== undefined && cut === levelGoal && { goalY: goal.y }),
      ground: mergeIntoSlabs([
        ...(startCut ? [] : freeGround(from, Math.max(zStart, track.z[0]))),
        ...clipGround(ground, startCut ? from : zStart, cut ? to : zEnd),
        ...(cut ? [] : freeGround(Math.min(zEnd, trackEnd), to)),
      ]),
      objects: objectsOf(members),
      hasGap: members.some(({ z, object }) => object === null && z[1] > zStart),
      // After a cut, the run-out's own floor may be among the objects ahead.
      ...((cut || to < horizon) && ahead.ground.length + ahead.objects.length > 0 && { ahead }),
    };
    const keptFrom = zEnd - (cut?.room ?? 0);
    extents = [...members.filter(({ z }) => cut && z[1] > keptFrom), ...later];
    ground = ground.filter(({ z }) => z[1] > keptFrom);
    [previousEnd, startCut] = [zEnd, cut];
    return stretch;
  }

  /** A cut in the second half of the tile's length that follows `from`, or else at the first place to stand after that. */
  function findCut(from: number, limit: number): Cut | null {
    const step = tileLength / 2;
    for (let z = Math.max(from + step, searchedTo); z + minGap < limit; z += step) {
      const cut = bestCut(cutSearch([z, Math.min(z + step, limit)]));
      if (cut) return cut;
      if (z + step <= limit) searchedTo = z + step;
    }
    return null;
  }

  function takeStretch(settledZ: number): Stretch | null {
    if (extents.length === 0) return null;
    if (track.isGroundless && !startCut) {
      if (settledZ < Math.min(track.z[0] + tileLength, trackEnd)) return null;
      startCut = endCut(cutSearch([track.z[0], Math.min(track.z[0] + tileLength, trackEnd)]), 'first', END_INSET);
    }
    const from = startCut?.z ?? extents[0].z[0];
    const { chain, next } = leadingChain(extents, minGap, from, tileLength);
    const last = chain[chain.length - 1];
    const mayCut = !track.keepsUnbrokenWhole || trackEnd < track.z[1];
    const unbrokenTo = Math.min(chain[0].z[1], levelGoal?.z ?? Infinity);
    if (mayCut && unbrokenTo - from > tileLength + minGap && from + tileLength + MERGE_DISTANCE <= settledZ) {
      const cut = findCut(from, Math.min(unbrokenTo - minGap, settledZ - MERGE_DISTANCE));
      if (cut) return takeUpTo(cut.z, cut.room, cut);
    }
    if (last.z[1] + MERGE_DISTANCE > settledZ) return null;
    const lastFloor = (): Cut | null => endCut(cutSearch([from, trackEnd]), 'last', END_INSET);
    const finish = track.isGroundless && !next && (levelGoal && levelGoal.z < trackEnd ? levelGoal : lastFloor());
    if (finish && finish.z > from) {
      const stretch = takeUpTo(finish.z, finish.room, finish);
      extents = [];
      return stretch;
    }
    const starts = [...chain.slice(1).map(({ z }) => z[0]), next?.z[0] ?? track.z[1]];
    const gaps = chain.map(({ z }, i) => starts[i] - z[1]);
    const isTooLong = next !== undefined && next.z[0] - last.z[1] < MERGE_DISTANCE;
    const end = isTooLong ? gaps.lastIndexOf(Math.max(...gaps)) : chain.length - 1;
    return takeUpTo(chain[end].z[1], freeLength(gaps[end]), null);
  }

  function takeAll(settledZ: number): Stretch[] {
    const found: Stretch[] = [];
    for (let stretch = takeStretch(settledZ); stretch; stretch = takeStretch(settledZ)) found.push(stretch);
    return found;
  }

  return {
    add(tile) {
      generatedEnd = Math.min(tile.zEnd, track.z[1]);
      const within: Interval = [Math.max(tile.zStart, track.z[0]), generatedEnd];
      for (const z of gapsIn(tile.ground, track.x, within)) extents.push({ z, object: null });
      for (const object of tile.objects) {
        const { min, max } = placeObject(object, shapes).bounds;
        extents.push({ z: [roundToMilli(min[2]), roundToMilli(max[2])], object });
      }
      extents.sort((a, b) => a.z[0] - b.z[0]);
      ground = mergeIntoSlabs([...ground, ...tile.ground]);
      return takeAll(tile.zEnd >= track.z[1] ? Infinity : tile.zEnd - REACH_BACK);
    },
    finish() {
      trackEnd = generatedEnd;
      return takeAll(Infinity);
    },
    get waitingFrom() {
      return extents.length > 0 ? (startCut?.z ?? extents[0].z[0]) : null;
    },
  };
}
