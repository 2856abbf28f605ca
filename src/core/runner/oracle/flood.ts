// The argument for `impassable`: a flood through free space that grants the player more than it can really do.
//
// In the air the flood may go any distance sideways, and either way along the track. It is bound only by solids, by
// the height of a jump, and by how a jump falls with distance. Wherever the ground ray might find a surface it gets a
// new jump. Sloping faces and edges, which the rounded foot slides up, add to a jump's height, and touching any
// obstacle renews its length. If even this finds no way, there is none. docs/oracle.md lists what that assumes.
import FlatQueue from 'flatqueue';
import { type Abilities, abilitiesOf } from './abilities';
import type { Arena } from './arena';
import { type Cell, mapFreeSpace, normalsOf, type Touch } from './free-space';

/** Beyond these the flood gives up, and proves nothing. */
const MOST_CELLS = 1_500_000;
const MOST_FLIGHTS = 6_000_000;
/** Metres. Heights are rounded up to this, in the player's favour, so that flights repeat. */
const HEIGHT_STEP = 0.02;
const DISTANCE_SLACK = 1e-6;
/** Steps across and along the track. */
const NEIGHBOURS = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
];

/** One free range of heights in one cell. */
interface Pocket {
  column: number;
  row: number;
  low: number;
  high: number;
  touches: Touch[];
  /** The highest surface that the ground ray might find from here; null if it finds none. */
  footing: number | null;
  /** No one of these is as good as another in every way. */
  flights: Flight[];
}

interface Flight {
  pocket: Pocket;
  /** The height of the feet at the apex, without and with the help of slopes. */
  apex: number;
  liftedApex: number;
  /** Metres along the track since take-off, at the nearest. */
  flown: number;
}

function pocketsOf(
  cell: Cell | undefined,
  column: number,
  row: number,
  { fallY, groundRay }: Arena['player'],
): Pocket[] {
  const pockets: Pocket[] = [];
  let low = fallY;
  for (const [from, to] of [...(cell?.blocked ?? []).sort((a, b) => a[0] - b[0]), [Infinity, Infinity]]) {
    if (from >= low) {
      const touches = cell?.touches.filter((touch) => touch.high >= low && touch.low <= from) ?? [];
      const surfaces = cell?.surfaces.filter((y) => y >= low - groundRay && y <= from + groundRay) ?? [];
      const footing = surfaces.length > 0 ? Math.max(...surfaces) : null;
      pockets.push({ column, row, low, high: from, touches, footing, flights: [] });
    }
    low = Math.max(low, to);
  }
  return pockets;
}

function isAsGood(a: Flight, b: Flight): boolean {
  return a.apex >= b.apex && a.liftedApex >= b.liftedApex && a.flown <= b.flown + DISTANCE_SLACK;
}

function roundUp(height: number): number {
  return Math.ceil(height / HEIGHT_STEP - 1e-6) * HEIGHT_STEP;
}

/** The flights that can begin where `flight` is. `ceiling` is as high as its feet can be there. */
function flightsFrom(flight: Flight, ceiling: number, cellLength: number, abilities: Abilities): Flight[] {
  const { pocket } = flight;
  const drop = abilities.dropAfter(flight.flown);
  const begun: Flight[] = [];
  if (pocket.footing !== null) {
    const apex = roundUp(pocket.footing + abilities.jumpHeight);
    begun.push({ pocket, apex, liftedApex: apex, flown: -cellLength });
  }
  const apex = roundUp(flight.apex - drop);
  for (const touch of pocket.touches) {
    const { low, high, slopeLow, solid } = touch;
    const { summit, isGround } = solid;
    // Level ground has nothing to add to the jump that it gives.
    if (ceiling < low || (isGround && pocket.footing !== null)) continue;
    let liftedApex = flight.liftedApex - drop;
    if (ceiling >= slopeLow) {
      const lift = Math.max(...normalsOf(touch).map((normal) => abilities.liftFrom(normal, apex - slopeLow)));
      // Sliding up a solid raises a jump by no more than the height slid, and leaves it no more to rise than it had.
      const toSummit = summit - slopeLow;
      const slid = Math.min(apex + Math.min(lift, toSummit), summit + abilities.jumpRise);
      liftedApex = Math.max(liftedApex, slid, lift > toSummit ? high : -Infinity);
    }
    const flown = isGround ? flight.flown : -cellLength - abilities.glanceReach;
    begun.push(
      isGround
        ? { ...flight, liftedApex: roundUp(liftedApex + drop) }
        : { pocket, apex, liftedApex: roundUp(liftedApex), flown },
    );
  }
  return begun;
}

export type FloodResult =
  /** The player cannot stand beyond `z`, so it cannot reach the goal. */
  | { outcome: 'blocked'; z: number }
  /** It might get through. */
  | { outcome: 'open' }
  /** The flood gave up, and shows nothing. */
  | { outcome: 'too-large' };

/**
 * `nearZ` is where the search is stuck, and so where a barrier is likely. A `quick` flood may look only there.
 * `checkIn` is called often, and may throw to end the flood.
 */
export function createFlood(
  arena: Arena,
  checkIn?: () => void,
): (nearZ: number, effort: 'quick' | 'thorough') => FloodResult {
  let result: FloodResult | undefined;
  return () => {
    checkIn?.();
    result ??= floodWhole(arena);
    return result;
  };
}

function floodWhole(arena: Arena): FloodResult {
  if (arena.xRange[0] > arena.xRange[1]) return { outcome: 'blocked', z: arena.entrances[0].z[1] };
  const abilities = abilitiesOf(arena.player);
  const space = mapFreeSpace(arena, MOST_CELLS);
  if (!space) return { outcome: 'too-large' };
  const [columns, rows] = [space.xs.length - 1, space.zs.length - 1];
  const pocketsByCell = new Array<Pocket[] | undefined>(columns * rows);
  const open = new FlatQueue<Flight>();

  function pocketsAt(column: number, row: number): Pocket[] {
    if (column < 0 || column >= columns || row < 0) return [];
    const index = row * columns + column;
    pocketsByCell[index] ??= pocketsOf(space?.cells[index], column, row, arena.player);
    return pocketsByCell[index];
  }

  function offer(flight: Flight): void {
    const { pocket } = flight;
    if (pocket.flights.some((known) => isAsGood(known, flight))) return;
    pocket.flights = [...pocket.flights.filter((known) => !isAsGood(flight, known)), flight];
    // Near rows first, and within a row the highest, so that few flights are followed only to be bettered.
    open.push(flight, 1000 * pocket.row - Math.min(999, flight.liftedApex) + flight.flown / 100);
  }

  for (const { z, maxY } of arena.entrances) {
    for (let row = 0; space.zs[row] < z[1]; row++) {
      if (space.zs[row + 1] < z[0]) continue;
      for (let column = 0; column < columns; column++) {
        for (const pocket of pocketsAt(column, row)) {
          const y = pocket.footing;
          if (y !== null && pocket.low <= maxY) offer({ pocket, apex: y, liftedApex: y, flown: 0 });
        }
      }
    }
  }

  let farthestRow = 0;
  for (let followed = 0, flight = open.pop(); flight; flight = open.pop()) {
    const { pocket } = flight;
    if (!pocket.flights.includes(flight)) continue;
    const ceiling = Math.min(pocket.high, flight.liftedApex - abilities.dropAfter(flight.flown));
    if (++followed > MOST_FLIGHTS) return { outcome: 'too-large' };
    if (pocket.row === rows - 1 && pocket.high >= 0) return { outcome: 'open' };
    if (pocket.footing !== null) farthestRow = Math.max(farthestRow, pocket.row);
    const cellLength = space.zs[pocket.row + 1] - space.zs[pocket.row];
    for (const begun of flightsFrom(flight, ceiling, cellLength, abilities)) offer(begun);
    if (!pocket.flights.includes(flight)) continue;

    for (const [across, along] of NEIGHBOURS) {
      if (pocket.row + along >= rows) continue;
      // `flown` is measured to a cell's near edge, which a step back into a long cell has yet to reach.
      const stepBack = 2 * space.fineCell - (space.zs[pocket.row] - space.zs[pocket.row - 1]);
      const flown = flight.flown + (along > 0 ? cellLength : along < 0 ? stepBack : 0);
      const reach = Math.min(ceiling, flight.liftedApex - abilities.dropAfter(flown));
      for (const next of pocketsAt(pocket.column + across, pocket.row + along)) {
        if (Math.max(pocket.low, next.low) <= Math.min(reach, next.high)) offer({ ...flight, pocket: next, flown });
      }
    }
  }
  return { outcome: 'blocked', z: space.zs[farthestRow + 1] };
}
