import type { LEVEL_CALLS } from '../../bridge/calls/levels';
import { InputError } from '../../core/input-error';
import { writeAtomically } from '../storage/files';
import type { Handlers } from './context';

export const levelHandlers: Handlers<typeof LEVEL_CALLS> = {
  async readLevel({ key, ...request }, { openedLevels, tasks, signal }) {
    const file = openedLevels.get(key);
    if (!file) throw new InputError('That level is no longer open. Open its file again.');
    return tasks.run('readLevel', { file, ...request }, { worker: 'levels', signal });
  },

  saveDocument: ({ name, report }, { host, tasks, signal }) =>
    host.save(`${name}.pdf`, (target) =>
      writeAtomically(target, (file) => tasks.run('writeDocument', { report, file }, { worker: 'document', signal })),
    ),
};
