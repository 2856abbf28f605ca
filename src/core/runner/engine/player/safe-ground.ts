// Finds safe ground for the player to start or respawn on.
import { hasGroundAt, type Vec3 } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import type { WorldGeometry } from '../world';

/** Metres between the places tried. */
const SEARCH_STEP = 0.5;
/** Metres of free space kept around the body. */
const BODY_MARGIN = 0.1;
/** Metres. The preferred lane is searched this far first, so that a skip lands beyond an obstacle, not beside it. */
const PREFERRED_LANE_LENGTH = 30;

type Body = Pick<PlayerSettings, 'radius' | 'height'>;

function isSafe(world: WorldGeometry, { radius, height }: Body, x: number, z: number): boolean {
  const room = radius + BODY_MARGIN;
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

/** The x positions to try at `z`: even steps from each slab's middle, keeping a body's radius from its edges. */
function lanesAt(world: WorldGeometry, { radius }: Body, z: number): number[] {
  return world.slabs
    .filter((slab) => z >= slab.z[0] && z <= slab.z[1])
    .flatMap(({ x: [left, right] }) => {
      const eachSide = Math.max(0, Math.floor(((right - left) / 2 - radius) / SEARCH_STEP));
      return Array.from({ length: 2 * eachSide + 1 }, (_, i) => (left + right) / 2 + (i - eachSide) * SEARCH_STEP);
    });
}

/** The first safe place from `fromZ` toward `toZ`, in either direction, as near to `laneX` as possible. */
export function findSafeGround(
  world: WorldGeometry,
  body: Body,
  laneX: number,
  fromZ: number,
  toZ: number,
): Vec3 | null {
  const steps = Math.floor(Math.abs(toZ - fromZ) / SEARCH_STEP);
  const zAt = (step: number): number => fromZ + Math.sign(toZ - fromZ) * step * SEARCH_STEP;
  for (let step = 0; step <= Math.min(steps, PREFERRED_LANE_LENGTH / SEARCH_STEP); step++) {
    if (isSafe(world, body, laneX, zAt(step))) return [laneX, 0, zAt(step)];
  }
  for (let step = 0; step <= steps; step++) {
    const z = zAt(step);
    const lanes = [laneX, ...lanesAt(world, body, z)].sort((a, b) => Math.abs(a - laneX) - Math.abs(b - laneX));
    const x = lanes.find((lane) => isSafe(world, body, lane, z));
    if (x !== undefined) return [x, 0, z];
  }
  return null;
}
