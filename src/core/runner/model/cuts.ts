// Where to cut content that has no free ground across it, such as a kerb along the track or islands over a pit.
import { roundToMilli } from '../../math/portable';
import type { GroundRect, Interval } from './geometry';
import type { PlayerSettings } from './settings';
import type { Solid } from './shapes';
import { samplesOf, standingPlaces } from './standing';

/** Metres between the places that are tried. */
const SAMPLE_GAP = 0.5;
/** Metres. Places whose heights differ by less are on one floor. */
export const SAME_FLOOR = 0.5;
/** Metres. A longer floor than this is no better to cut on. */
const AMPLE_LENGTH = 16;

/** A place along the track where the player can stand between two stretches. */
export interface Cut {
  z: number;
  /** The height of the floor there. */
  y: number;
  /** Metres for which that floor goes on, both before and after. */
  room: number;
}

/** Rows of samples whose lowest floor is about equally high and equally wide. */
interface Floor {
  rows: { z: number; y: number }[];
  width: number;
}

export interface CutSearch {
  ground: readonly GroundRect[];
  solids: readonly Solid[];
  body: Pick<PlayerSettings, 'radius' | 'height'>;
  x: Interval;
  z: Interval;
}

/** The lowest floors along a part of the track, in order. */
function lowestFloors({ ground, solids, body, x, z }: CutSearch): Floor[] {
  const floors: Floor[] = [];
  let current: Floor | null = null;
  const grid = { xs: samplesOf(x, SAMPLE_GAP), zs: samplesOf(z, SAMPLE_GAP) };
  for (const places of standingPlaces(ground, solids, body, grid)) {
    if (places.length === 0) {
      current = null;
      continue;
    }
    const row = { y: places[0][1], z: places[0][2] };
    const width = new Set(places.filter(([, y]) => y < row.y + SAME_FLOOR).map(([across]) => across)).size;
    const isSame: boolean =
      current !== null && Math.abs(row.y - current.rows[0].y) < SAME_FLOOR && Math.abs(width - current.width) <= 1;
    if (current && isSame) current.rows.push(row);
    else {
      current = { rows: [row], width };
      floors.push(current);
    }
  }
  return floors;
}

function cutAt({ rows }: Floor, row: number): Cut {
  const room = SAMPLE_GAP * Math.max(Math.min(row, rows.length - 1 - row), 0.5);
  return { z: roundToMilli(rows[row].z), y: roundToMilli(rows[row].y), room };
}

/** The middle of the roomiest floor. A high floor counts for less, since it may be the top of a wall. */
export function bestCut(search: CutSearch): Cut | null {
  const floors = lowestFloors(search);
  const lowest = Math.min(...floors.map(({ rows }) => rows[0].y));
  const score = ({ rows, width }: Floor): number =>
    (width * Math.min(rows.length * SAMPLE_GAP, AMPLE_LENGTH)) / (1 + 4 * (rows[0].y - lowest));
  const best = floors.reduce<Floor | null>((kept, floor) => (kept && score(kept) > score(floor) ? kept : floor), null);
  return best && cutAt(best, Math.floor(best.rows.length / 2));
}

/** The start or the finish of a level without ground: `inset` metres into its first or its last floor. */
export function endCut(search: CutSearch, end: 'first' | 'last', inset: number): Cut | null {
  const floor = lowestFloors(search).at(end === 'first' ? 0 : -1);
  if (!floor) return null;
  const rows = Math.min(Math.round(inset / SAMPLE_GAP), Math.floor((floor.rows.length - 1) / 2));
  return cutAt(floor, end === 'first' ? rows : floor.rows.length - 1 - rows);
}
