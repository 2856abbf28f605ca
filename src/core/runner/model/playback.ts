// What there is to draw of a runner session at one tick, built from its events alone.
import { applyToScenery, copyScenery, emptyScenery, type SceneryState } from '../../scenery/playback';
import { withSetting } from '../../session/config';
import type { SessionEvent } from '../../session/events';
import type { Playback } from '../../session/scenario';
import type { RunnerHeader } from './content';
import type { BlockageEvent, RunnerEvent, ScanEvent, TileEvent } from './events';
import type { WorldObject } from './geometry';
import type { RunnerConfig } from './settings';

export type ShownTile = Pick<TileEvent, 'index' | 'zStart' | 'zEnd' | 'theme' | 'ground'>;
export type ShownScan = Pick<ScanEvent, 'tick' | 'agent' | 'segment' | 'detectors' | 'firstFailingRow' | 'hits'>;
export type ShownFlag = Pick<BlockageEvent, 'id' | 'tick' | 'agent' | 'detectors' | 'segment' | 'pathEnd'>;

export interface ShownObject extends WorldObject {
  /** Some record has named it. */
  culprit: boolean;
  /** The tick at which the aerial agent removed it; it stays in the state, so that it can be shown again. */
  removedAt: number | null;
}

/** Never mutated: an event replaces the lists that it changes, so a view can compare them by identity. */
export interface RunnerState {
  config: RunnerConfig;
  tiles: readonly ShownTile[];
  objects: readonly ShownObject[];
  /** Each agent's latest scan. */
  latestScans: { aerial: ShownScan | null; ground: ShownScan | null };
  /** The blocked scans and the records on the tiles that still stand. */
  blockedScans: readonly ShownScan[];
  flags: readonly ShownFlag[];
  respawnsLeft: number;
  /** Null while it is switched off. Alone in this state, it is changed in place. */
  scenery: SceneryState | null;
}

export interface RunnerPlayback extends Playback {
  readonly state: RunnerState;
}

function changeObjects(state: RunnerState, ids: readonly string[], change: Partial<ShownObject>): ShownObject[] {
  return state.objects.map((object) => (ids.includes(object.id) ? { ...object, ...change } : object));
}

function changesFor(state: RunnerState, event: RunnerEvent | SessionEvent): Partial<RunnerState> | null {
  switch (event.type) {
    case 'setting':
      return { config: withSetting(state.config, event.key, event.value) };
    case 'tile': {
      const { index, zStart, zEnd, theme, ground } = event;
      return {
        tiles: [...state.tiles, { index, zStart, zEnd, theme, ground }],
        objects: [...state.objects, ...event.objects.map((object) => ({ ...object, culprit: false, removedAt: null }))],
      };
    }
    case 'tile-destroyed': {
      const { scanner, terrain } = state.config;
      const stillStands = ({ segment }: { segment: number }): boolean =>
        (segment + 1) * scanner.segmentLength > (event.index + 1) * terrain.tileLength;
      return {
        tiles: state.tiles.filter((tile) => tile.index !== event.index),
        blockedScans: state.blockedScans.filter(stillStands),
        flags: state.flags.filter(stillStands),
      };
    }
    case 'despawn':
      return { objects: state.objects.filter((object) => !event.objects.includes(object.id)) };
    case 'removal':
      return { objects: changeObjects(state, event.objects, { removedAt: event.tick }) };
    case 'scan': {
      const { tick, agent, segment, detectors, firstFailingRow, hits } = event;
      const scan = { tick, agent, segment, detectors, firstFailingRow, hits };
      return {
        latestScans: { ...state.latestScans, [agent]: scan },
        blockedScans: detectors.length > 0 ? [...state.blockedScans, scan] : state.blockedScans,
      };
    }
    case 'blockage': {
      const { id, tick, agent, detectors, segment, pathEnd } = event;
      const named = event.culprits.map((culprit) => culprit.object);
      return {
        flags: [...state.flags, { id, tick, agent, detectors, segment, pathEnd }],
        objects: changeObjects(state, named, { culprit: true }),
      };
    }
    case 'fall':
      return { respawnsLeft: event.respawnsLeft ?? state.respawnsLeft };
    default:
      return null;
  }
}

/** A copy that shares nothing which later events would change. */
function detach(state: RunnerState): RunnerState {
  return { ...state, scenery: state.scenery && copyScenery(state.scenery) };
}

export function createRunnerPlayback({ config, content }: Pick<RunnerHeader, 'config' | 'content'>): RunnerPlayback {
  let state: RunnerState = {
    config,
    tiles: [],
    objects: [],
    latestScans: { aerial: null, ground: null },
    blockedScans: [],
    flags: [],
    respawnsLeft: config.player.respawns,
    scenery: config.scenery.enabled ? emptyScenery(content.scenery) : null,
  };
  return {
    get state() {
      return state;
    },
    apply(event) {
      if (state.scenery) applyToScenery(state.scenery, content.scenery, event);
      const changes = changesFor(state, event as RunnerEvent | SessionEvent);
      if (changes) state = { ...state, ...changes };
    },
    snapshot: () => detach(state),
    restore(snapshot) {
      state = detach(snapshot as RunnerState);
    },
  };
}
