// What can happen outside the window that is flooded, judged from the bounds of the solids alone.
import type { Interval } from '../model/geometry';
import { isUprightBox } from '../model/shapes';
import type { Abilities } from './abilities';
import type { Arena } from './arena';
import { bestOf, type Flight, flown, launch } from './flights';

export interface Borders {
  /** Covers every state in which the player can come in at the near end. Null if it can only start inside. */
  arrival: Flight | null;
  /** It may be in those states up to here: past the near end, if an entrance there allows any state. */
  arrivalZ: number;
  /** The flight with which the player may come back after it leaves the near end. */
  returning(leaving: Flight): Flight | null;
  /** Whether a flight that leaves the far end could still land on something, or outlive the known geometry. */
  escapes(leaving: Flight): boolean;
}

export function bordersOf([startZ, endZ]: Interval, arena: Arena, abilities: Abilities): Borders {
  const { entrances, ground, goalZ, player } = arena;
  const solids = arena.solids.filter(({ object }) => !object.hazard);
  const { maxSpeed: speed, maxLift: lift } = abilities;
  const leapFrom = (y: number): Flight =>
    launch(1, [player.fallY, y + lift], abilities.riseLeftAt(0), speed, abilities);

  const earlier = solids.filter(({ bounds }) => bounds.min[2] - player.radius < startZ);
  const unknown = entrances.filter(({ maxY }) => maxY === Infinity).map(({ z }) => ({ y: Infinity, z: z[1] }));
  const anyState = [
    { y: 0, z: startZ },
    ...earlier.map(({ bounds: { max } }) => ({ y: max[1], z: max[2] + player.radius })),
    ...unknown,
  ]
    .flatMap(({ y, z }) => flown(leapFrom(y), Math.max(0, startZ - z), abilities) ?? [])
    .reduce(bestOf);
  const isEntered = entrances.some(({ z, maxY }) => z[0] < startZ || maxY === Infinity);
  const lowestFloor = solids.reduce(
    (y, solid) => Math.min(y, isUprightBox(solid) ? solid.bounds.max[1] : solid.bounds.min[1]),
    ground.length > 0 ? 0 : Infinity,
  );

  return {
    arrival: isEntered ? anyState : null,
    arrivalZ: Math.max(startZ, ...unknown.map(({ z }) => z)),
    returning: (leaving) => (isEntered || earlier.length > 0 ? bestOf(anyState, leaving) : null),
    escapes(leaving) {
      if (leaving.ceiling >= lowestFloor - 2 * player.radius) return true;
      const last = flown({ ...leaving, speed }, goalZ[1] - endZ, abilities);
      return last !== null && last.ceiling >= player.fallY;
    },
  };
}
