import type { REPLAY_CALLS } from '../../bridge/calls/replay';
import { readWindow } from '../replay/read-window';
import { saveFile } from '../storage/files';
import type { Handlers } from './context';
import { stemOf } from './file-names';

/** Replay has its own worker, so that writing a PDF does not delay the dashboards. */
const WORKER = 'replay';

/** The worker that already holds the results: of the whole session, or up to a tick. */
const workerFor = (key: string, tick?: number): string => (tick === undefined ? key : WORKER);

export const replayHandlers: Handlers<typeof REPLAY_CALLS> = {
  async openReplay({ key }, { library, tasks, signal, onProgress }) {
    const { log, external } = await library.find(key);
    return tasks.run('openReplay', { log, mayCache: !external }, { worker: WORKER, signal, onProgress });
  },

  // This runs on the main thread: it takes milliseconds, and the 3D view must not wait for the dashboards.
  readWindow: async ({ key, span }, { library }) => readWindow((await library.find(key)).log, span),

  // No signal for these two: ending the worker would throw away the results that the next tick builds on.
  async dashboardAt({ key, ...at }, { library, tasks }) {
    return tasks.run('dashboardAt', { log: (await library.find(key)).log, ...at }, { worker: WORKER });
  },

  async recordsAt({ key, ...at }, { library, tasks }) {
    return tasks.run('recordsAt', { log: (await library.find(key)).log, ...at }, { worker: WORKER });
  },

  async readScoreboard({ key, tick }, { library, tasks }) {
    return tasks.run('scoreboard', { log: (await library.find(key)).log, tick }, { worker: workerFor(key, tick) });
  },

  async readStretch({ key, tick, id }, { library, tasks }) {
    return tasks.run('stretch', { log: (await library.find(key)).log, tick, id }, { worker: workerFor(key, tick) });
  },

  async readDifficulty({ key, tick }, { library, tasks }) {
    return tasks.run('difficulty', { log: (await library.find(key)).log, tick }, { worker: workerFor(key, tick) });
  },

  async readRoute({ key, tick, id }, { library, tasks }) {
    return tasks.run('route', { log: (await library.find(key)).log, tick, id }, { worker: workerFor(key, tick) });
  },

  async listCheckpoints({ key, ticks }, { library, tasks, signal }) {
    return tasks.run('checkpoints', { log: (await library.find(key)).log, ticks }, { worker: key, signal });
  },

  async fillVerdicts({ key }, { library, tasks, signal }) {
    return tasks.run('fillVerdicts', { log: (await library.find(key)).log }, { worker: key, signal });
  },

  async listWitnesses({ key, ...span }, { library, tasks }) {
    return tasks.run('witnesses', { log: (await library.find(key)).log, ...span }, { worker: key });
  },

  async saveView({ key, tick, png }, { library, host }) {
    const stem = await stemOf((await library.find(key)).log);
    return host.save(`${stem}-tick-${tick}.png`, (target) => saveFile(target, png, 'base64'));
  },
};
