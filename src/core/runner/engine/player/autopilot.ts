// The autopilot. Among upright obstacles on the ground it keeps to a clear lane (lanes.ts). Where that is not enough,
// it searches for a route (route.ts).
import { secondsToTicks } from '../../../session/time';
import { KEY } from '../../model/events';
import { hasGroundAt } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import type { PlacedObject } from '../../model/shapes';
import type { World } from '../world';
import { isGrounded, type Player } from './controller';
import { Forecast, type Motion } from './forecast';
import { jumpLength } from './hazards';
import { createLaneDriver } from './lanes';
import { findRoute, isRouteSound, type Route } from './route';

/** How far a route is planned, in running jumps. It is planned again when less than `min` is left. */
const ROUTE_JUMPS = { full: 7, min: 4 };
/** Metres that count as one jump for a player whose own is shorter. */
const MIN_JUMP_LENGTH = 8;
/** A search that falls short is not repeated sooner than this, while its route holds. */
const RETRY_TICKS = secondsToTicks(1);
/** Metres. Feet that stand farther than this from y = 0 are on a raised floor. */
const GROUND_TOLERANCE = 0.05;
/** Metres. A jump on to a box this long lands on it. */
const MIN_DECK_LENGTH = 4;

export interface AutopilotOptions {
  /** The x of the lane that it prefers. */
  middle: number;
  /** Where the course ends. */
  finishZ(): number;
  /** Never searches for a route. */
  keepsToLanes: boolean;
}

/** Lanes know nothing of hazards, slopes, decks to land on, or beams that cut a jump short. */
function needsRoute({ object: { hazard, pitch, roll, shape, size }, bounds }: PlacedObject): boolean {
  const isDeckOrBeam = shape === 'box' && (size[2] >= MIN_DECK_LENGTH || bounds.min[1] > GROUND_TOLERANCE);
  return Boolean(hazard || pitch || roll) || shape === 'wedge' || isDeckOrBeam;
}

/** Returns the function that chooses each tick's keys. */
export function createAutopilot(
  world: World,
  start: PlayerSettings,
  { middle, finishZ, keepsToLanes }: AutopilotOptions,
): (player: Player, settings: PlayerSettings) => number {
  const chooseLane = createLaneDriver(world, start, middle);
  let route: Route = { keys: [], endZ: -Infinity };
  let ticksToRetry = 0;
  let isOnRaisedFloor = false;
  let lastZ = -Infinity;
  /** The route is being followed, and will be until the player is back on plain ground. */
  let isCommitted = false;

  /** Brings `route` up to date. */
  function plan(motion: Motion, settings: PlayerSettings, range: number, isStanding: boolean): void {
    const z = motion.position[2];
    const forecast = new Forecast(world, settings);
    const isShort = route.endZ < Math.min(z + ROUTE_JUMPS.min * range, finishZ());
    const isSound = route.keys.length === 0 || isRouteSound(forecast, motion, route.keys);
    if (isSound && (!isShort || ticksToRetry > 0)) return;
    const found = findRoute(forecast, motion, Math.min(z + ROUTE_JUMPS.full * range, finishZ()), middle);
    if (!isSound || found.endZ > route.endZ) route = found;
    // In the air, the forecast may see no way on where the physics finds one.
    ticksToRetry = route.keys.length > 0 || isStanding ? RETRY_TICKS : 2;
  }

  return (player, settings) => {
    const lane = chooseLane(player, settings);
    if (keepsToLanes) return lane.keys;
    const { position, jumping } = player;
    const [x, y, z] = position;
    const range = Math.max(MIN_JUMP_LENGTH, jumpLength(settings));
    // A player that has just been put down has no speed yet.
    if (z !== lastZ && player.speed === 0) [route, ticksToRetry] = [{ keys: [], endZ: -Infinity }, 0];
    lastZ = z;
    ticksToRetry--;
    const isStanding = isGrounded(player, world.physics, settings);
    if (isStanding && world.physics.velocity[1] > -0.1)
      isOnRaisedFloor = Math.abs(y) > GROUND_TOLERANCE || !hasGroundAt(world.slabs, x, z);
    const isPlain =
      !(settings.mustRun || settings.fatalContact || isOnRaisedFloor) &&
      !world.objectsBetween(z - settings.radius, z + ROUTE_JUMPS.min * range).some(needsRoute);
    if (isPlain && lane.clear === Infinity && (isStanding || !isCommitted)) {
      [route, isCommitted] = [{ keys: [], endZ: -Infinity }, false];
      return lane.keys;
    }
    plan({ position, velocity: world.physics.velocity, jumping }, settings, range, isStanding);
    // On plain ground, a route is worth taking only if it leads past the end of the lane.
    isCommitted = route.keys.length > 0 && (isCommitted || !isPlain || route.endZ > z + lane.clear + range / 2);
    if (isCommitted) return route.keys.shift() as number;
    route = { keys: [], endZ: -Infinity };
    return isPlain ? lane.keys : KEY.run;
  };
}
