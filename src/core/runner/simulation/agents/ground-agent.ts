// The ground agent walks the navmesh ahead of the player and reports dead ends. It never changes the world.
import { secondsToTicks, TICK_SECONDS } from '../../../session/time';
import type { NavMesh } from '../../engine/navigation/nav-mesh';
import { findPath } from '../../engine/navigation/path';
import {
  farthestPoint,
  firstGroundBeyond,
  isDeadEnd,
  lerpPoint,
  type NavPoint,
  nearestPoint,
  planDistance,
} from '../../engine/navigation/queries';
import type { Player } from '../../engine/player/controller';
import type { AgentMoveEvent } from '../../model/events';
import type { Vec3 } from '../../model/geometry';
import type { RunnerConfig } from '../../model/settings';

/** Metres ahead of the player to which an overtaken agent warps. */
const WARP_LEAD = 100;
/** Metres. The agent cannot walk when it is farther than this from the navmesh. */
const SNAP_DISTANCE = 0.5;
/** Metres. The start may be farther off, because the navmesh stops short of edges and walls. */
const START_SNAP_DISTANCE = 3;
/** Metres. An agent short of its target that moves less than this in `stuckTime` is stuck. */
const MIN_PROGRESS = 0.1;

interface GroundAgentReports {
  /** Called once for each place that no path leads beyond. */
  deadEnd(pathEnd: Vec3): void;
  moved(cause: AgentMoveEvent['cause'], from: Vec3, to: Vec3): void;
}

interface GroundAgent {
  readonly position: Vec3;
  step(tick: number, mesh: NavMesh, player: PlayerMotion): void;
}

type PlayerMotion = Pick<Player, 'position' | 'speed'>;

/** The agent starts at its target, having reported every dead end between there and the player. */
export function launchGroundAgent(
  settings: RunnerConfig['ground'],
  firstMesh: NavMesh,
  start: PlayerMotion,
  reports: GroundAgentReports,
): GroundAgent {
  let mesh = firstMesh;
  let position = start.position;
  let path: Vec3[] = [];
  let pathEndsAtDeadEnd = false;
  /** True after a dead end, until some ground beyond it is baked. */
  let isStranded = false;
  let progress = { position, tick: 0 };
  let nextRecoveryTick = 0;

  function snapToMesh(maxDistance: number): NavPoint | null {
    const here = nearestPoint(mesh, position);
    return here && planDistance(here.position, position) <= maxDistance ? here : null;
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

  function moveTo(to: Vec3, cause?: AgentMoveEvent['cause']): void {
    if (cause) reports.moved(cause, position, to);
    position = to;
    path = [];
  }

  function leaveDeadEnd(): NavPoint | null {
    const beyond = firstGroundBeyond(mesh, position);
    isStranded = beyond === null;
    if (beyond) moveTo(beyond.position, 'dead-end');
    return beyond;
  }

  function passDeadEnd(): NavPoint | null {
    reports.deadEnd(position);
    return leaveDeadEnd();
  }

  /** Teleports to the target, reporting every dead end on the way. */
  function teleportTo(target: Vec3, from: NavPoint | null, cause?: 'warp'): void {
    for (let here = from; here; here = passDeadEnd()) {
      const { goal, isBlocked } = goalFrom(here, target);
      if (isBlocked || goal.position[2] > position[2]) moveTo(goal.position, cause);
      if (!isBlocked) return;
    }
  }

  /** Walks up to `metres` along the path, and returns the distance left over. */
  function followPath(metres: number): number {
    let left = metres;
    while (path.length > 0 && left > 0) {
      const distance = planDistance(position, path[0]);
      position = distance <= left ? (path.shift() as Vec3) : lerpPoint(position, path[0], left / distance);
      left -= distance;
    }
    return left;
  }

  /** Returns whether the agent has arrived, or has nowhere to go. */
  function walk(metres: number, target: Vec3): boolean {
    const left = followPath(metres);
    if (path.length === 0 && !pathEndsAtDeadEnd && left > 0) {
      // If the target is behind the agent, the agent waits: it has already scanned that track.
      if (target[2] <= position[2]) return true;
      const here = snapToMesh(SNAP_DISTANCE);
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
    if (hasArrived || planDistance(position, progress.position) >= MIN_PROGRESS) progress = { position, tick };
    if (tick - progress.tick < secondsToTicks(settings.stuckTime) || tick < nextRecoveryTick) return;
    const z = position[2] + settings.recoveryStep;
    const ahead = nearestPoint(mesh, [position[0], 0, z], (polygon) => polygon.isOnGround && polygon.zEnd >= z);
    if (!ahead) return;
    moveTo(ahead.position, 'recovery');
    pathEndsAtDeadEnd = false;
    nextRecoveryTick = tick + secondsToTicks(settings.cooldown);
  }

  const ahead = ({ position: [x, , z] }: PlayerMotion, metres: number): Vec3 => [x, 0, z + metres];

  teleportTo(ahead(start, settings.lookAhead), snapToMesh(START_SNAP_DISTANCE) ?? passDeadEnd());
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
        teleportTo(ahead(player, WARP_LEAD), snapToMesh(SNAP_DISTANCE) ?? firstGroundBeyond(mesh, position), 'warp');
        if (isStranded) return;
      }
      const speed = Math.max(settings.minSpeed, player.speed) + settings.extraSpeed;
      recoverIfStuck(tick, walk(speed * TICK_SECONDS, ahead(player, settings.lookAhead)));
    },
  };
}
