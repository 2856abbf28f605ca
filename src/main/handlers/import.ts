import { open, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { IMPORT_CALLS } from '../../bridge/calls/import';
import { InputError } from '../../core/input-error';
import { listEntries } from '../library/entries';
import { ensureFolder, onFile, rename } from '../storage/files';
import { readNotes } from '../storage/notes';
import { folderNameFor, logIn, makeNewFolder } from '../storage/session-folder';
import type { Handlers } from './context';

export function createImportHandlers(): Handlers<typeof IMPORT_CALLS> {
  /** Uploads go to hidden folders in the library, so that they are not listed and the final move stays on one disk. */
  const uploads = new Map<string, string>();

  function folderOf(uploadId: string): string {
    const folder = uploads.get(uploadId);
    if (!folder) throw new InputError('That import is no longer under way. Start it again.');
    return folder;
  }

  async function discard(uploadId: string): Promise<null> {
    const folder = uploads.get(uploadId);
    uploads.delete(uploadId);
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    return null;
  }

  return {
    async beginImport(_, { library }) {
      const uploadId = crypto.randomUUID();
      uploads.set(uploadId, await makeNewFolder(library.folder, '.import'));
      return { uploadId };
    },

    async uploadPiece({ uploadId, file, offset, base64 }) {
      const target = path.join(folderOf(uploadId), file);
      await ensureFolder(path.dirname(target));
      await onFile('write', target, async () => {
        const handle = await open(target, 'a');
        try {
          const { size } = await handle.stat();
          if (offset !== size) throw new Error(`Found a piece of ${file} at byte ${offset}, expected ${size}.`);
          await handle.appendFile(Buffer.from(base64, 'base64'));
        } finally {
          await handle.close();
        }
      });
      return null;
    },

    async finishImport({ uploadId, logName }, context) {
      const { library, tasks, signal, onProgress } = context;
      const upload = folderOf(uploadId);
      const log = logIn(upload);
      const overview = await tasks.run('overview', { log, name: logName }, { worker: 'library', signal, onProgress });
      await readNotes(log);
      const duplicate = (await listEntries(context)).find(
        (entry) =>
          !entry.external &&
          entry.overview?.sessionId === overview.sessionId &&
          entry.overview.seconds >= overview.seconds,
      );
      if (duplicate) {
        const name = duplicate.name || path.basename(duplicate.folder);
        throw new InputError(`The library already holds that session, as "${name}". Nothing was changed.`);
      }
      const folder = await makeNewFolder(library.folder, folderNameFor(overview));
      for (const file of await readdir(upload)) await rename(path.join(upload, file), path.join(folder, file));
      await discard(uploadId);
      return { key: library.register(logIn(folder)) };
    },

    abandonImport: ({ uploadId }) => discard(uploadId),
  };
}
