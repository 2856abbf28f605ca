// Steps both agents: each moves and scans, then the aerial agent removes obstacles.

import type { Player } from '../../engine/player/controller';
import type { World } from '../../engine/world';
import type { RunnerContext } from '../../model/content';
import { roundPoint, type Vec3 } from '../../model/geometry';
import type { Navigation } from '../navigation';
import type { Terrain } from '../terrain';
import { flyAerialAgent, launchAerialAgent } from './aerial-agent';
import { launchGroundAgent } from './ground-agent';
import { createInspection, type Inspection } from './inspection';
import { createRemover } from './removal';

export interface Agents {
  readonly inspection: Inspection;
  /** Null for an agent that is switched off. */
  readonly aerialPosition: Vec3 | null;
  readonly groundPosition: Vec3 | null;
  waiting(): Promise<void> | null;
  /** On a course's last tick the agents scan the rest of it, so that no segment is missed. */
  step(isLastTick: boolean): void;
}

interface AgentParts {
  world: World;
  terrain: Terrain;
  player: Player;
  /** Null if the ground agent is off; nothing else uses the navmesh. */
  navigation: Navigation | null;
}

/** Both agents start at their targets, and scan the track behind them. */
export function launchAgents(context: RunnerContext, { world, terrain, player, navigation }: AgentParts): Agents {
  const { config } = context.header;
  const inspection = createInspection(context, world, terrain, player);
  const remover = createRemover(context, world, terrain);
  const aerial = config.aerial.enabled ? launchAerialAgent(player, config.aerial, terrain.agentLimit) : null;
  const ground =
    navigation &&
    launchGroundAgent(config.ground, navigation.mesh, player, {
      deadEnd(pathEnd) {
        inspection.scanThrough('ground', pathEnd[2]);
        inspection.reportDeadEnd(pathEnd);
      },
      moved: (cause, from, to) =>
        context.emit({ type: 'agent-move', cause, from: roundPoint(from), to: roundPoint(to) }),
    });

  function scanAndRemove(isLastTick: boolean): void {
    if (ground) inspection.scanThrough('ground', isLastTick ? terrain.zEnd : ground.position[2]);
    if (aerial) inspection.scanThrough('aerial', isLastTick ? terrain.zEnd : aerial.position[2]);
    if (remover.update(inspection.takeRemovalRequests())) navigation?.requestBake('removal');
  }

  scanAndRemove(false);

  return {
    inspection,
    waiting: remover.waiting,
    aerialPosition: aerial?.position ?? null,
    get groundPosition() {
      return ground?.position ?? null;
    },
    step(isLastTick) {
      if (navigation) ground?.step(context.tick, navigation.mesh, player);
      if (aerial) flyAerialAgent(aerial, player, config.aerial, terrain.agentLimit);
      scanAndRemove(isLastTick);
    },
  };
}
