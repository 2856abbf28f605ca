// Five measures of one tile as it was generated, before any removal.
import type { Definition } from '../../analysis/figure';
import { divide } from '../../analysis/statistics';
import { roundToMilli } from '../../math/portable';
import type { TileEvent } from '../model/events';
import { crossing, type Footprint, footprintsOf } from '../model/footprints';
import type { Interval } from '../model/geometry';
import { lengthWithin, without } from '../model/intervals';
import { scanGrid } from '../model/scan-grid';
import type { RunnerConfig } from '../model/settings';
import type { ShapeLibrary } from '../model/shapes';
import { mergeIntervals } from '../model/slabs';

export const TILE_DEFINITIONS = {
  objects: { label: 'Objects', unit: '', decimals: 0, text: 'Objects placed on one tile, removed ones included.' },
  narrowestOpening: {
    label: 'Narrowest opening',
    unit: 'm',
    decimals: 2,
    text: "On each line across a tile, take the widest unbroken run of ground with nothing on it below the player's height. This is the least of them: 0 at a wall or a pit from edge to edge.",
  },
  corridorIntrusion: {
    label: 'Corridor intrusion',
    unit: '%',
    decimals: 1,
    text: "The greatest share of the scanned corridor's width, on any line across a tile, that has no ground or has something on it below the player's height.",
  },
  asymmetry: {
    label: 'Asymmetry',
    unit: '',
    decimals: 2,
    text: "|L − R| ÷ (L + R), where L and R are the areas that a tile's objects cover below the player's height, left and right of the corridor's centre line. 0 is balanced, and 1 is all on one side. Undefined where they cover nothing.",
  },
  prefabVariety: {
    label: 'Prefab variety',
    unit: '',
    decimals: 0,
    text: "The number of different prefabs or primitives among a tile's objects.",
  },
} satisfies Record<string, Definition>;

export type TileMeasure = keyof typeof TILE_DEFINITIONS;
export type TileMeasures = Record<TileMeasure, number | null>;

export const TILE_MEASURES = Object.keys(TILE_DEFINITIONS) as TileMeasure[];

/** Metres. Lines across the tile pass through every corner, and are at most this far apart beside an object. */
const LINE_GAP = 0.1;

/** A line across the track, and the length of track that it stands for when areas are summed. */
interface Line {
  z: number;
  length: number;
  /** The footprints that it may meet. */
  near: Footprint[];
}

function* linesAcross(
  [zStart, zEnd]: Interval,
  ground: TileEvent['ground'],
  footprints: readonly Footprint[],
): Iterable<Line> {
  const placed = footprints.map((footprint) => ({ footprint, zs: footprint.map(([z]) => z) }));
  const extents = placed.map(({ zs }) => [Math.min(...zs), Math.max(...zs)]);
  const corners = [...placed.flatMap(({ zs }) => zs), ...ground.flatMap((rect) => rect.z)];
  const cuts = [...new Set([zStart, zEnd, ...corners.filter((z) => z > zStart && z < zEnd)])].sort((a, b) => a - b);
  for (let i = 1; i < cuts.length; i++) {
    const [from, to] = [cuts[i - 1], cuts[i]];
    const near = footprints.filter((_, place) => extents[place][0] <= to && extents[place][1] >= from);
    const isBeside = extents.some(([first, last]) => first < to && last > from);
    const pieces = isBeside ? Math.ceil((to - from) / LINE_GAP) : 1;
    const length = (to - from) / pieces;
    for (let piece = 0; piece < pieces; piece++) yield { z: from + (piece + 0.5) * length, length, near };
    if (to < zEnd) yield { z: to, length: 0, near };
  }
}

/** A course's first and last tiles reach beyond `trackZ`, its two ends. What lies there is no pit. */
export function measureTile(
  tile: TileEvent,
  shapes: ShapeLibrary,
  { player, scanner }: RunnerConfig,
  trackZ: Interval,
): TileMeasures {
  const along: Interval = [Math.max(tile.zStart, trackZ[0]), Math.min(tile.zEnd, trackZ[1])];
  const { corridor } = scanGrid(scanner);
  let [narrowest, leastClear, left, right] = [Infinity, scanner.width, 0, 0];
  for (const { z, length, near } of linesAcross(
    along,
    tile.ground,
    footprintsOf(tile.objects, shapes, player.height),
  )) {
    const covered = mergeIntervals(near.map((one) => crossing(one, z)).filter((one): one is Interval => one !== null));
    const ground = mergeIntervals(tile.ground.filter((rect) => rect.z[0] <= z && z <= rect.z[1]).map(({ x }) => x));
    const open = without(ground, covered);
    narrowest = Math.min(narrowest, Math.max(0, ...open.map(([low, high]) => high - low)));
    leastClear = Math.min(leastClear, lengthWithin(open, corridor));
    left += length * lengthWithin(covered, [-Infinity, scanner.centerX]);
    right += length * lengthWithin(covered, [scanner.centerX, Infinity]);
  }
  const asymmetry = divide(Math.abs(left - right), left + right);
  return {
    objects: tile.objects.length,
    narrowestOpening: roundToMilli(narrowest),
    corridorIntrusion: roundToMilli(1 - leastClear / scanner.width),
    asymmetry: asymmetry && roundToMilli(asymmetry),
    prefabVariety: new Set(tile.objects.map((object) => object.shape)).size,
  };
}
