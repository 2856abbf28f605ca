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

import { clamp } from '../../math/portable';
import type { Interval } from '../model/geometry';
import { isUprightBox } from '../model/shapes';
import { mergeIntervals } from '../model/slabs';
import { type Abilities, abilitiesOf, longestFlight } from './abilities';
import type { Arena } from './arena';
import { bordersOf } from './borders';
import { mapFreeSpace } from './free-space';
import { piecesIn, type Spend } from './pieces';
import { spread } from './spread';
import { hasSteeringLimit, steeringLimit } from './steering-limit';

export type Effort = 'quick' | 'thorough';

interface Plan {
  /** Metres before and after `nearZ`. All but the first go on for the longest flight beyond that, to span a long pit. */
  before: number;
  after: number;
  cellsPerRadius: number;
  effort: Effort;
}

/** The floods that are tried, in order. */
const PLANS: Plan[] = [
  { before: 0.5, after: 2, cellsPerRadius: 2, effort: 'quick' },
  { before: 6, after: 6, cellsPerRadius: 2, effort: 'quick' },
  { before: 32, after: 32, cellsPerRadius: 2, effort: 'quick' },
  { before: 32, after: 32, cellsPerRadius: 6, effort: 'thorough' },
  { before: 300, after: 200, cellsPerRadius: 2, effort: 'thorough' },
  { before: 100, after: 100, cellsPerRadius: 6, effort: 'thorough' },
  { before: 32, after: 32, cellsPerRadius: 24, effort: 'thorough' },
];
/** A window's ends are rounded outward to this share of `before`, so that a small move of `nearZ` changes nothing. */
const WINDOW_ROUNDING = 1 / 4;
/** Metres before the first entrance that a window covers, since the player can be pushed backward. */
const BACK_ROOM = 4;
/** Metres that a window grows by, at most, for the longest flight. */
const MAX_FLIGHT = 1000;
/** Work, as pieces.ts counts it: for one flood, for all the floods of an arena, and between two calls of `checkIn`. */
const MAX_WORK = { quick: 5e6, thorough: 24e6, arena: 40e6, unchecked: 20_000 };
/** A flood may do this much even when the arena's budget is spent, since a plain wall takes no more. */
const MIN_WORK = 5e5;

export type FloodResult =
  /** The player cannot stand beyond `z`, so it cannot reach the goal. */
  | { outcome: 'blocked'; z: number }
  /** It might get through. */
  | { outcome: 'open' }
  /** The flood gave up, and shows nothing. */
  | { outcome: 'too-large' };

class TooLarge extends Error {}

function slantLengthOf({ solids, player: { radius } }: Arena): number {
  const slanted = solids.filter((solid) => !isUprightBox(solid) || solid.object.yaw % 90 !== 0);
  const spans = slanted.map(({ bounds: { min, max } }): Interval => [min[2] - radius, max[2] + radius]);
  return mergeIntervals(spans).reduce((total, [near, far]) => total + far - near, 0);
}

function floodWindow(arena: Arena, z: Interval, cellSize: number, abilities: Abilities, spend: Spend): FloodResult {
  const [left, right] = arena.xRange;
  const x: Interval = [left, Math.max(right, left + 0.001)];
  const marks = [arena.goalZ[0], ...arena.entrances.flatMap((entrance) => entrance.z)];
  const space = mapFreeSpace({ pieces: piecesIn(arena, z, spend), x, z, marks, cellSize }, abilities, spend);
  const borders = bordersOf(z, arena, abilities);
  const isLimited = hasSteeringLimit(arena.player);
  const reach = spread(space, arena, borders, abilities, isLimited, spend);
  let stoodAt = reach.isOpen ? Infinity : z[0];
  for (const { footing, row } of reach.flights.keys()) if (footing) stoodAt = Math.max(stoodAt, space.zs[row + 1]);
  if (isLimited) stoodAt = Math.min(stoodAt, steeringLimit(space, arena, borders, reach, abilities) ?? Infinity);
  return stoodAt < Infinity ? { outcome: 'blocked', z: stoodAt } : { outcome: 'open' };
}

/**
 * `nearZ` is where the search is stuck, and so where a barrier is likely. A `quick` flood looks only there.
 * `checkIn` is called often, and may throw to end the flood.
 */
export function createFlood(arena: Arena, checkIn?: () => void): (nearZ: number, effort: Effort) => FloodResult {
  const { entrances, goalZ, player, xRange } = arena;
  const results = new Map<string, FloodResult>();
  const highestY = arena.solids.reduce((y, { bounds }) => Math.max(y, bounds.max[1]), 0);
  let abilities: Abilities | undefined;
  let [work, checkedAt] = [0, 0];

  function attempt(z: Interval, cellSize: number, abilities: Abilities, effort: Effort): FloodResult {
    const limit = work + clamp(arena.budgetShare * MAX_WORK.arena - work, MIN_WORK, MAX_WORK[effort]);
    function spend(amount: number): void {
      work += amount;
      if (work > limit) throw new TooLarge();
      if (work - checkedAt < MAX_WORK.unchecked) return;
      checkedAt = work;
      checkIn?.();
    }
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
    const middle = Math.max(entrances[0].z[1], Math.min(nearZ, goalZ[0]));
    const firstZ = entrances[entrances.length - 1].z[0] - BACK_ROOM;
    const tooLarge: Plan[] = [];
    abilities ??= abilitiesOf(player, highestY, slantLengthOf(arena));
    const flight = Math.min(MAX_FLIGHT, longestFlight(highestY - player.fallY, abilities));
    for (const plan of PLANS.filter((one) => effort === 'thorough' || one.effort === 'quick')) {
      const { before, after, cellsPerRadius } = plan;
      if (tooLarge.some((other) => other.before <= before && other.cellsPerRadius <= cellsPerRadius)) continue;
      const step = WINDOW_ROUNDING * before;
      const z: Interval = [
        Math.max(firstZ, step * Math.floor(middle / step) - before),
        Math.min(goalZ[1], step * Math.ceil(middle / step) + after + (plan === PLANS[0] ? 0 : flight)),
      ];
      // A flood that was too large for a quick look is tried again by a thorough one.
      const key = `${z} ${cellsPerRadius}`;
      const known = results.get(key) ?? results.get(`${key} ${effort}`);
      const result = known ?? attempt(z, player.radius / cellsPerRadius, abilities, effort);
      results.set(result.outcome === 'too-large' ? `${key} ${effort}` : key, result);
      if (result.outcome === 'blocked') return result;
      if (result.outcome === 'too-large') tooLarge.push(plan);
    }
    return { outcome: tooLarge.length > 0 ? 'too-large' : 'open' };
  };
}
