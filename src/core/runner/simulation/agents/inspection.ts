// Scans each segment that an agent enters, and logs a blockage record for each one that is blocked.
import { roundToMilli, tolerantCeil, tolerantFloor } from '../../../math/portable';
import { microsSince, ticksToSeconds } from '../../../session/time';
import type { Player } from '../../engine/player/controller';
import type { World } from '../../engine/world';
import type { RunnerContext } from '../../model/content';
import type { Agent, BlockageEvent, PaperDetector } from '../../model/events';
import { centerOf, roundPoint, sizeOf, type Vec3 } from '../../model/geometry';
import type { Solid } from '../../model/shapes';
import type { Terrain } from '../terrain';
import { createScanner } from './scanner';

/** m/s. A player slower than this is standing still, and has no warning time. */
const MIN_SPEED = 0.1;
/** Metres beyond the player's radius within which a solid counts as a culprit of a dead end. */
const CULPRIT_DISTANCE = 1;

type Detection = Pick<BlockageEvent, 'agent' | 'detectors' | 'segment' | 'firstFailingRow' | 'pathEnd' | 'cost'> & {
  culprits: Solid[];
};

/** A blockage that the aerial agent found, for its removal policy to act on. */
export interface RemovalRequest {
  blockage: number;
  policy: 'all-culprits' | 'minimal';
  /** The ids of its culprits. */
  objects: string[];
}

export interface Inspection {
  /** The start of the first segment that some enabled agent has yet to scan. */
  readonly unscannedFrom: number;
  /** Time spent scanning so far. */
  readonly scanMs: number;
  /** Scans every segment up to `z` that this agent has not yet scanned. */
  scanThrough(agent: Agent, z: number): void;
  /** Records that no path on the navmesh leads beyond a place. */
  reportDeadEnd(pathEnd: Vec3): void;
  /** Returns the requests made since the last call. */
  takeRemovalRequests(): RemovalRequest[];
}

export function createInspection(context: RunnerContext, world: World, terrain: Terrain, player: Player): Inspection {
  const { config } = context.header;
  const { strategy, ...scannerSettings } = config.scanner;
  const { segmentLength } = scannerSettings;
  const [firstSegment, segmentsEnd] = terrain.source.z.map((z, end) =>
    (end ? tolerantCeil : tolerantFloor)(z / segmentLength),
  );
  const scannerFor = (agent: Agent): { scan: ReturnType<typeof createScanner>; nextSegment: number } => ({
    scan: createScanner(world, config.scanner, config[agent].rayHeight),
    nextSegment: config[agent].enabled ? firstSegment : Infinity,
  });
  const scanners = { aerial: scannerFor('aerial'), ground: scannerFor('ground') };
  let removalRequests: RemovalRequest[] = [];
  let lastId = 0;

  function logBlockage({ culprits, ...detection }: Detection): void {
    const segmentStart = detection.segment * segmentLength;
    const tile = terrain.tileAt(culprits[0]?.object.position[2] ?? detection.pathEnd?.[2] ?? segmentStart);
    const policy = detection.agent === 'aerial' ? context.config.aerial.removal : 'none';
    const metresLeft = Math.max(0, segmentStart - player.position[2]);
    context.emit({
      type: 'blockage',
      id: ++lastId,
      ...detection,
      seconds: ticksToSeconds(context.tick),
      playerPosition: roundPoint(player.position),
      playerSpeed: roundToMilli(player.speed),
      warningSeconds: player.speed < MIN_SPEED ? null : roundToMilli(metresLeft / player.speed),
      tile: tile.index,
      theme: tile.theme,
      farthestTile: terrain.farthestTile.index,
      spawner: tile.spawner,
      segmentStart: roundToMilli(segmentStart),
      scanner: { ...scannerSettings, rayHeight: config[detection.agent].rayHeight },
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
      removalRequests.push({ blockage: lastId, policy, objects: culprits.map(({ object }) => object.id) });
  }

  function scanSegment(agent: Agent, segment: number): void {
    const startMs = context.clock.now();
    const { firstFailingRow, boxTouched, hits, culprits, cost } = scanners[agent].scan(segment);
    const micros = microsSince(context.clock, startMs);
    inspection.scanMs += micros / 1000;
    const detectors: PaperDetector[] = [];
    if (firstFailingRow !== null) detectors.push(`${agent}-rays`);
    if (boxTouched) detectors.push(`${agent}-overlap`);
    context.emit({ type: 'scan', agent, segment, detectors, firstFailingRow, hits, cost, timing: { micros } });
    if (detectors.length === 0) return;
    const { rays, exhaustiveRays } = cost;
    logBlockage({
      agent,
      detectors,
      segment,
      firstFailingRow,
      pathEnd: null,
      culprits,
      cost: { rays, exhaustiveRays },
    });
  }

  const inspection = {
    scanMs: 0,
    get unscannedFrom(): number {
      return Math.min(scanners.aerial.nextSegment, scanners.ground.nextSegment) * segmentLength;
    },
    scanThrough(agent: Agent, z: number): void {
      const state = scanners[agent];
      const entered = Math.min(Math.floor(z / segmentLength) + 1, segmentsEnd);
      // A segment that reaches past the generated track waits for its tiles.
      const generated = terrain.isComplete ? Infinity : Math.floor(terrain.zEnd / segmentLength);
      while (state.nextSegment < Math.min(entered, generated)) scanSegment(agent, state.nextSegment++);
    },
    reportDeadEnd(pathEnd: Vec3): void {
      const [, y, z] = pathEnd;
      const reach = config.player.radius + CULPRIT_DISTANCE;
      const culprits = world
        .objectsBetween(z - reach, z + reach)
        .flatMap((placed) => placed.solids)
        .filter(
          ({ bounds: { min, max } }) => min[2] <= z + reach && max[2] >= z - reach && min[1] < y + config.player.height,
        );
      logBlockage({
        agent: 'ground',
        detectors: ['ground-navmesh'],
        segment: Math.floor(z / segmentLength),
        firstFailingRow: null,
        pathEnd: roundPoint(pathEnd),
        culprits,
        cost: { rays: 0, exhaustiveRays: 0 },
      });
    },
    takeRemovalRequests(): RemovalRequest[] {
      const taken = removalRequests;
      removalRequests = [];
      return taken;
    },
  };
  return inspection;
}
