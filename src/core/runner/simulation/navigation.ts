// Keeps a navmesh baked around the player. One bake runs at a time, and takes effect after a fixed number of ticks.
import { roundToMilli } from '../../math/portable';
import { type Pending, pending } from '../../session/jobs';
import { TICKS_PER_SECOND } from '../../session/time';
import {
  type BakedPolygon,
  type BakeResult,
  chunkAt,
  chunkBorder,
  chunkContent,
  chunkStart,
  navGrid,
} from '../engine/navigation/chunks';
import { assembleNavMesh, type NavMesh } from '../engine/navigation/nav-mesh';
import type { WorldGeometry } from '../engine/world';
import type { RunnerContext } from '../model/content';
import type { BakeEvent } from '../model/events';
import { BAKE_JOB } from './jobs';
import type { Terrain } from './terrain';

type Reason = BakeEvent['reasons'][number];

/** Metres that the player may move from the last bake before the once-a-second check asks for another. */
const REBAKE_DISTANCE = 50;

export interface Navigation {
  /** Immutable: each bake replaces it. */
  readonly mesh: NavMesh;
  /** Requests made before the next bake starts merge into it. */
  requestBake(reason: Reason): void;
  waiting(): Promise<void> | null;
  /** Applies the running bake if it is due, and starts another if one was requested. */
  update(playerZ: number): void;
}

interface Bake {
  startedTick: number;
  reasons: Reason[];
  playerZ: number;
  firstChunk: number;
  groundEnd: number;
  /** The cache keys of all the window's chunks, and of those that this bake voxelises. */
  keys: string[];
  bakedKeys: string[];
  result: Pending<BakeResult>;
}

/** Resolves once the first window is baked. */
export async function startNavigation(
  context: RunnerContext,
  world: WorldGeometry,
  terrain: Terrain,
  startZ: number,
): Promise<Navigation> {
  const { ahead, behind, bakeDelay, rebake } = context.config.navigation;
  const grid = navGrid(context.config, terrain.source.x, terrain.source.isGroundless);
  const requests = new Set<Reason>(['start']);
  let polygonsByKey = new Map<string, BakedPolygon[]>();

  function startBake(playerZ: number): Bake {
    // A chunk is baked only once the ground past its border exists. Otherwise the track's end would become a cliff.
    const lastGenerated = terrain.isComplete
      ? chunkAt(grid, terrain.zEnd)
      : chunkAt(grid, terrain.zEnd - chunkBorder(grid)) - 1;
    const firstChunk = chunkAt(grid, playerZ - behind);
    const count = Math.max(0, Math.min(chunkAt(grid, playerZ + ahead), lastGenerated) - firstChunk + 1);
    const contents = Array.from({ length: count }, (_, i) => chunkContent(grid, world, firstChunk + i));
    const keys = contents.map(({ key }) => key);
    const toBake =
      rebake === 'window'
        ? contents
        : contents.filter(({ key }, i) => !polygonsByKey.has(key) && keys.indexOf(key) === i);
    const reasons = [...requests].sort();
    requests.clear();
    return {
      startedTick: context.tick,
      reasons,
      playerZ,
      firstChunk,
      groundEnd: terrain.zEnd,
      keys,
      bakedKeys: toBake.map(({ key }) => key),
      result: pending(context.offload(BAKE_JOB, { grid, chunks: toBake.map((content) => content.geometry()) })),
    };
  }

  function finishBake({ startedTick, reasons, firstChunk, groundEnd, keys, bakedKeys, result }: Bake): NavMesh {
    const { chunks, micros } = result.take();
    const fresh = new Map(bakedKeys.map((key, i) => [key, chunks[i]]));
    const baked = keys.map((key) => (fresh.get(key) ?? polygonsByKey.get(key)) as BakedPolygon[]);
    polygonsByKey = new Map(keys.map((key, i) => [key, baked[i]]));
    const mesh = assembleNavMesh(grid, firstChunk, baked, groundEnd);
    context.emit({
      type: 'bake',
      requestedTick: startedTick,
      reasons,
      zStart: roundToMilli(chunkStart(grid, firstChunk)),
      zEnd: roundToMilli(mesh.zEnd),
      cost: { chunks: chunks.length },
      timing: { micros },
    });
    return mesh;
  }

  let latest = startBake(startZ);
  await latest.result.waiting();
  let isBaking = false;

  const navigation = {
    mesh: finishBake(latest),
    requestBake: (reason: Reason): void => void requests.add(reason),
    waiting: (): Promise<void> | null =>
      isBaking && context.tick + 1 >= latest.startedTick + bakeDelay ? latest.result.waiting() : null,
    update(playerZ: number): void {
      if (isBaking && context.tick >= latest.startedTick + bakeDelay) {
        navigation.mesh = finishBake(latest);
        isBaking = false;
      }
      if (context.tick % TICKS_PER_SECOND === 0 && Math.abs(playerZ - latest.playerZ) >= REBAKE_DISTANCE) {
        requests.add('distance');
      }
      if (!isBaking && requests.size > 0) {
        latest = startBake(playerZ);
        isBaking = true;
      }
    },
  };
  return navigation;
}
