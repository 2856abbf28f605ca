// Finds, in the library, the sessions and sets that keep copies of the same labels.
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { type Holder, holderOf, holdersOf, readCopies, sharesSession, writeCopies } from '../labels/copies';
import { logsUnder, type SourceFile } from '../labels/sources';
import { exists, namesIn } from '../storage/files';
import { type LabelLibrary, labelSetFiles } from './label-sets';

/** The library's readable sessions, including the runs of its sweeps. */
export async function librarySessions({ library }: LabelLibrary): Promise<Holder[]> {
  const below = (await exists(library.folder)) ? await logsUnder(library.folder) : [];
  const logs = new Set([...(await library.list()).map(({ log }) => log), ...below]);
  return holdersOf(
    [...logs].map((file) => ({ kind: 'session', file })),
    false,
  );
}

/** Other downloads of a set in its folder, such as `study (1).json`. */
async function duplicatesOf(file: string): Promise<string[]> {
  const bytes = await readFile(file);
  const duplicates: string[] = [];
  for (const name of (await namesIn(path.dirname(file))).filter((each) => /\.json$/i.test(each))) {
    const other = path.join(path.dirname(file), name);
    if ((await stat(other)).size === bytes.length && bytes.equals(await readFile(other))) duplicates.push(other);
  }
  return duplicates;
}

/** The library's readable label sets. */
export async function librarySets(context: LabelLibrary): Promise<Holder[]> {
  const duplicates = (
    await Promise.all([...context.openedLabelSets.values()].map((file) => duplicatesOf(file).catch(() => [])))
  ).flat();
  const files = new Set([...(await labelSetFiles(context)).values(), ...duplicates]);
  return holdersOf(
    [...files].map((file) => ({ kind: 'set', file })),
    false,
  );
}

/** Synchronises the labels of `source` and of all that share its stretches. Returns them with `source` first. */
export async function syncLabels(
  context: LabelLibrary,
  source: SourceFile,
): Promise<{ holders: Holder[]; warnings: string[] }> {
  const own = await holderOf(source);
  const others = [...(await librarySets(context)), ...(source.kind === 'set' ? await librarySessions(context) : [])];
  const copies = await readCopies([own, ...others.filter((other) => sharesSession(own, other))]);
  // A folder that is read-only can still be looked at.
  const stored = new Map([...copies.stored].map(([holder, lines]) => [{ ...holder, isRequired: false }, lines]));
  const { warnings } = await writeCopies({ ...copies, stored }, []);
  return { holders: [...copies.stored.keys()], warnings };
}
