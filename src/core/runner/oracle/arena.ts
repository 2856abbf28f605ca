// One question, laid out for one scope near z = 0, so that a stretch gets the same answer however far out it lies.
import { roundToMilli } from '../../math/portable';
import { type GroundRect, type Interval, roundPoint, type Vec3, type WorldObject } from '../model/geometry';
import { createObjectIndex, type ObjectIndex } from '../model/object-index';
import type { PlayerSettings } from '../model/settings';
import { placeObject, type ShapeLibrary, type Solid } from '../model/shapes';
import { mergeIntoSlabs } from '../model/slabs';
import { placeAtStart, samplesOf, standingPlaces } from '../model/standing';
import { centerRange, type Entrance, entrancesOf, goalOf, joinStretches, type Question } from './question';
import type { Scope } from './verdict';

/** Metres between the starting places that are tried. */
const START_GAP = { x: 0.4, z: 0.9 };

/** The corridor is far narrower than the track, so there are fewer places to try. */
const BUDGET_SHARE: Record<Scope, number> = { corridor: 0.25, track: 1 };

export interface Arena {
  /** Add it to a local z to get the true one. */
  zOffset: number;
  player: PlayerSettings;
  /** The share of the longest search's and flood's budgets that it gets. */
  budgetShare: number;
  /** Where the body's centre must stay. */
  xRange: Interval;
  /** The stretch's own first, then those of its approach, going back. */
  entrances: Entrance[];
  /** The player is through once it stands with its centre here. */
  goalZ: Interval;
  /** Its feet must also be this high, where a level's goal is on an upper floor. */
  minGoalY: number;
  ground: GroundRect[];
  shapes: ShapeLibrary;
  objectsBetween: ObjectIndex['between'];
  /** Those that a body within `xRange` could touch. */
  solids: Solid[];
}

/** Whether a body whose centre stays in `xRange` could touch something. */
export function isWithinReach({ bounds }: Pick<Solid, 'bounds'>, [left, right]: Interval, radius: number): boolean {
  return bounds.max[0] > left - radius && bounds.min[0] < right + radius;
}

export function arenaFor(question: Question, scope: Scope): Arena {
  const { stretch, approach, player, shapes } = question;
  const { radius } = player;
  const zOffset = Math.floor(stretch.zStart);
  // To a micrometre, which is far above a double's rounding at any distance.
  const local = (z: number): number => Math.round((z - zOffset) * 1e6) / 1e6;
  const span = ([from, to]: Interval): Interval => [roundToMilli(local(from)), roundToMilli(local(to))];
  const entrances = entrancesOf(question).map(
    ({ z, maxY, start }): Entrance => ({
      z: span(z),
      maxY,
      ...(start && { start: [start[0], start[1], local(start[2])] }),
    }),
  );

  const scene = joinStretches([...approach, stretch]);
  const xRange = centerRange(question, scope);
  // Rapier predicts contacts half a radius ahead, so an object that is just out of reach can still nudge the player.
  const objects = scene.objects
    .map(({ position: [x, y, z], ...object }): WorldObject => ({ ...object, position: [x, y, local(z)] }))
    .map((object) => placeObject(object, shapes))
    .filter((placed) => isWithinReach(placed, xRange, 2 * radius));
  const index = createObjectIndex();
  for (const placed of objects) index.add(placed);
  const goal = goalOf(question, scene);
  return {
    zOffset,
    player,
    budgetShare: BUDGET_SHARE[scope],
    xRange,
    entrances,
    goalZ: span(goal.z),
    minGoalY: goal.minY,
    ground: mergeIntoSlabs(scene.ground).map(({ x, z }) => ({ x, z: [local(z[0]), local(z[1])] })),
    shapes,
    objectsBetween: index.between,
    solids: objects.flatMap(({ solids }) => solids).filter((solid) => isWithinReach(solid, xRange, radius)),
  };
}

/** Places on an entrance where the player can start, to the millimetre. The nearest to the middle of its far end come first. */
export function startingPlaces({ ground, solids, player, xRange }: Arena, { z, maxY, start }: Entrance): Vec3[] {
  if (xRange[0] > xRange[1]) return [];
  const middle = (xRange[0] + xRange[1]) / 2;
  if (start) {
    const isInScope = ([x]: Vec3): boolean => x >= xRange[0] && x <= xRange[1];
    // A corridor that misses the level's start is entered beside it.
    const place = placeAtStart(solids, player, isInScope(start) ? start : [middle, start[1], start[2]]);
    return place && isInScope(place) ? [place] : [];
  }
  const grid = { xs: samplesOf(xRange, START_GAP.x), zs: samplesOf(z, START_GAP.z) };
  return standingPlaces(ground, solids, player, grid)
    .flat()
    .filter(([, y]) => y <= maxY && y > player.fallY)
    .map(roundPoint)
    .sort((a, b) => b[2] - a[2] || Math.abs(a[0] - middle) - Math.abs(b[0] - middle));
}
