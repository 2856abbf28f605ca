// Finds safe ground on which to put the player down.
import { hasGroundAt, type Vec3 } from '../world/geometry';
import type { WorldGeometry } from '../world/world';
import type { PlayerSettings } from './controller';

/** Metres between the places tried. */
const SEARCH_STEP = 0.5;
/** Metres of free space kept round the body. */
const ELBOW_ROOM = 0.1;
/** Metres. The preferred lane is searched this far before any other, so a skip passes a thing instead of dodging it. */
const LANE_PATIENCE = 30;

type Body = Pick<PlayerSettings, 'radius' | 'height'>;

function isSafeFooting(world: WorldGeometry, { radius, height }: Body, x: number, z: number): boolean {
  const room = radius + ELBOW_ROOM;
  return (
    [z - radius, z, z + radius].every((along) => hasGroundAt(world.slabs, x, along)) &&
    !world
      .objectsBetween(z - room, z + room)
      .flatMap((placed) => placed.solids)
      .some(
        ({ bounds: { min, max } }) =>
          min[0] < x + room &&
          max[0] > x - room &&
          min[2] < z + room &&
          max[2] > z - room &&
          min[1] < height &&
          max[1] > 0,
      )
  );
}

/** Places across each slab at a distance, from its middle outward, and a body's radius from its edges if it is that wide. */
function lanesAt(world: WorldGeometry, { radius }: Body, z: number): number[] {
  return world.slabs
    .filter((slab) => z >= slab.z[0] && z <= slab.z[1])
    .flatMap(({ x: [left, right] }) => {
      const eachSide = Math.max(0, Math.floor(((right - left) / 2 - radius) / SEARCH_STEP));
      return Array.from({ length: 2 * eachSide + 1 }, (_, i) => (left + right) / 2 + (i - eachSide) * SEARCH_STEP);
    });
}

/** The first safe place on the way from `fromZ` to `toZ`, in either direction, as near to `laneX` as may be. */
export function findSafeGround(
  world: WorldGeometry,
  body: Body,
  laneX: number,
  fromZ: number,
  toZ: number,
): Vec3 | null {
  const steps = Math.floor(Math.abs(toZ - fromZ) / SEARCH_STEP);
  const zAt = (step: number): number => fromZ + Math.sign(toZ - fromZ) * step * SEARCH_STEP;
  for (let step = 0; step <= Math.min(steps, LANE_PATIENCE / SEARCH_STEP); step++) {
    if (isSafeFooting(world, body, laneX, zAt(step))) return [laneX, 0, zAt(step)];
  }
  for (let step = 0; step <= steps; step++) {
    const z = zAt(step);
    const lanes = [laneX, ...lanesAt(world, body, z)].sort((a, b) => Math.abs(a - laneX) - Math.abs(b - laneX));
    const x = lanes.find((lane) => isSafeFooting(world, body, lane, z));
    if (x !== undefined) return [x, 0, z];
  }
  return null;
}
