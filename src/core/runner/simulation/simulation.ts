// One tick of the runner: input, player, terrain, physics, finished bakes, agents and scans, removals, scenery.

import type { LogEvent } from '../../session/events';
import type { Simulation } from '../../session/scenario';
import type { NavMesh } from '../engine/navigation/nav-mesh';
import { createAutopilot } from '../engine/player/autopilot';
import { movePlayer, pressKeys } from '../engine/player/controller';
import { createWorld, type World } from '../engine/world';
import { tileSourceFor } from '../generators/sources';
import { type RunnerContext, usesSpawner } from '../model/content';
import { KEY, type RunnerEvent, type RunnerPose } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { buildShapeLibrary } from '../model/shapes';
import { launchAgents } from './agents/agents';
import { startNavigation } from './navigation';
import { createReferee } from './referee';
import { createTerrain, type Terrain, type TrackProgress } from './terrain';
import { startTracksideScenery } from './trackside';

export interface RunnerSimulation extends Simulation {
  readonly pose: RunnerPose;
  /** The navmesh, for drawing. The list is the same until a bake replaces it. */
  navPolygons(): readonly (readonly Vec3[])[];
}

/** Where the pose puts an agent that is switched off. */
const NOWHERE: Vec3 = [0, 0, 0];

async function populate(context: RunnerContext, world: World, terrain: Terrain): Promise<RunnerSimulation> {
  const { config } = context.header;
  const { physics } = world;
  const reach = Math.max(config.navigation.ahead, config.aerial.offset, config.ground.lookAhead);
  await terrain.fillTo(terrain.source.z[0] + reach);
  const referee = createReferee(context, world, terrain);
  const { player } = referee;
  physics.keepOriginNear(player.position[2]);
  physics.refreshQueries();
  const navigation = config.ground.enabled ? await startNavigation(context, world, terrain, player.position[2]) : null;
  const agents = launchAgents(context, { world, terrain, player, navigation });
  const autopilot = createAutopilot(world, config.player, {
    middle: config.scanner.centerX,
    finishZ: () => Math.min(referee.finishZ, terrain.zEnd - config.player.radius),
    // The spawner's sessions repeat the paper's, whose track is flat and whose player may stop and bump.
    keepsToLanes: usesSpawner(context.header) && !config.player.mustRun && !config.player.fatalContact,
  });
  const trackside = startTracksideScenery(context, terrain, player.position[2]);
  let heldKeys = 0;
  let pressedKeys = 0;
  let drawnMesh: { mesh?: NavMesh; polygons: Vec3[][] } = { polygons: [] };

  function front(): TrackProgress {
    return {
      playerZ: player.position[2],
      playerSpeed: player.speed,
      unscannedFrom: agents.inspection.unscannedFrom,
      needsGround: referee.needsGround,
    };
  }

  function driverKeys(): number {
    const { driver } = context.config.player;
    if (driver === 'autopilot') return autopilot(player, context.config.player);
    return driver === 'straight' ? KEY.run : heldKeys;
  }

  function step(inputs: readonly LogEvent[]): void {
    // Taken before the inputs, so that it is what `waiting` saw.
    const frontBefore = front();
    for (const input of inputs as RunnerEvent[]) {
      if (input.type === 'keys') heldKeys = input.keys;
      if (input.type === 'skip') referee.requestSkip();
    }
    pressedKeys = driverKeys() | (config.player.mustRun ? KEY.run : 0);
    pressKeys(player, physics, pressedKeys, context.config.player);
    if (terrain.update(frontBefore)) navigation?.requestBake('tile');
    if (physics.keepOriginNear(player.position[2])) context.emit({ type: 'origin', z: physics.originZ });
    referee.logContacts(movePlayer(player, physics), frontBefore.playerSpeed);
    referee.judge();
    navigation?.update(player.position[2]);
    agents.step(referee.endReason === 'course-end');
    trackside?.step(player.position[2]);
  }

  return {
    get pose() {
      const [playerX, playerY, playerZ] = player.position;
      const [aerialX, aerialY, aerialZ] = agents.aerialPosition ?? NOWHERE;
      const [groundX, groundY, groundZ] = agents.groundPosition ?? NOWHERE;
      const [speed, keys, grounded] = [player.speed, pressedKeys, Number(player.grounded)];
      return { playerX, playerY, playerZ, speed, keys, grounded, aerialX, aerialY, aerialZ, groundX, groundY, groundZ };
    },
    get distance() {
      return referee.distance;
    },
    get endReason() {
      return referee.endReason;
    },
    get work() {
      return { scans: agents.inspection.scanMs, scenery: trackside?.workMs ?? 0 };
    },
    waiting: () => terrain.waiting(front()) ?? navigation?.waiting() ?? agents.waiting(),
    step,
    navPolygons() {
      if (navigation && navigation.mesh !== drawnMesh.mesh) {
        drawnMesh = { mesh: navigation.mesh, polygons: navigation.mesh.chunks.flat().map(({ vertices }) => vertices) };
      }
      return drawnMesh.polygons;
    },
    dispose: world.dispose,
  };
}

export async function startRunner(context: RunnerContext): Promise<RunnerSimulation> {
  const { header } = context;
  const shapes = buildShapeLibrary(header.content.catalogue);
  const source = tileSourceFor(header, shapes, context.callGenerator);
  const world = await createWorld(header.config.player, shapes, source.z[0]);
  try {
    return await populate(context, world, createTerrain(context, source, world));
  } catch (error) {
    world.dispose();
    throw error;
  }
}
