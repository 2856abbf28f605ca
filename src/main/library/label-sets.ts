// The library's label sets: files in its label-sets folder, each with its labels beside it. A set's key is its name.
import path from 'node:path';
import type { LabelSetEntry } from '../../bridge/calls/labels';
import { toFailure } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import type { LabelSet } from '../../core/runner/labels/label-set';
import { tryWriteLabelSet } from '../labels/draw';
import { readAnnotators, setStore } from '../labels/label-store';
import { readLabelSet } from '../labels/sources';
import { namesIn } from '../sweep/folder';
import type { Library } from './library';

const FOLDER = 'label-sets';
const EXTENSION = '.json';

function fileOf(library: Library, key: string): string {
  return path.join(library.folder, FOLDER, key + EXTENSION);
}

async function keysIn(library: Library): Promise<string[]> {
  const names = await namesIn(path.join(library.folder, FOLDER));
  return names
    .filter((name) => name.endsWith(EXTENSION) && !name.startsWith('.'))
    .map((name) => path.basename(name, EXTENSION))
    .sort();
}

export async function findLabelSet(library: Library, key: string): Promise<string> {
  if ((await keysIn(library)).includes(key)) return fileOf(library, key);
  throw new InputError('That label set is no longer in the library. It may have been moved or deleted.');
}

export async function listLabelSets(library: Library): Promise<LabelSetEntry[]> {
  async function entryOf(key: string): Promise<LabelSetEntry> {
    const file = fileOf(library, key);
    try {
      const { scope, items, sessions } = await readLabelSet(file);
      const annotators = await readAnnotators(setStore(file));
      return { key, overview: { scope, items: items.length, sessions: sessions.length, annotators }, error: null };
    } catch (error) {
      return { key, overview: null, error: toFailure(error).message };
    }
  }
  return Promise.all((await keysIn(library)).map(entryOf));
}

/** Returns its key, which is `stem`, numbered if another set has that. */
export async function keepLabelSet(library: Library, stem: string, set: LabelSet): Promise<string> {
  for (let copy = 1; ; copy++) {
    const key = copy === 1 ? stem : `${stem}-${copy}`;
    if (await tryWriteLabelSet(fileOf(library, key), set)) return key;
  }
}
