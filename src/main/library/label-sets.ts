// The library's label sets: files in its label-sets folder, each with its labels beside it. A set's key is its name.

import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LabelSetEntry } from '../../bridge/calls/labels';
import { toFailure } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import type { LabelSet } from '../../core/runner/evaluation/labels/label-set';
import type { Workbench } from '../handlers/context';
import { tryWriteLabelSet } from '../labels/draw';
import { readAnnotators, setStore } from '../labels/label-store';
import { readLabelSet } from '../labels/sources';
import { namesIn } from '../storage/files';
import type { Library } from './library';

const FOLDER = 'label-sets';
const EXTENSION = '.json';

function fileOf(library: Library, key: string): string {
  return path.join(library.folder, FOLDER, key + EXTENSION);
}

export type LabelLibrary = Pick<Workbench, 'library' | 'openedLabelSets'>;

/** Registers a set outside the library, which is labelled in place. Returns its key, numbered if the name is taken. */
export function registerLabelSet({ openedLabelSets }: LabelLibrary, file: string): string {
  for (let copy = 1; ; copy++) {
    const key = `${path.parse(file).name} (opened file${copy === 1 ? '' : ` ${copy}`})`;
    if (!openedLabelSets.has(key)) openedLabelSets.set(key, file);
    if (openedLabelSets.get(key) === file) return key;
  }
}

/** Maps each set's key to its file. */
export async function labelSetFiles({ library, openedLabelSets }: LabelLibrary): Promise<Map<string, string>> {
  const names = await namesIn(path.join(library.folder, FOLDER));
  const keys = names
    .filter((name) => name.endsWith(EXTENSION) && !name.startsWith('.'))
    .map((name) => path.basename(name, EXTENSION));
  return new Map([...keys.sort().map((key) => [key, fileOf(library, key)] as const), ...openedLabelSets]);
}

export async function findLabelSet(context: LabelLibrary, key: string): Promise<string> {
  const file = (await labelSetFiles(context)).get(key);
  if (file) return file;
  throw new InputError('That label set is no longer in the library. It may have been moved or deleted.');
}

export async function listLabelSets(context: LabelLibrary): Promise<LabelSetEntry[]> {
  async function entryOf([key, file]: [string, string]): Promise<LabelSetEntry> {
    try {
      const { scope, items, sessions } = await readLabelSet(file);
      const annotators = await readAnnotators(setStore(file));
      return { key, overview: { scope, items: items.length, sessions: sessions.length, annotators }, error: null };
    } catch (error) {
      return { key, overview: null, error: toFailure(error).message };
    }
  }
  return Promise.all([...(await labelSetFiles(context))].map(entryOf));
}

/** Returns its key, which is `stem`, numbered if another set has that. */
export async function keepLabelSet(library: Library, stem: string, set: LabelSet): Promise<string> {
  for (let copy = 1; ; copy++) {
    const key = copy === 1 ? stem : `${stem}-${copy}`;
    if (await tryWriteLabelSet(fileOf(library, key), set)) return key;
  }
}

/** The key of a set that is the same as this one, whatever its download was called. */
export async function keyOfSameSet(context: LabelLibrary, set: LabelSet): Promise<string | undefined> {
  for (const [key, file] of await labelSetFiles(context)) {
    if (isDeepStrictEqual(await readLabelSet(file).catch(() => null), set)) return key;
  }
}
