import { createHash } from 'node:crypto';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { CONTENT_CALLS } from '../../bridge/calls/content';
import { InputError } from '../../core/input-error';
import { type GeneratorRun, openGenerator, runGenerator } from '../content/generators';
import { keepModelFile } from '../content/model-files';
import { ensureFolder, saveFile } from '../storage/files';
import type { Handlers } from './context';

/** In the library, so that a sweep can find an uploaded generator again. */
const UPLOADS_FOLDER = '.generators';
/** A page that is reloaded never ends its runs, so the one that has been idle longest is ended for it. */
const MAX_RUNS = 8;

export function createContentHandlers(): Handlers<typeof CONTENT_CALLS> {
  const runs = new LRUCache<string, GeneratorRun>({ max: MAX_RUNS, dispose: (run) => run.end() });

  return {
    async chooseGenerator(input, { host }) {
      const file = await host.chooseGenerator?.();
      return file ? openGenerator(file, input?.timeoutSeconds) : null;
    },

    async uploadGenerator({ name, base64, timeoutSeconds }, { host, library }) {
      if (host.chooseGenerator) throw new InputError('In this window a generator is chosen in the file dialog.');
      const bytes = Buffer.from(base64, 'base64');
      const folder = path.join(library.folder, UPLOADS_FOLDER, createHash('sha256').update(bytes).digest('hex'));
      await ensureFolder(folder);
      await saveFile(path.join(folder, name), bytes);
      return openGenerator(path.join(folder, name), timeoutSeconds).catch((error) => {
        if (!(error instanceof InputError) || !error.message.includes('Cannot find')) throw error;
        throw new InputError(
          `Generator ${name} imports another file or a package, and a browser hands over only the one file. Bundle it into one, or use the command line.`,
        );
      });
    },

    async startGenerator({ generator, seed }) {
      const runId = crypto.randomUUID();
      runs.set(runId, await runGenerator(generator, seed));
      return { runId };
    },

    async callGenerator({ runId, call }) {
      const run = runs.get(runId);
      if (!run) throw new InputError(`The generator was ended before tile ${call.tile.index}.`);
      return run.call(call);
    },

    async endGenerator({ runId }) {
      runs.delete(runId);
      return null;
    },

    async keepModelFile({ base64 }) {
      keepModelFile(Buffer.from(base64, 'base64'));
      return null;
    },

    saveConfig: ({ format, text }, { host }) => host.save(`outrider-config.${format}`, (file) => saveFile(file, text)),
  };
}
