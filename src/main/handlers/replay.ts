import type { REPLAY_CALLS } from '../../bridge/calls/replay';
import { readWindow } from '../replay/read-window';
import { saveFile } from '../storage/files';
import type { Handlers } from './context';
import { stemOf } from './file-names';

/** Apart from each session's own lane, so that a PDF in the making does not hold up the dashboards. */
const LANE = 'replay';

export const replayHandlers: Handlers<typeof REPLAY_CALLS> = {
  async openReplay({ key }, { library, tasks, signal, onProgress }) {
    const { log, external } = await library.find(key);
    return tasks.run('openReplay', { log, mayCache: !external }, { lane: LANE, signal, onProgress });
  },

  // On main's own thread: it takes milliseconds, and the picture must not wait behind the dashboards.
  readWindow: async ({ key, span }, { library }) => readWindow((await library.find(key)).log, span),

  // No signal for these two: ending the worker would throw away the results that the next tick builds on.
  async dashboardAt({ key, ...at }, { library, tasks }) {
    return tasks.run('dashboardAt', { log: (await library.find(key)).log, ...at }, { lane: LANE });
  },

  async recordsAt({ key, ...at }, { library, tasks }) {
    return tasks.run('recordsAt', { log: (await library.find(key)).log, ...at }, { lane: LANE });
  },

  async listCheckpoints({ key, ticks }, { library, tasks, signal }) {
    return tasks.run('checkpoints', { log: (await library.find(key)).log, ticks }, { lane: key, signal });
  },

  async fillVerdicts({ key }, { library, tasks, signal }) {
    return tasks.run('fillVerdicts', { log: (await library.find(key)).log }, { lane: key, signal });
  },

  async listWitnesses({ key, ...span }, { library, tasks }) {
    return tasks.run('witnesses', { log: (await library.find(key)).log, ...span }, { lane: key });
  },

  async saveView({ key, tick, png }, { library, host }) {
    const stem = await stemOf((await library.find(key)).log);
    return host.save(`${stem}-tick-${tick}.png`, (target) => saveFile(target, png, 'base64'));
  },
};
