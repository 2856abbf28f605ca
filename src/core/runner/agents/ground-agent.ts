// Walks the navmesh ahead of the player, and reports each place that no path leads beyond. It never changes the world.
import { secondsToTicks, TICK_SECONDS } from '../../session/time';
import type { AgentMoveEvent } from '../events';
import type { NavMesh } from '../navigation/nav-mesh';
import { findPath } from '../navigation/path';
import {
  between,
  farthestPoint,
  firstGroundBeyond,
  isDeadEnd,
  type NavPoint,
  nearestPoint,
  planDistance,
} from '../navigation/queries';
import type { Player } from '../player/controller';
import type { RunnerConfig } from '../settings';
import type { Vec3 } from '../world/geometry';

/** Metres ahead of the player to which an overtaken agent warps. */
const WARP_LEAD = 100;
/** Metres. Farther than this from the navmesh, the agent cannot walk. */
const FOOTHOLD = 0.5;
/** Metres. The player may start this far off the navmesh, which keeps clear of edges and walls. */
const START_FOOTHOLD = 3;
/** Metres. An agent short of its target that moves less than this in `stuckTime` is stuck. */
const LEAST_PROGRESS = 0.1;

export interface GroundAgentReports {
  /** No path leads beyond this place. Called once for each. */
  deadEnd(pathEnd: Vec3): void;
  moved(cause: AgentMoveEvent['cause'], from: Vec3, to: Vec3): void;
}

export interface GroundAgent {
  readonly position: Vec3;
  step(tick: number, mesh: NavMesh, player: Walker): void;
}

type Walker = Pick<Player, 'position' | 'speed'>;

/** The agent starts at its target, having reported every dead end between there and the player. */
export function launchGroundAgent(
  settings: RunnerConfig['ground'],
  firstMesh: NavMesh,
  start: Walker,
  reports: GroundAgentReports,
): GroundAgent {
  let mesh = firstMesh;
  let position = start.position;
  let path: Vec3[] = [];
  let pathEndsAtDeadEnd = false;
  /** It has reported a dead end, and no ground beyond is baked yet. */
  let isStranded = false;
  let progress = { position, tick: 0 };
  let nextRecoveryTick = 0;

  function foothold(reach: number): NavPoint | null {
    const here = nearestPoint(mesh, position);
    return here && planDistance(here.position, position) <= reach ? here : null;
  }

  /** The walkable point nearest to the target, or the dead end that lies before it. */
  function goalFrom({ polygon: { region } }: NavPoint, target: Vec3): { goal: NavPoint; isBlocked: boolean } {
    const isBlocked = target[2] > region.zEnd && isDeadEnd(mesh, region);
    const goal = isBlocked
      ? farthestPoint(mesh, region, target[0])
      : (nearestPoint(
          mesh,
          [target[0], 0, Math.min(target[2], region.zEnd)],
          (polygon) => polygon.region === region,
        ) as NavPoint);
    return { goal, isBlocked };
  }

  function jumpTo(to: Vec3, cause?: AgentMoveEvent['cause']): void {
    if (cause) reports.moved(cause, position, to);
    position = to;
    path = [];
  }

  function leaveDeadEnd(): NavPoint | null {
    const beyond = firstGroundBeyond(mesh, position);
    isStranded = beyond === null;
    if (beyond) jumpTo(beyond.position, 'dead-end');
    return beyond;
  }

  function passDeadEnd(): NavPoint | null {
    reports.deadEnd(position);
    return leaveDeadEnd();
  }

  /** Goes to the target at once, but by way of every dead end. */
  function leapTo(target: Vec3, from: NavPoint | null, cause?: 'warp'): void {
    for (let here = from; here; here = passDeadEnd()) {
      const { goal, isBlocked } = goalFrom(here, target);
      if (isBlocked || goal.position[2] > position[2]) jumpTo(goal.position, cause);
      if (!isBlocked) return;
    }
  }

  /** Returns what is left of `metres`. */
  function followPath(metres: number): number {
    let left = metres;
    while (path.length > 0 && left > 0) {
      const distance = planDistance(position, path[0]);
      position = distance <= left ? (path.shift() as Vec3) : between(position, path[0], left / distance);
      left -= distance;
    }
    return left;
  }

  /** Returns whether the agent has arrived, or has nowhere to go. */
  function walk(metres: number, target: Vec3): boolean {
    const left = followPath(metres);
    if (path.length === 0 && !pathEndsAtDeadEnd && left > 0) {
      // It waits for a target that has fallen behind it: everything there is scanned.
      if (target[2] <= position[2]) return true;
      const here = foothold(FOOTHOLD);
      if (!here) return false;
      const { goal, isBlocked } = goalFrom(here, target);
      [path, pathEndsAtDeadEnd] = [findPath(here, goal), isBlocked];
      followPath(left);
    }
    if (path.length > 0) return false;
    if (pathEndsAtDeadEnd) passDeadEnd();
    pathEndsAtDeadEnd = false;
    return true;
  }

  function recoverIfStuck(tick: number, hasArrived: boolean): void {
    if (hasArrived || planDistance(position, progress.position) >= LEAST_PROGRESS) progress = { position, tick };
    if (tick - progress.tick < secondsToTicks(settings.stuckTime) || tick < nextRecoveryTick) return;
    const z = position[2] + settings.recoveryStep;
    const ahead = nearestPoint(mesh, [position[0], 0, z], (polygon) => polygon.isOnGround && polygon.zEnd >= z);
    if (!ahead) return;
    jumpTo(ahead.position, 'recovery');
    pathEndsAtDeadEnd = false;
    nextRecoveryTick = tick + secondsToTicks(settings.cooldown);
  }

  const ahead = ({ position: [x, , z] }: Walker, metres: number): Vec3 => [x, 0, z + metres];

  leapTo(ahead(start, settings.lookAhead), foothold(START_FOOTHOLD) ?? passDeadEnd());
  progress = { position, tick: 0 };

  return {
    get position() {
      return position;
    },
    step(tick, latestMesh, player) {
      if (latestMesh !== mesh) {
        [mesh, path, pathEndsAtDeadEnd] = [latestMesh, [], false];
        if (isStranded) leaveDeadEnd();
      }
      if (isStranded) {
        progress = { position, tick };
        return;
      }
      if (player.position[2] > position[2] && mesh.zEnd > player.position[2]) {
        pathEndsAtDeadEnd = false;
        leapTo(ahead(player, WARP_LEAD), foothold(FOOTHOLD) ?? firstGroundBeyond(mesh, position), 'warp');
        if (isStranded) return;
      }
      const speed = Math.max(settings.minSpeed, player.speed) + settings.extraSpeed;
      recoverIfStuck(tick, walk(speed * TICK_SECONDS, ahead(player, settings.lookAhead)));
    },
  };
}
