// Turns the agents' progress into scans, and their findings into blockage records.
import { roundToMilli, tolerantCeil, tolerantFloor } from '../../math/portable';
import { microsSince, ticksToSeconds } from '../../session/time';
import type { RunnerContext } from '../content';
import type { Agent, BlockageEvent, Detector } from '../events';
import type { Player } from '../player/controller';
import { centerOf, roundPoint, sizeOf, type Vec3 } from '../world/geometry';
import type { Solid } from '../world/shapes';
import type { Terrain } from '../world/terrain';
import type { World } from '../world/world';
import { createScanner } from './scanner';

/** m/s. A player slower than this is standing still, and has no warning time. */
const LEAST_SPEED = 0.1;
/** Metres beyond the body's radius within which a solid is blamed for the end of a path. */
const BLAME_REACH = 1;

type Finding = Pick<BlockageEvent, 'agent' | 'detectors' | 'segment' | 'firstFailingRow' | 'pathEnd' | 'cost'> & {
  culprits: Solid[];
};

/** A record of the aerial agent's, on which a removal policy is to act. */
export interface Condemnation {
  blockage: number;
  policy: 'all-culprits' | 'minimal';
  /** Its culprits. */
  objects: string[];
}

export interface Inspection {
  /** The start of the first segment that some enabled agent has yet to scan. */
  readonly unscannedFrom: number;
  /** Time spent scanning so far. */
  readonly scanMs: number;
  /** Scans each segment that the agent has entered on its way to `z`, once, and none that it has not. */
  scanThrough(agent: Agent, z: number): void;
  /** Records that no path on the navmesh leads beyond a place. */
  reportDeadEnd(pathEnd: Vec3): void;
  /** Those made since the last call. */
  takeCondemnations(): Condemnation[];
}

export function createInspection(context: RunnerContext, world: World, terrain: Terrain, player: Player): Inspection {
  const { config } = context.header;
  const { strategy, ...scannerSettings } = config.scanner;
  const { segmentLength } = scannerSettings;
  const [firstSegment, segmentsEnd] = terrain.source.z.map((z, end) =>
    (end ? tolerantCeil : tolerantFloor)(z / segmentLength),
  );
  const patrol = (agent: Agent): { scan: ReturnType<typeof createScanner>; nextSegment: number } => ({
    scan: createScanner(world, config.scanner, config[agent].rayHeight),
    nextSegment: config[agent].enabled ? firstSegment : Infinity,
  });
  const patrols = { aerial: patrol('aerial'), ground: patrol('ground') };
  let condemnations: Condemnation[] = [];
  let lastId = 0;

  function file({ culprits, ...finding }: Finding): void {
    const segmentStart = finding.segment * segmentLength;
    const tile = terrain.tileAt(culprits[0]?.object.position[2] ?? finding.pathEnd?.[2] ?? segmentStart);
    const policy = finding.agent === 'aerial' ? context.config.aerial.removal : 'none';
    const metresLeft = Math.max(0, segmentStart - player.position[2]);
    context.emit({
      type: 'blockage',
      id: ++lastId,
      ...finding,
      seconds: ticksToSeconds(context.tick),
      playerPosition: roundPoint(player.position),
      playerSpeed: roundToMilli(player.speed),
      warningSeconds: player.speed < LEAST_SPEED ? null : roundToMilli(metresLeft / player.speed),
      tile: tile.index,
      theme: tile.theme,
      farthestTile: terrain.farthestTile.index,
      spawner: tile.spawner,
      segmentStart: roundToMilli(segmentStart),
      scanner: { ...scannerSettings, rayHeight: config[finding.agent].rayHeight },
      culprits: culprits.map(({ object, part, bounds }) => ({
        object: object.id,
        prefab: object.name,
        part: part.name,
        center: roundPoint(centerOf(bounds)),
        size: roundPoint(sizeOf(bounds)),
        layer: 'Obstacles',
        removed: policy === 'all-culprits',
      })),
      timing: { wallClock: context.clock.wallClock() },
    });
    if (policy !== 'none')
      condemnations.push({ blockage: lastId, policy, objects: culprits.map(({ object }) => object.id) });
  }

  function scanSegment(agent: Agent, segment: number): void {
    const startMs = context.clock.now();
    const { firstFailingRow, boxTouched, hits, culprits, cost } = patrols[agent].scan(segment);
    const micros = microsSince(context.clock, startMs);
    inspection.scanMs += micros / 1000;
    const detectors: Detector[] = [];
    if (firstFailingRow !== null) detectors.push(`${agent}-rays`);
    if (boxTouched) detectors.push(`${agent}-overlap`);
    context.emit({ type: 'scan', agent, segment, detectors, firstFailingRow, hits, cost, timing: { micros } });
    if (detectors.length === 0) return;
    const { rays, exhaustiveRays } = cost;
    file({ agent, detectors, segment, firstFailingRow, pathEnd: null, culprits, cost: { rays, exhaustiveRays } });
  }

  const inspection = {
    scanMs: 0,
    get unscannedFrom(): number {
      return Math.min(patrols.aerial.nextSegment, patrols.ground.nextSegment) * segmentLength;
    },
    scanThrough(agent: Agent, z: number): void {
      const state = patrols[agent];
      const entered = Math.min(Math.floor(z / segmentLength) + 1, segmentsEnd);
      // A segment that reaches past the generated track waits for its tiles.
      const generated = terrain.isComplete ? Infinity : Math.floor(terrain.zEnd / segmentLength);
      while (state.nextSegment < Math.min(entered, generated)) scanSegment(agent, state.nextSegment++);
    },
    reportDeadEnd(pathEnd: Vec3): void {
      const [, y, z] = pathEnd;
      const reach = config.player.radius + BLAME_REACH;
      const culprits = world
        .objectsBetween(z - reach, z + reach)
        .flatMap((placed) => placed.solids)
        .filter(
          ({ bounds: { min, max } }) => min[2] <= z + reach && max[2] >= z - reach && min[1] < y + config.player.height,
        );
      file({
        agent: 'ground',
        detectors: ['ground-navmesh'],
        segment: Math.floor(z / segmentLength),
        firstFailingRow: null,
        pathEnd: roundPoint(pathEnd),
        culprits,
        cost: { rays: 0, exhaustiveRays: 0 },
      });
    },
    takeCondemnations(): Condemnation[] {
      const taken = condemnations;
      condemnations = [];
      return taken;
    },
  };
  return inspection;
}
