// The argument for `impassable`: a flood through free space that grants the player more than it can really do.
//
//                               ceiling 2.66 ────────────.            ┌──────┐ 3.2
//      ceiling 1.66 ───────────.                           `.         │      │
//                       ┌───────────┐ 1.0       1.66 ────────`.───────│ wall │
//     start ●           │   step    │                          `.     │      │   goal
//     ──────────────────┴───────────┴─────────────────────────────────┴──────┴────────
//
// The space open to the body is cut into pockets (free-space.ts). The flood carries flights from pocket to pocket
// (spread.ts). A flight is a bound on a body in the air: how high it can get, and how fast it goes (flights.ts). It moves
// sideways for free, and loses height as it goes along the track. Every floor that it comes to starts a new jump, and
// every edge, slope or slanted wall that it can touch may lift it or speed it up (contacts.ts).
//
// In the picture, the ground starts flights with a ceiling of 1.66 m: 0.3 m of ground ray and 1.36 m of jump. That is
// above the step, so the step starts flights with a ceiling of 2.66 m. They have begun to fall when they come to the
// wall, and the foot's sphere, whose centre is 0.5 m above the feet, stays below its edge. No flight is left to follow,
// so the player cannot stand beyond the wall. If even this flood finds no way, there is none.
//
// This file chooses where to flood: first a short window round the place where the search is stuck, with large cells,
// and then longer windows and smaller cells. docs/oracle.md lists what the argument assumes.
import { TICK_SECONDS } from '../../session/time';
import type { Interval } from '../model/geometry';
import { type Abilities, abilitiesOf } from './abilities';
import type { Arena } from './arena';
import { bestOf, type Flight, flown, launch } from './flights';
import { mapFreeSpace } from './free-space';
import { piecesIn, type Spend } from './pieces';
import { type Source, spread } from './spread';
import { hasSteeringLimit, steeringLimit } from './steering-limit';

type Effort = 'quick' | 'thorough';

/** The floods that are tried, in order: metres before and after `nearZ`, and small cells to the body's radius. */
const PLANS: { before: number; after: number; cellsPerRadius: number; effort: Effort }[] = [
  { before: 4, after: 4, cellsPerRadius: 2, effort: 'quick' },
  { before: 32, after: 32, cellsPerRadius: 2, effort: 'quick' },
  { before: 32, after: 32, cellsPerRadius: 8, effort: 'thorough' },
  { before: 300, after: 200, cellsPerRadius: 2, effort: 'thorough' },
  { before: 100, after: 100, cellsPerRadius: 5, effort: 'thorough' },
];
/** Metres. Windows end at multiples of this, so that a small move of `nearZ` asks for the same flood again. */
const WINDOW_STEP = 2;
/** Metres before the first entrance that a window covers, since the player can be pushed backward. */
const BACK_ROOM = 4;
/** Work, as pieces.ts counts it: for one flood, for all the floods of an arena, and between two calls of `checkIn`. */
const MAX_WORK = { quick: 8e6, thorough: 40e6, arena: 80e6, unchecked: 50_000 };

export type FloodResult =
  /** The player cannot stand beyond `z`, so it cannot reach the goal. */
  | { outcome: 'blocked'; z: number }
  /** It might get through. */
  | { outcome: 'open' }
  /** The flood gave up, and shows nothing. */
  | { outcome: 'too-large' };

class TooLarge extends Error {}

/** How the player can come into a window that starts at `startZ`, from all that lies before it. */
function sourceAt(startZ: number, { entrances, solids, player }: Arena, abilities: Abilities): Source {
  const speed = abilities.contactSpeedsAt(player.fallY).other.glance;
  const lift = Math.max(player.groundRay, (speed + player.sideSpeed + player.jumpSpeed) * TICK_SECONDS);
  const leap = (y: number): Flight => launch(1, [player.fallY, y + lift], abilities.riseLeftAt(0), speed, abilities);
  const earlier = solids.filter(({ bounds, object }) => bounds.min[2] - player.radius < startZ && !object.hazard);
  const origins = [
    { y: 0, z: startZ },
    ...earlier.map(({ bounds: { max } }) => ({ y: max[1], z: max[2] + player.radius })),
    ...entrances.filter(({ maxY }) => maxY === Infinity).map(({ z }) => ({ y: Infinity, z: z[1] })),
  ];
  const anyState = origins
    .flatMap(({ y, z }) => flown(leap(y), Math.max(0, startZ - z), abilities) ?? [])
    .reduce(bestOf);
  const isEntered = entrances.some(({ z, maxY }) => z[0] < startZ || maxY === Infinity);
  return {
    arrival: isEntered ? anyState : null,
    returning: ({ ceiling }) =>
      isEntered || earlier.length > 0 ? { ...anyState, ceiling: Math.max(anyState.ceiling, ceiling) } : null,
  };
}

function floodWindow(arena: Arena, z: Interval, cellSize: number, abilities: Abilities, spend: Spend): FloodResult {
  const [left, right] = arena.xRange;
  const x: Interval = [left, Math.max(right, left + 0.001)];
  const marks = [arena.goalZ[0], ...arena.entrances.flatMap((entrance) => entrance.z)];
  const space = mapFreeSpace({ pieces: piecesIn(arena, z, spend), x, z, marks, cellSize }, abilities, spend);
  const source = sourceAt(z[0], arena, abilities);
  const isLimited = hasSteeringLimit(arena.player);
  const reach = spread(space, arena, source, abilities, isLimited, spend);
  let stoodAt = reach.isOpen ? Infinity : z[0];
  for (const { footing, row } of reach.flights.keys()) if (footing) stoodAt = Math.max(stoodAt, space.zs[row + 1]);
  if (isLimited) stoodAt = Math.min(stoodAt, steeringLimit(space, arena, source, reach, abilities) ?? Infinity);
  return stoodAt < Infinity ? { outcome: 'blocked', z: stoodAt } : { outcome: 'open' };
}

/**
 * `nearZ` is where the search is stuck, and so where a barrier is likely. A `quick` flood looks only there.
 * `checkIn` is called often, and may throw to end the flood.
 */
export function createFlood(arena: Arena, checkIn?: () => void): (nearZ: number, effort: Effort) => FloodResult {
  const { entrances, goalZ, player, xRange } = arena;
  const results = new Map<string, FloodResult>();
  let abilities: Abilities | undefined;
  let [work, checkedAt] = [0, 0];

  function attempt(z: Interval, cellSize: number, effort: Effort): FloodResult {
    const limit = Math.min(work + MAX_WORK[effort], MAX_WORK.arena);
    function spend(amount: number): void {
      work += amount;
      if (work > limit) throw new TooLarge();
      if (work - checkedAt < MAX_WORK.unchecked) return;
      checkedAt = work;
      checkIn?.();
    }
    const highestY = arena.solids.reduce((y, { bounds }) => Math.max(y, bounds.max[1]), 0);
    abilities ??= abilitiesOf(player, highestY);
    try {
      return floodWindow(arena, z, cellSize, abilities, spend);
    } catch (error) {
      if (error instanceof TooLarge) return { outcome: 'too-large' };
      throw error;
    }
  }

  return (nearZ, effort) => {
    checkIn?.();
    if (xRange[0] > xRange[1]) return { outcome: 'blocked', z: entrances[0].z[1] };
    // A window must end past every entrance and start before the goal, or the player would not have to cross it.
    const middle = WINDOW_STEP * Math.round(Math.max(entrances[0].z[1], Math.min(nearZ, goalZ[0])) / WINDOW_STEP);
    const firstZ = entrances[entrances.length - 1].z[0] - BACK_ROOM;
    let outcome: 'open' | 'too-large' = 'open';
    for (const { before, after, cellsPerRadius, effort: needed } of PLANS) {
      if (effort === 'quick' && needed === 'thorough') break;
      const z: Interval = [Math.max(firstZ, middle - before), Math.min(goalZ[1], middle + after)];
      const key = `${z} ${cellsPerRadius}`;
      const result =
        results.get(key) ?? results.get(`${key} ${effort}`) ?? attempt(z, player.radius / cellsPerRadius, effort);
      results.set(result.outcome === 'too-large' ? `${key} ${effort}` : key, result);
      if (result.outcome === 'blocked') return result;
      if (result.outcome === 'too-large') outcome = 'too-large';
    }
    return { outcome };
  };
}
