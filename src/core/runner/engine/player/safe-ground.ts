// Finds a safe place for the player to start or respawn: on the ground, or on a raised floor.
import { hasGroundAt, type Interval, type Vec3 } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import type { Solid } from '../../model/shapes';
import { samplesOf, standingPlaces } from '../../model/standing';
import type { WorldGeometry } from '../world';

/** Metres between the places tried. */
const SEARCH_STEP = 0.5;
/** Metres of free space kept around the body. */
const BODY_MARGIN = 0.1;
/** Metres. The preferred lane is searched this far first, so that a skip lands beyond an obstacle, not beside it. */
const PREFERRED_LANE_LENGTH = 30;
/** Metres for which a raised floor must go on. Above ground it must be longer, or the top of any prop would do. */
const MIN_FLOOR_LENGTH = { overGap: 0.5, overGround: 6 };
/** Metres by which one floor may rise or fall between two places tried. */
const MAX_FLOOR_STEP = 0.3;
/** Metres. Feet this close to y = 0 are at ground level. */
const GROUND_TOLERANCE = 0.01;

export interface SafeGroundSearch {
  body: Pick<PlayerSettings, 'radius' | 'height' | 'fallY'>;
  /** The track's edges. */
  x: Interval;
  laneX: number;
  /** The search may run in either direction. */
  fromZ: number;
  toZ: number;
  /** Of floors above one another, the one nearest to this height is taken. */
  nearY?: number;
  /** Metres of free floor needed straight ahead. */
  runUp?: number;
  /** Takes the first place in any lane, without searching the preferred one first. */
  isAnyLane?: boolean;
}

function isOnFreeGround(world: WorldGeometry, { body, runUp = 0 }: SafeGroundSearch, x: number, z: number): boolean {
  const { radius, height } = body;
  const room = radius + BODY_MARGIN;
  const ahead = runUp > 0 ? samplesOf([z + radius, z + runUp], SEARCH_STEP) : [];
  const isInTheWay = ({ object, bounds: { min, max } }: Solid): boolean =>
    min[0] < x + room &&
    max[0] > x - room &&
    min[2] < z + room + runUp &&
    max[2] > z - room &&
    min[1] < height &&
    max[1] > (object.hazard ? -GROUND_TOLERANCE : 0);
  return (
    [z - radius, z, z + radius, ...ahead].every((along) => hasGroundAt(world.slabs, x, along)) &&
    !world.objectsBetween(z - room, z + room + runUp).some(({ solids }) => solids.some(isInTheWay))
  );
}

/** The x positions to try at `z`: even steps from each slab's middle, keeping a body's radius from its edges. */
function lanesAt(world: WorldGeometry, radius: number, z: number): number[] {
  return world.slabs
    .filter((slab) => z >= slab.z[0] && z <= slab.z[1])
    .flatMap(({ x: [left, right] }) => {
      const eachSide = Math.max(0, Math.floor(((right - left) / 2 - radius) / SEARCH_STEP));
      return Array.from({ length: 2 * eachSide + 1 }, (_, i) => (left + right) / 2 + (i - eachSide) * SEARCH_STEP);
    });
}

/** Where the body can stand at `z` in these lanes, judged by the obstacles' exact shapes. */
function exactPlaces(world: WorldGeometry, search: SafeGroundSearch, xs: number[], z: number): Vec3[] {
  const { body, nearY = 0, runUp = 0 } = search;
  const room = body.radius + BODY_MARGIN;
  const solidsTo = (end: number): Solid[] => world.objectsBetween(z - room, end + room).flatMap(({ solids }) => solids);
  if (solidsTo(z).length === 0) return [];
  const wide = { radius: room, height: Math.max(body.height, 2 * room) };

  function goesOn([x, y]: Vec3): boolean {
    const isProp = hasGroundAt(world.slabs, x, z) && nearY <= GROUND_TOLERANCE;
    const length = Math.max(runUp, isProp ? MIN_FLOOR_LENGTH.overGround : MIN_FLOOR_LENGTH.overGap);
    const solids = solidsTo(z + length);
    const zs = Array.from({ length: Math.ceil(length / SEARCH_STEP) + 1 }, (_, i) => z + i * SEARCH_STEP);
    // A body that is all but a point finds the floor under its centre, as the ground ray does.
    const bodies = [wide, { radius: GROUND_TOLERANCE, height: body.height }];
    return bodies.every((probe) => {
      let floorY: number | undefined = y;
      return standingPlaces(world.slabs, solids, probe, { xs: [x], zs }).every((places) => {
        floorY = places.find((place) => Math.abs(place[1] - (floorY as number)) <= MAX_FLOOR_STEP)?.[1];
        return floorY !== undefined;
      });
    });
  }

  const [places] = standingPlaces(world.slabs, solidsTo(z), wide, { xs, zs: [z] });
  return places.filter((place) => place[1] > body.fallY && goesOn(place));
}

/** The first safe place from `fromZ` toward `toZ`, as near to `laneX` as possible. */
export function findSafeGround(world: WorldGeometry, search: SafeGroundSearch): Vec3 | null {
  const { body, laneX, fromZ, toZ, nearY = 0 } = search;
  const steps = Math.floor(Math.abs(toZ - fromZ) / SEARCH_STEP);
  const zAt = (step: number): number => fromZ + Math.sign(toZ - fromZ) * step * SEARCH_STEP;
  const onGround = (xs: number[], z: number): Vec3[] =>
    xs.filter((x) => isOnFreeGround(world, search, x, z)).map((x) => [x, 0, z]);
  const nearest = (places: Vec3[]): Vec3 | undefined =>
    places.sort(
      (a, b) => Math.abs(a[0] - laneX) - Math.abs(b[0] - laneX) || Math.abs(a[1] - nearY) - Math.abs(b[1] - nearY),
    )[0];
  const isRaised = ([x, y, z]: Vec3): boolean => y !== 0 || !hasGroundAt(world.slabs, x, z);

  for (let step = 0; !search.isAnyLane && step <= Math.min(steps, PREFERRED_LANE_LENGTH / SEARCH_STEP); step++) {
    const z = zAt(step);
    const place = nearest([...onGround([laneX], z), ...exactPlaces(world, search, [laneX], z).filter(isRaised)]);
    if (place) return place;
  }
  const allLanes = [laneX, ...samplesOf(search.x, SEARCH_STEP)].sort((a, b) => a - b);
  for (let step = 0; step <= steps; step++) {
    const z = zAt(step);
    const place =
      nearest(onGround([laneX, ...lanesAt(world, body.radius, z)], z)) ??
      nearest(exactPlaces(world, search, allLanes, z));
    if (place) return place;
  }
  return null;
}
