import type { SCORING_CALLS } from '../../bridge/calls/scoring';
import { plugInsIn } from '../../core/runner/model/content';
import { plugInSettings } from '../../core/runner/model/plug-in-settings';
import { checkSetting } from '../../core/session/config';
import { fileOfPlugIn } from '../plug-ins/registry';
import type { Handlers } from './context';

export const scoringHandlers: Handlers<typeof SCORING_CALLS> = {
  async score({ target: { kind, key }, flags, ...rest }, { library, sweeps, tasks, signal, onProgress }) {
    for (const [name, value] of Object.entries(rest.overrides)) checkSetting(plugInSettings(rest.scorers), name, value);
    const source = kind === 'sweep' ? await sweeps.find(key) : (await library.find(key)).log;
    const opened = plugInsIn(rest.scorers).map(({ info }) => ({ info, file: fileOfPlugIn(info) }));
    const request = { ...rest, flags: flags ? [{ name: flags.name, bytes: Buffer.from(flags.base64, 'base64') }] : [] };
    return tasks.run('score', { source, opened, request }, { worker: 'score', signal, onProgress });
  },
};
