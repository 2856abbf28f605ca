// Frames made by hand, for tests of the scene.
import { runnerContent } from '../../../core/runner/model/content';
import { createRunnerPlayback } from '../../../core/runner/model/playback';
import { RUNNER_SETTINGS } from '../../../core/runner/model/settings';
import { layerConfig } from '../../../core/session/config';

const content = runnerContent();
export const { catalogue } = content;
export const config = layerConfig('runner', RUNNER_SETTINGS, []);

export function tileAt(index, theme = 'forest', ground = null) {
  const [zStart, zEnd] = [96 * index, 96 * (index + 1)];
  return { index, zStart, zEnd, theme, ground: ground ?? [{ x: config.terrain.xRange, z: [zStart, zEnd] }] };
}

/** The player runs at `z`, with the agents at their usual distances. */
export function frameAt(z, { state = {}, pose = {}, ...rest } = {}) {
  const tile = Math.floor(z / 96);
  const tiles = Array.from({ length: 10 }, (_, i) => tileAt(tile - 1 + i));
  return {
    catalogue,
    state: { ...createRunnerPlayback({ config, content }).state, tiles, ...state },
    pose: {
      ...{ playerX: 0, playerY: 0, playerZ: z, speed: 20, keys: 1, grounded: 1 },
      ...{ aerialX: 0, aerialY: 12, aerialZ: z + 200, groundX: 0, groundY: 0, groundZ: z + 300 },
      ...pose,
    },
    seconds: 10,
    camera: 'chase',
    overlays: { rays: false, sweepBox: false, navmesh: false, culprits: false },
    navmesh: [],
    selected: null,
    ...rest,
  };
}

/** As much of an aerial blockage record as the scene reads. */
export function recordOf(segment, culprits) {
  const { scanner } = config;
  return { id: 1, agent: 'aerial', segment, segmentStart: 10 * segment, scanner, pathEnd: null, culprits };
}
