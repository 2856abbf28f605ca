import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { LABEL_CALLS, SourceKey } from '../../bridge/calls/labels';
import { InputError } from '../../core/input-error';
import { stretchKey } from '../../core/runner/evaluation/labels/label';
import { parseLabelSet } from '../../core/runner/evaluation/labels/label-set';
import { allLabelsTable } from '../../core/runner/evaluation/labels/session-labels';
import { parseUserJson } from '../../formats/user-file';
import { spreadsheetChunks } from '../export/csv';
import { editLabels, listChanges } from '../labels/changes';
import { copyLine, type Holder, holderOf } from '../labels/copies';
import { type LabelStore, readAnnotators, readLabels, recordLabel } from '../labels/label-store';
import { logsUnder, type SourceFile, sourceWarnings, storeOf } from '../labels/sources';
import { librarySessions, librarySets, syncLabels } from '../library/label-holders';
import { findLabelSet, keepLabelSet, keyOfSameSet, listLabelSets } from '../library/label-sets';
import { saveFile, writeAtomically } from '../storage/files';
import { toJsonLines } from '../storage/lines';
import type { Handlers, Workbench } from './context';
import { fileStem, stemOf } from './file-names';

/** Pages do not report leaving a queue, so the least recently used one is dropped. */
const MAX_QUEUES = 32;

interface OpenQueue {
  store: LabelStore;
  stretches: Set<string>;
  /** The sessions and sets that are given a copy of each line. */
  copies: Holder[];
}

async function find(workbench: Workbench, { kind, key }: SourceKey): Promise<SourceFile> {
  return { kind, file: kind === 'set' ? await findLabelSet(workbench, key) : (await workbench.library.find(key)).log };
}

/** Like `find`, but first copies in the labels from the sessions and sets that share its stretches. */
async function findSynced(
  workbench: Workbench,
  key: SourceKey,
): Promise<{ source: SourceFile; copies: Holder[]; warnings: string[] }> {
  const source = await find(workbench, key);
  const { holders, warnings } = await syncLabels(workbench, source);
  return { source, copies: holders.slice(1), warnings: [...(await sourceWarnings(source)), ...warnings] };
}

export function createLabelHandlers(): Handlers<typeof LABEL_CALLS> {
  const queues = new LRUCache<string, OpenQueue>({ max: MAX_QUEUES });

  return {
    listAnnotators: async ({ source }, context) => readAnnotators(storeOf((await findSynced(context, source)).source)),

    async labelHistory({ source: key }, context) {
      const { source, warnings } = await findSynced(context, key);
      const store = storeOf(source);
      return { annotators: await readAnnotators(store), changes: listChanges(await readLabels(store)), warnings };
    },

    async editLabels({ source: key, edit }, context) {
      const { source, copies } = await findSynced(context, key);
      // An import may have reached any part of the library.
      const others =
        edit.action === 'undo' ? [...(await librarySessions(context)), ...(await librarySets(context))] : copies;
      return editLabels([await holderOf(source), ...others], edit);
    },

    async openLabelQueue({ source: key, ...request }, context) {
      const { tasks, signal, onProgress } = context;
      const { source, copies, warnings } = await findSynced(context, key);
      const queue = await tasks.run('labelQueue', { source, request }, { worker: key.key, signal, onProgress });
      const queueId = crypto.randomUUID();
      queues.set(queueId, {
        store: storeOf(source),
        stretches: new Set(queue.cards.map(({ session, stretch }) => stretchKey(session, stretch.id))),
        copies,
      });
      return { ...queue, queueId, warnings };
    },

    async recordLabel({ queueId, draft }) {
      const queue = queues.get(queueId);
      if (!queue?.stretches.has(stretchKey(draft.session, draft.stretch))) {
        throw new InputError('That queue is no longer open, so the label was not saved. Leave it and start again.');
      }
      const line = await recordLabel(queue.store, draft);
      await copyLine(line, queue.copies);
      return line;
    },

    async labelFindings({ source: key }, context) {
      const { tasks, signal, onProgress } = context;
      return tasks.run('labelFindings', (await findSynced(context, key)).source, {
        worker: key.key,
        signal,
        onProgress,
      });
    },

    // No signal: an import that has begun to write must finish.
    async importLabels({ file: { name, base64 }, source, ...options }, context) {
      const { tasks, onProgress } = context;
      const sets = await librarySets(context);
      const homes = source ? [await holderOf(await find(context, source))] : sets;
      const holders = [...homes, ...(await librarySessions(context)), ...sets];
      const plain = (each: Holder[]): SourceFile[] => [
        ...new Map(each.map(({ kind, file }) => [file, { kind, file }])).values(),
      ];
      const files = [{ name, bytes: Buffer.from(base64, 'base64') }];
      return tasks.run(
        'importLabels',
        { files, targets: plain(holders), homes: plain(homes), ...options },
        { worker: 'labels', onProgress },
      );
    },

    async saveLabels({ source: key, format }, context) {
      const { host } = context;
      const { source } = await findSynced(context, key);
      const lines = await readLabels(storeOf(source));
      const text = format === 'jsonl' ? toJsonLines(lines) : spreadsheetChunks(allLabelsTable(lines));
      const stem = source.kind === 'set' ? path.parse(source.file).name : await stemOf(source.file);
      return host.save(`${stem}-labels.${format}`, (target) => saveFile(target, text));
    },

    listLabelSets: (_, context) => listLabelSets(context),

    async drawLabelSet({ name, sessions, sweeps: sweepKeys, request }, context) {
      const { library, sweeps, tasks, signal, onProgress } = context;
      const logs = await Promise.all(sessions.map(async (key) => (await library.find(key)).log));
      const runs = await Promise.all(sweepKeys.map(async (key) => logsUnder(await sweeps.folderOf(key))));
      const { set, duplicates } = await tasks.run(
        'drawLabelSet',
        { logs: [logs, ...runs].flat().sort(), request },
        { worker: 'labels', signal, onProgress },
      );
      const key = await keepLabelSet(library, fileStem(name) || 'label-set', set);
      await findSynced(context, { kind: 'set', key });
      return { key, items: set.items.length, duplicates };
    },

    async addLabelSet({ name, base64 }, context) {
      const set = parseLabelSet(parseUserJson(Buffer.from(base64, 'base64'), name), name);
      const stem = fileStem(path.parse(name).name) || 'label-set';
      const key = (await keyOfSameSet(context, set)) ?? (await keepLabelSet(context.library, stem, set));
      await findSynced(context, { kind: 'set', key });
      return { key };
    },

    async saveLabelSet({ key }, context) {
      const { host } = context;
      const source = await findLabelSet(context, key);
      return host.save(path.basename(source), (target) => writeAtomically(target, (file) => copyFile(source, file)));
    },
  };
}
