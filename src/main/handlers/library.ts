import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { LIBRARY_CALLS } from '../../bridge/calls/library';
import { InputError } from '../../core/input-error';
import { listAttempts } from '../library/attempts';
import { listEntries } from '../library/entries';
import { onFile } from '../storage/files';
import { readNotes, writeNotes } from '../storage/notes';
import { isRecording } from '../storage/recording-marker';
import type { Handlers } from './context';

export const libraryHandlers: Handlers<typeof LIBRARY_CALLS> = {
  listSessions: (_, context) => listEntries(context),

  listAttempts: (_, context) => listAttempts(context),

  async openSession({ key }, { library, tasks, signal, onProgress }) {
    const { log } = await library.find(key);
    return {
      key,
      ...(await readNotes(log)),
      ...(await tasks.run('dashboard', { log }, { worker: key, signal, onProgress })),
    };
  },

  // No signal: ending the worker would throw away the reduced log that the next page needs.
  async listRecords({ key, query }, { library, tasks, onProgress }) {
    const { log } = await library.find(key);
    return tasks.run('records', { log, query }, { worker: key, onProgress });
  },

  async annotateSession({ key, ...notes }, { library }) {
    await writeNotes((await library.find(key)).log, notes);
    return null;
  },

  async deleteSession({ key }, { library }) {
    const { log, external } = await library.find(key);
    const folder = path.dirname(log);
    if (external) throw new InputError(`${log} is outside the library, so Outrider will not delete it.`);
    if (await isRecording(log)) throw new InputError('That session is still being recorded. Stop it, then delete it.');
    await onFile('delete', folder, () => rm(folder, { recursive: true, maxRetries: 3 }));
    return null;
  },
};
