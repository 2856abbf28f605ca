// A session and a set that share stretches each name the other, in a file of relative paths beside their labels.
// A link counts only if both sides have it, so a copy of a session's folder never writes to the original's set.
import { readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { exists, onFile, saveFile } from '../storage/files';
import { type SourceFile, storeOf } from './sources';

function linksFileOf(source: SourceFile): string {
  return storeOf(source).label.replace(/jsonl$/, 'links');
}

/** Resolves symbolic links in the folder's path, so that each file has one name. */
export async function realSource({ kind, file }: SourceFile): Promise<SourceFile> {
  const folder = await onFile('open', file, () => realpath(path.dirname(file)));
  return { kind, file: path.join(folder, path.basename(file)) };
}

async function readLinks(source: SourceFile): Promise<string[]> {
  const file = linksFileOf(source);
  const text = (await exists(file)) ? await onFile('read', file, () => readFile(file, 'utf8')) : '';
  return text
    .split(/\r?\n/)
    .filter(Boolean)
    .map((link) => path.resolve(path.dirname(file), link));
}

/** The sets of a session, or the sessions of a set. Sources here have real paths. */
export async function linkedTo(source: SourceFile): Promise<SourceFile[]> {
  const linked: SourceFile[] = [];
  for (const file of await readLinks(source)) {
    const other: SourceFile = { kind: source.kind === 'set' ? 'session' : 'set', file };
    if ((await exists(file)) && (await readLinks(other)).includes(source.file)) linked.push(other);
  }
  return linked;
}

/** Writes the links from `source` to `others`. The links back are written separately. */
export async function addLinks(source: SourceFile, others: readonly SourceFile[]): Promise<void> {
  const named = await readLinks(source);
  if (others.every(({ file }) => named.includes(file))) return;
  const file = linksFileOf(source);
  const links = [...new Set([...named, ...others.map((other) => other.file)])];
  const lines = links.map((link) => `${path.relative(path.dirname(file), link).replaceAll(path.sep, '/')}\n`);
  await saveFile(file, lines.join(''));
}
