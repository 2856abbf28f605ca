// One question, laid out for one scope near z = 0, so that a stretch gets the same answer however far out it lies.
import { roundToMilli } from '../../math/portable';
import type { GroundRect, Interval, WorldObject } from '../model/geometry';
import type { PlayerSettings } from '../model/settings';
import { placeObject, type ShapeLibrary, type Solid } from '../model/shapes';
import { centerRange, type Question, type Scope } from './verdict';

export interface Arena {
  /** Add it to a local z to get the true one. */
  zOffset: number;
  player: PlayerSettings;
  /** Where the body's centre must stay. */
  xRange: Interval;
  /** Where the body's centre is while the whole body is over the free ground before the stretch, and after it. */
  startZ: Interval;
  goalZ: Interval;
  ground: GroundRect[];
  objects: WorldObject[];
  shapes: ShapeLibrary;
  /** Those that a body within `xRange` could touch. */
  solids: Solid[];
}

/** Whether a body whose centre stays in `xRange` could touch a solid. */
export function isWithinReach({ bounds }: Solid, [left, right]: Interval, radius: number): boolean {
  return bounds.max[0] > left - radius && bounds.min[0] < right + radius;
}

export function arenaFor(question: Question, scope: Scope): Arena {
  const { stretch, player, shapes } = question;
  const zOffset = Math.floor(stretch.zStart);
  // To a micrometre, which is far above a double's rounding at any distance.
  const local = (z: number): number => Math.round((z - zOffset) * 1e6) / 1e6;
  const inset = (from: number, to: number): Interval => [
    roundToMilli(local(from) + player.radius),
    roundToMilli(local(to) - player.radius),
  ];
  const objects = stretch.objects.map(
    ({ position: [x, y, z], ...object }): WorldObject => ({ ...object, position: [x, y, local(z)] }),
  );
  const xRange = centerRange(question, scope);
  return {
    zOffset,
    player,
    xRange,
    startZ: inset(stretch.zStart - stretch.runUp, stretch.zStart),
    goalZ: inset(stretch.zEnd, stretch.zEnd + stretch.runOut),
    ground: stretch.ground.map(({ x, z }) => ({ x, z: [local(z[0]), local(z[1])] })),
    objects,
    shapes,
    solids: objects
      .flatMap((object) => placeObject(object, shapes).solids)
      .filter((solid) => isWithinReach(solid, xRange, player.radius)),
  };
}
