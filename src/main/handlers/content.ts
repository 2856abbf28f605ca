import { LRUCache } from 'lru-cache';
import type { CONTENT_CALLS } from '../../bridge/calls/content';
import { InputError } from '../../core/input-error';
import type { RunningScorer } from '../../core/runner/evaluation/truth/answers/ask';
import { keepModelFile } from '../content/model-files';
import { openPlugIn } from '../plug-ins/registry';
import { type GeneratorRun, runGenerator, runScorer } from '../plug-ins/runs';
import { openUploadedPlugIn } from '../plug-ins/uploads';
import { saveFile } from '../storage/files';
import type { Handlers } from './context';

/** A page that is reloaded never ends its runs, so the one that has been idle longest is ended for it. */
const MAX_RUNS = 16;

export function createContentHandlers(): Handlers<typeof CONTENT_CALLS> {
  const runs = new LRUCache<string, GeneratorRun | RunningScorer>({ max: MAX_RUNS, dispose: (run) => run.end() });

  return {
    async choosePlugIn({ kind, timeoutSeconds }, { host }) {
      const file = await host.choosePlugIn?.(kind);
      return file ? openPlugIn(kind, file, timeoutSeconds) : null;
    },

    async uploadPlugIn({ kind, files, timeoutSeconds }, { host, library }) {
      if (host.choosePlugIn) throw new InputError(`In this window a ${kind} is chosen in the file dialog.`);
      return openUploadedPlugIn(kind, files, library.folder, timeoutSeconds);
    },

    async startGenerator({ generator, seed }) {
      const runId = crypto.randomUUID();
      runs.set(runId, await runGenerator(generator, seed));
      return { runId };
    },

    async callGenerator({ runId, call }) {
      const run = runs.get(runId);
      if (!run || !('call' in run)) throw new InputError(`The generator was ended before tile ${call.tile.index}.`);
      return run.call(call);
    },

    async startScorer({ kind, info, catalogue, ...options }) {
      const [runId, { ask, end }] = [crypto.randomUUID(), await runScorer(kind, info, options)];
      runs.set(runId, { ask: (scene, params) => ask(scene, catalogue, params), end });
      return { runId };
    },

    async askScorer({ runId, scene, params }) {
      const run = runs.get(runId);
      if (!run || !('ask' in run)) throw new InputError(`A plug-in was ended, since only ${MAX_RUNS} can run at once.`);
      return run.ask(scene, params);
    },

    async endPlugIn({ runId }) {
      runs.delete(runId);
      return null;
    },

    async keepModelFile({ base64 }) {
      await keepModelFile(Buffer.from(base64, 'base64'));
      return null;
    },

    saveConfig: ({ format, text }, { host }) => host.save(`outrider-config.${format}`, (file) => saveFile(file, text)),
  };
}
