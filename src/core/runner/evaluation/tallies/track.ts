// The track, rebuilt from the log: its tiles, their objects, and the state of each segment.

import { lowerBound } from '../../../math/lower-bound';
import { requestedObjects } from '../../generators/cells';
import { type RunnerHeader, trackExtent, usesSpawner } from '../../model/content';
import type { SpawnerSettings, TileEvent } from '../../model/events';
import type { WorldObject } from '../../model/geometry';
import { type Counts, noCounts } from './counts';

export interface ThemeTally extends Counts {
  /** The prefabs that the spawner picks from. None on a course, or with a user's generator. */
  prefabs: string[];
  /** How many of each were placed. */
  prefabCounts: number[];
}

export interface TileTally extends Counts {
  event: TileEvent;
  theme: ThemeTally;
  /** The aerial agent has scanned to its end. */
  finished: boolean;
}

export interface ObjectTally {
  object: WorldObject;
  tile: TileTally;
  removal: { tick: number; blockage: number } | null;
}

export interface Track {
  readonly total: Counts;
  readonly tiles: readonly TileTally[];
  readonly themes: ReadonlyMap<string, ThemeTally>;
  readonly objects: ReadonlyMap<string, ObjectTally>;
  /** Each of the spawner's settings that has been in force, and how many tiles it made. */
  readonly spawners: ReadonlyMap<string, { settings: SpawnerSettings; tiles: number }>;
  /** Runs of tiles of one theme. */
  readonly regions: readonly { label: string; span: [number, number] }[];
  addTile(event: TileEvent): void;
  remove(id: string, removal: NonNullable<ObjectTally['removal']>): void;
  /** Adds bits to a segment's state. A segment counts toward the tile in which it starts. */
  mark(segment: number, bits: number): void;
  segmentState(segment: number): number;
  /** The aerial agent has scanned up to `z`. */
  finishUpTo(z: number): void;
  /** The index in `tiles` of the one that holds `z`, or else of the nearest. */
  tileIndexAt(z: number): number;
  /** Undefined only while there are no tiles. */
  tileAt(z: number): TileTally | undefined;
}

/** Metres. Segment and tile ends are products of settings, so those that should meet may differ by rounding. */
const TOLERANCE = 1e-6;

export function createTrack(header: RunnerHeader): Track {
  const { config, content } = header;
  const [, trackEnd] = trackExtent(header).z;
  const total = noCounts();
  const tiles: TileTally[] = [];
  const themes = new Map<string, ThemeTally>();
  const objects = new Map<string, ObjectTally>();
  const spawners = new Map<string, { settings: SpawnerSettings; tiles: number }>();
  const regions: Track['regions'][number][] = [];
  const states = new Map<number, number>();
  let finishedTiles = 0;

  function add(tile: TileTally, key: Exclude<keyof Counts, 'segments'>, amount: number): void {
    tile[key] += amount;
    tile.theme[key] += amount;
    total[key] += amount;
  }

  function moveSegment({ segments }: Counts, from: number, to: number): void {
    if (from !== 0) segments.set(from, (segments.get(from) ?? 0) - 1);
    segments.set(to, (segments.get(to) ?? 0) + 1);
  }

  function addTheme(name: string): ThemeTally {
    const listed = !usesSpawner(header) ? null : content.catalogue.themes.find((one) => one.name === name);
    const prefabs = listed?.prefabs.map((prefab) => prefab.name) ?? [];
    const theme = { ...noCounts(), prefabs, prefabCounts: prefabs.map(() => 0) };
    themes.set(name, theme);
    return theme;
  }

  function addSpawned(tile: TileTally, settings: SpawnerSettings): void {
    // A fault is an object too, but not one of the spawner's.
    add(tile, 'spawned', tile.event.objects.filter(({ shape }) => tile.theme.prefabs.includes(shape)).length);
    add(tile, 'requested', requestedObjects(settings));
    const key = JSON.stringify(settings);
    spawners.set(key, { settings, tiles: (spawners.get(key)?.tiles ?? 0) + 1 });
  }

  function addTile(event: TileEvent): void {
    const theme = themes.get(event.theme) ?? addTheme(event.theme);
    const tile: TileTally = Object.assign(noCounts(), { event, theme, finished: false });
    tiles.push(tile);
    const region = regions.at(-1);
    if (region?.label === event.theme) region.span = [region.span[0], event.zEnd];
    else regions.push({ label: event.theme, span: [event.zStart, event.zEnd] });
    for (const object of event.objects) {
      objects.set(object.id, { object, tile, removal: null });
      const prefab = theme.prefabs.indexOf(object.shape);
      if (prefab >= 0) theme.prefabCounts[prefab]++;
    }
    if (event.leadIn) return;
    add(tile, 'tiles', 1);
    add(tile, 'placed', event.objects.length);
    if (event.spawner) addSpawned(tile, event.spawner);
  }

  function tileIndexAt(z: number): number {
    return Math.max(0, lowerBound(tiles, ({ event }) => event.zStart > z + TOLERANCE) - 1);
  }

  const tileAt = (z: number): TileTally | undefined => tiles[tileIndexAt(z)];

  return {
    total,
    tiles,
    themes,
    objects,
    spawners,
    regions,
    addTile,
    tileIndexAt,
    tileAt,
    remove(id, removal) {
      const entry = objects.get(id);
      if (!entry || entry.removal) return;
      entry.removal = removal;
      add(entry.tile, 'removed', 1);
      if (entry.tile.finished) add(entry.tile, 'finishedRemoved', 1);
    },
    mark(segment, bits) {
      const before = states.get(segment) ?? 0;
      states.set(segment, before | bits);
      moveSegment(total, before, before | bits);
      const tile = tileAt(segment * config.scanner.segmentLength);
      if (!tile) return;
      moveSegment(tile, before, before | bits);
      moveSegment(tile.theme, before, before | bits);
    },
    segmentState: (segment) => states.get(segment) ?? 0,
    finishUpTo(z) {
      // A course's last tile reaches past its end, where nothing is scanned.
      const reached = z + TOLERANCE >= trackEnd ? Infinity : z + TOLERANCE;
      for (; finishedTiles < tiles.length && tiles[finishedTiles].event.zEnd <= reached; finishedTiles++) {
        const tile = tiles[finishedTiles];
        tile.finished = true;
        add(tile, 'finishedPlaced', tile.placed);
        add(tile, 'finishedRemoved', tile.removed);
      }
    },
  };
}
