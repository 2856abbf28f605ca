import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import type { LABEL_CALLS, SourceKey } from '../../bridge/calls/labels';
import { parseUserJson } from '../../bridge/user-file';
import { InputError } from '../../core/input-error';
import { stretchKey } from '../../core/runner/labels/label';
import { parseLabelSet } from '../../core/runner/labels/label-set';
import { allLabelsTable } from '../../core/runner/labels/session-labels';
import { spreadsheetChunks } from '../export/csv';
import { appendLabels, type LabelStore, readAnnotators, readLabels, recordLabel } from '../labels/label-store';
import { logsUnder, type SourceFile, storeOf } from '../labels/sources';
import { findLabelSet, keepLabelSet, listLabelSets } from '../library/label-sets';
import type { Library } from '../library/library';
import { keepRecent } from '../recent';
import { exists, saveFile, writeAtomically } from '../storage/files';
import { toJsonLines } from '../storage/lines';
import { openLog } from '../storage/log-reader';
import type { Handlers, Workbench } from './context';
import { fileStem, stemOf } from './file-names';

/** No page says when it has left a queue, so the one that has been idle longest is let go. */
const MOST_QUEUES = 32;

interface OpenQueue {
  store: LabelStore;
  stretches: Set<string>;
  /** For a set: the library's sessions, which are given a copy of each label so that their reports have it. */
  origins: { id: string; store: LabelStore }[];
}

async function find(workbench: Workbench, { kind, key }: SourceKey): Promise<SourceFile> {
  return { kind, file: kind === 'set' ? await findLabelSet(workbench, key) : (await workbench.library.find(key)).log };
}

/** Those whose header can be read, the runs of its sweeps included. */
async function sessionsOf(library: Library): Promise<(SourceFile & { id: string })[]> {
  const sessions: (SourceFile & { id: string })[] = [];
  const below = (await exists(library.folder)) ? await logsUnder(library.folder) : [];
  for (const log of new Set([...(await library.list()).map((session) => session.log), ...below])) {
    const opened = await openLog(log).catch(() => null);
    if (opened) sessions.push({ kind: 'session', file: log, id: opened.header.sessionId });
  }
  return sessions;
}

export function createLabelHandlers(): Handlers<typeof LABEL_CALLS> {
  const queues = keepRecent<OpenQueue>(MOST_QUEUES);

  return {
    listAnnotators: async ({ source }, context) => readAnnotators(storeOf(await find(context, source))),

    async openLabelQueue({ source: key, ...request }, context) {
      const { library, tasks, signal, onProgress } = context;
      const source = await find(context, key);
      const queue = await tasks.run('labelQueue', { source, request }, { lane: key.key, signal, onProgress });
      const ids = new Set(queue.sessions.map(({ id }) => id));
      const origins = source.kind === 'set' ? (await sessionsOf(library)).filter(({ id }) => ids.has(id)) : [];
      const queueId = crypto.randomUUID();
      queues.set(queueId, {
        store: storeOf(source),
        stretches: new Set(queue.cards.map(({ session, stretch }) => stretchKey(session, stretch.id))),
        origins: origins.map((origin) => ({ id: origin.id, store: storeOf(origin) })),
      });
      return { ...queue, queueId };
    },

    async recordLabel({ queueId, draft }) {
      const queue = queues.get(queueId);
      if (!queue?.stretches.has(stretchKey(draft.session, draft.stretch))) {
        throw new InputError('That queue is no longer open, so the label was not saved. Leave it and start again.');
      }
      const line = await recordLabel(queue.store, draft);
      for (const { store } of queue.origins.filter(({ id }) => id === draft.session)) {
        // The set has it. A session that is gone or read-only can import it later.
        await appendLabels(store, () => [line]).catch((error) => {
          if (!(error instanceof InputError)) throw error;
        });
      }
      return line;
    },

    async labelFindings({ source }, context) {
      const { tasks, signal, onProgress } = context;
      return tasks.run('labelFindings', await find(context, source), { lane: source.key, signal, onProgress });
    },

    // No signal: an import that has begun to write must finish.
    async importLabels({ file: { name, base64 }, source, scope }, context) {
      const { library, tasks, onProgress } = context;
      const sets = (await listLabelSets(context)).filter(({ overview }) => overview);
      const targets = [
        ...(await sessionsOf(library)),
        ...(await Promise.all(sets.map(({ key }) => find(context, { kind: 'set', key })))),
      ];
      const home = source && (await find(context, source));
      const files = [{ name, bytes: Buffer.from(base64, 'base64') }];
      return tasks.run('importLabels', { files, targets, home, scope }, { lane: 'labels', onProgress });
    },

    async saveLabels({ source: key, format }, context) {
      const { host } = context;
      const source = await find(context, key);
      const lines = await readLabels(storeOf(source));
      const text = format === 'jsonl' ? toJsonLines(lines) : spreadsheetChunks(allLabelsTable(lines));
      const stem = source.kind === 'set' ? path.parse(source.file).name : await stemOf(source.file);
      return host.save(`${stem}-labels.${format}`, (target) => saveFile(target, text));
    },

    listLabelSets: (_, context) => listLabelSets(context),

    async drawLabelSet({ name, sessions, sweeps: sweepKeys, request }, { library, sweeps, tasks, signal, onProgress }) {
      const logs = await Promise.all(sessions.map(async (key) => (await library.find(key)).log));
      const runs = await Promise.all(sweepKeys.map(async (key) => logsUnder(await sweeps.folderOf(key))));
      const { set, duplicates } = await tasks.run(
        'drawLabelSet',
        { logs: [logs, ...runs].flat().sort(), request },
        { lane: 'labels', signal, onProgress },
      );
      return {
        key: await keepLabelSet(library, fileStem(name) || 'label-set', set),
        items: set.items.length,
        duplicates,
      };
    },

    async addLabelSet({ name, base64 }, { library }) {
      const set = parseLabelSet(parseUserJson(Buffer.from(base64, 'base64'), name), name);
      return { key: await keepLabelSet(library, fileStem(path.parse(name).name) || 'label-set', set) };
    },

    async saveLabelSet({ key }, context) {
      const { host } = context;
      const source = await findLabelSet(context, key);
      return host.save(path.basename(source), (target) => writeAtomically(target, (file) => copyFile(source, file)));
    },
  };
}
