// The autopilot on flat ground: it picks the lane that stays clear longest, steers to it, and jumps low obstacles and short pits.
import { TICK_SECONDS } from '../../../session/time';
import { KEY } from '../../model/events';
import { hasGroundAt } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import type { WorldGeometry } from '../world';
import { BRAKING_RATE, type Player } from './controller';
import { createHazardFinder, type Hazard, jumpArc } from './hazards';

const LOOK_AHEAD_SECONDS = 1.5;
const MIN_LOOK_AHEAD = 20;
/** Metres that a hurdle's top must lie below the apex of a jump. */
const JUMP_MARGIN = 0.1;
/** Metres kept from an obstacle. Steering overshoots by up to 0.12 m, and at speed Rapier deflects within 0.2 m. */
const CLEARANCE = { wide: 0.45, tight: 0.15 };
/** Taken off a lane's score, in metres: for a jump, for tight clearance, and per metre from the player or middle. */
const PENALTY = { jump: 1, tight: 0.5, fromPlayer: 0.1, fromMiddle: 0.15 };

interface Lane {
  x: number;
  /** Metres to the first thing that cannot be jumped. */
  clear: number;
  /** Where to jump for the nearest thing that can be jumped. */
  takeOffZ: number;
}

interface Jump {
  settings: PlayerSettings;
  apex: { z: number; y: number };
  length: number;
  /** How far before a hurdle of some height the jump has to begin. */
  runUp(top: number): number;
}

function measureJump(settings: PlayerSettings): Jump {
  const arc = jumpArc(settings, 0);
  const apex = arc.reduce((best, point) => (point.y > best.y ? point : best));
  return {
    settings,
    apex,
    length: arc[arc.length - 2].z,
    runUp: (top) => (arc.find((point) => point.y >= top + JUMP_MARGIN) ?? apex).z,
  };
}

export interface LaneChoice {
  keys: number;
  /** Metres to the end of the best lane; Infinity if it is clear as far as the autopilot looks. */
  clear: number;
}

/** Returns the function that chooses each tick's keys. It prefers the lane at x = `middle`. */
export function createLaneDriver(
  world: WorldGeometry,
  start: PlayerSettings,
  middle: number,
): (player: Player, settings: PlayerSettings) => LaneChoice {
  const findHazards = createHazardFinder(world, start);
  let jump = measureJump(start);

  const canJump = (hazard: Hazard): boolean => hazard.top + JUMP_MARGIN <= jump.apex.y;

  function surveyLane(x: number, z: number, horizon: number, hazards: readonly Hazard[]): Lane {
    const lane = { x, clear: horizon, takeOffZ: Infinity };
    for (const hazard of hazards) {
      if (x <= hazard.left || x >= hazard.right) continue;
      if (!canJump(hazard)) lane.clear = Math.min(lane.clear, hazard.near - z);
      else lane.takeOffZ = Math.min(lane.takeOffZ, hazard.near - jump.runUp(hazard.top));
    }
    let groundEnd = z;
    const slabs = world.slabs.filter((slab) => x > slab.x[0] && x < slab.x[1] && slab.z[1] > z);
    for (const slab of slabs.sort((a, b) => a.z[0] - b.z[0])) {
      if (groundEnd >= z + horizon || slab.z[0] - groundEnd > jump.length) break;
      if (slab.z[0] > groundEnd) lane.takeOffZ = Math.min(lane.takeOffZ, groundEnd);
      groundEnd = Math.max(groundEnd, slab.z[1]);
    }
    // The end of all ground is the finish, not a pit to avoid.
    if (world.slabs.some((slab) => slab.z[1] > groundEnd)) lane.clear = Math.min(lane.clear, groundEnd - z);
    return lane;
  }

  function chooseLane(player: Player, horizon: number, hazards: readonly Hazard[]): Lane {
    const [x, , z] = player.position;
    const alongside = hazards.filter((hazard) => hazard.near < z && (x <= hazard.left || x >= hazard.right));
    const canReach = (laneX: number): boolean =>
      !alongside.some((hazard) => hazard.left < Math.max(x, laneX) && hazard.right > Math.min(x, laneX));
    /** Scores a lane by the worst of its left edge, centre and right edge. */
    const rate = (laneX: number, clearance: number): Lane & { score: number } => {
      const [left, right] = [-clearance, clearance].map((side) => surveyLane(laneX + 0.9 * side, z, horizon, hazards));
      const center = surveyLane(laneX, z, horizon, hazards);
      const clear = Math.min(left.clear, center.clear, right.clear);
      const takeOffZ = Math.min(left.takeOffZ, center.takeOffZ, right.takeOffZ);
      const penalty =
        (takeOffZ < Infinity ? PENALTY.jump : 0) +
        (clearance < CLEARANCE.wide ? PENALTY.tight : 0) +
        PENALTY.fromPlayer * Math.abs(laneX - x) +
        PENALTY.fromMiddle * Math.abs(laneX - middle);
      return { x: laneX, clear, takeOffZ, score: clear - penalty };
    };

    const central = rate(middle, CLEARANCE.wide);
    if (central.clear >= horizon && central.takeOffZ === Infinity && canReach(middle)) return central;
    const lanes = [CLEARANCE.wide, CLEARANCE.tight].flatMap((clearance) =>
      [
        middle,
        ...hazards.flatMap(({ left, right }) => [left - clearance, right + clearance]),
        ...world.slabs.flatMap(({ x: [left, right] }) => [left + clearance, (left + right) / 2, right - clearance]),
      ]
        .filter(canReach)
        .map((laneX) => rate(laneX, clearance)),
    );
    return lanes.reduce((best, lane) => (lane.score > best.score ? lane : best), rate(x, 0));
  }

  return (player, settings) => {
    if (settings !== jump.settings) jump = measureJump(settings);
    const [x, , z] = player.position;
    const horizon = Math.max(MIN_LOOK_AHEAD, settings.runSpeed * LOOK_AHEAD_SECONDS);
    const hazards = findHazards(z, z + horizon);
    const [stride, sidestep] = [settings.runSpeed * TICK_SECONDS, settings.sideSpeed * TICK_SECONDS];
    const isClearAhead = hazards.length === 0 && world.slabs.length === 1 && Math.abs(middle - x) <= sidestep / 2;
    if (isClearAhead) return { keys: KEY.run, clear: Infinity };
    const lane = chooseLane(player, horizon, hazards);
    const offset = lane.x - x;
    const steer = sidestep > 0 && Math.abs(offset) > sidestep / 2 ? Math.sign(offset) : 0;
    const nextX = x + steer * sidestep;
    const isSafeStep = !player.grounded || hasGroundAt(world.slabs, nextX, z);

    const ahead = surveyLane(isSafeStep ? nextX : x, z, horizon, hazards);
    const brakingDistance = settings.runSpeed / BRAKING_RATE + 2 * stride;
    const isSteering = steer !== 0 && isSafeStep;
    const mustBrake = isSteering && ahead.clear < brakingDistance;
    const keys =
      (mustBrake ? 0 : KEY.run) |
      (isSteering ? (steer > 0 ? KEY.right : KEY.left) : 0) |
      (player.grounded && !mustBrake && z + stride >= ahead.takeOffZ ? KEY.jump : 0);
    return { keys, clear: lane.clear < horizon ? lane.clear : Infinity };
  };
}
