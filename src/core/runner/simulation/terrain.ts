// Streams tiles into the world ahead of the player, and clears them away behind.
import FlatQueue from 'flatqueue';
import { clamp } from '../../math/portable';
import { type Pending, pending } from '../../session/jobs';
import { secondsToTicks } from '../../session/time';
import type { World } from '../engine/world';
import type { TileContent, TileRequest, TileSource } from '../generators/tile-source';
import { themeAt } from '../generators/tile-source';
import type { RunnerContext } from '../model/content';
import type { TileEvent } from '../model/events';
import { tileInterval } from '../model/settings';
import type { PlacedObject } from '../model/shapes';
import { createStretchFinder, type Stretch } from '../model/stretches';

type TerrainTile = Omit<TileEvent, 'type' | 'tick' | 'objects'>;

/** What the terrain needs to know about the player and the agents at the start of a tick. */
export interface TrackProgress {
  playerZ: number;
  playerSpeed: number;
  /** Nothing from this z on may be destroyed, because an agent has yet to scan it. */
  unscannedFrom: number;
  /** The player waits to be moved to ground that has not been generated yet. */
  needsGround: boolean;
}

export interface Terrain {
  readonly source: TileSource;
  readonly farthestTile: TerrainTile;
  /** Every tile of a course has been added. */
  readonly isComplete: boolean;
  /** Where the generated track ends. */
  readonly zEnd: number;
  /** How far the agents may go: the start of the farthest tile, or the end of a complete course. */
  readonly agentLimit: number;
  /** The complete stretches on tiles that have not been destroyed. */
  readonly stretches: readonly Stretch[];
  /** The existing tile that is nearest to `z`. */
  tileAt(z: number): TerrainTile;
  /** Adds tiles immediately, ignoring the interval, until `agentLimit` reaches `z`. */
  fillTo(z: number): Promise<void>;
  waiting(progress: TrackProgress): Promise<void> | null;
  /** Returns whether it added a tile. */
  update(progress: TrackProgress): boolean;
}

/** Metres behind the navigation window. A despawned object stays in the geometry this far, to avoid a re-bake. */
const FORGET_MARGIN = 32;

export function createTerrain(context: RunnerContext, source: TileSource, world: World): Terrain {
  const { seed, content, config } = context.header;
  const { tileLength, maxAhead, keepBehind, destroyDelay } = config.terrain;
  const firstIndex = Math.floor(source.z[0] / tileLength);
  const tiles: (TerrainTile & { destroyAt?: number })[] = [];
  // Both are ordered by the object's far end.
  const live = new FlatQueue<PlacedObject>();
  const despawned = new FlatQueue<PlacedObject>();
  const stretchFinder = createStretchFinder({ ...source, tileLength, body: config.player }, world.shapes);
  let stretches: Stretch[] = [];
  let next = requestTile(firstIndex);
  let lastAddedTick = 0;

  function requestTile(index: number): { request: TileRequest; result: Pending<TileContent> } | null {
    const [zStart, zEnd] = [index * tileLength, (index + 1) * tileLength];
    if (zStart >= source.z[1]) return null;
    const theme = themeAt((index - firstIndex) * tileLength, seed, config.terrain, content.catalogue);
    const request = { index, zStart, zEnd, theme, config: context.config };
    return { request, result: pending(source.generate(request)) };
  }

  function addTile({ index, zStart, zEnd, theme }: TileRequest, { obstacles, generated, ...rest }: TileContent): void {
    if (generated) context.emit({ type: 'generated', ...generated });
    const tile = { index, zStart, zEnd, theme: theme.name, ...rest };
    const objects = obstacles.map((obstacle, i) => ({ id: `t${index}-${i}`, ...obstacle }));
    tiles.push(tile);
    world.setGround(tiles.flatMap(({ ground }) => ground));
    for (const placed of objects.map(world.addObject)) live.push(placed, placed.bounds.max[2]);
    context.emit({ type: 'tile', ...tile, objects });
    stretches = [
      ...stretches.filter((stretch) => stretch.zEnd >= tiles[0].zStart),
      ...stretchFinder.add({ ...tile, objects }),
    ];
    lastAddedTick = context.tick;
    next = requestTile(index + 1);
  }

  function isTileDue(tick: number, { playerZ, playerSpeed, needsGround }: TrackProgress): boolean {
    if (needsGround) return true;
    const intervalTicks = secondsToTicks(tileInterval(config.terrain, playerSpeed));
    return tick - lastAddedTick >= intervalTicks && terrain.farthestTile.zStart - playerZ <= maxAhead;
  }

  function popBefore(queue: FlatQueue<PlacedObject>, z: number): PlacedObject[] {
    const popped: PlacedObject[] = [];
    while ((queue.peekValue() ?? Infinity) < z) popped.push(queue.pop() as PlacedObject);
    return popped;
  }

  function clearObjects({ playerZ, unscannedFrom }: TrackProgress): void {
    const passed = popBefore(live, Math.min(playerZ - config.spawner.keepBehind, unscannedFrom));
    for (const placed of passed) {
      world.physics.removeObject(placed.object.id);
      despawned.push(placed, placed.bounds.max[2]);
    }
    if (passed.length > 0) context.emit({ type: 'despawn', objects: passed.map(({ object }) => object.id) });
    for (const placed of popBefore(despawned, playerZ - config.navigation.behind - FORGET_MARGIN)) {
      world.removeObject(placed.object.id);
    }
  }

  function clearTiles({ playerZ, unscannedFrom }: TrackProgress): void {
    for (const tile of tiles) {
      if (tile.zEnd >= Math.min(playerZ - keepBehind, unscannedFrom)) break;
      tile.destroyAt ??= context.tick + secondsToTicks(destroyDelay);
    }
    while (tiles.length > 1 && (tiles[0].destroyAt ?? Infinity) <= context.tick) {
      context.emit({ type: 'tile-destroyed', index: tiles[0].index });
      tiles.shift();
      world.setGround(tiles.flatMap(({ ground }) => ground));
    }
  }

  const terrain: Terrain = {
    source,
    get farthestTile() {
      return tiles[tiles.length - 1];
    },
    get stretches() {
      return stretches;
    },
    get isComplete() {
      return next === null;
    },
    get zEnd() {
      return Math.min(terrain.farthestTile.zEnd, source.z[1]);
    },
    get agentLimit() {
      return next ? terrain.farthestTile.zStart : source.z[1];
    },
    tileAt: (z) => tiles[clamp(Math.floor(z / tileLength) - tiles[0].index, 0, tiles.length - 1)],
    async fillTo(z) {
      while (next && (tiles.length === 0 || terrain.agentLimit < z)) {
        await next.result.waiting();
        addTile(next.request, next.result.take());
      }
    },
    waiting: (progress) => (next && isTileDue(context.tick + 1, progress) ? next.result.waiting() : null),
    update(progress) {
      const due = isTileDue(context.tick, progress) ? next : null;
      if (due) addTile(due.request, due.result.take());
      clearObjects(progress);
      clearTiles(progress);
      return due !== null;
    },
  };
  return terrain;
}
