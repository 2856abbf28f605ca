// The copy of a plug-in in a sweep's folder. Its files keep their places relative to each other, so imports still work.
//
//   inputs/fences-1a2b3c4d/{fences.mjs, lib/shapes.mjs}   inputs/fences-1a2b3c4d.sha256
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { ensureFolder, exists, onFile, saveFile, writeAtomically } from '../storage/files';
import { EMPTY_PACKAGE, type NeededFiles, neededFiles } from './plug-in-files';

/** The SHA-256 of each file, by its path within the copy. */
type Checksums = Map<string, string>;

export interface PlugInCopy extends NeededFiles {
  /** The name of its folder, which differs if any file does. */
  name: string;
  checksums: Checksums;
}

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

/** A file of null is the one that Outrider adds. */
async function checksumOf(file: string | null): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of file ? createReadStream(file) : [EMPTY_PACKAGE]) hash.update(chunk);
  return hash.digest('hex');
}

/** As `sha256sum` writes it. */
function checksumsText(checksums: Checksums): string {
  return [...checksums].map(([inner, checksum]) => `${checksum}  ${inner}\n`).join('');
}

/** Works out what a copy would hold, and writes nothing. `code` is the files that the hash covers, entry first. */
export async function planCopy(code: readonly string[]): Promise<PlugInCopy> {
  const needed = await neededFiles(code);
  const checksums: Checksums = new Map();
  for (const [inner, file] of [...needed.files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    checksums.set(inner, await onFile('read', file ?? inner, () => checksumOf(file)));
  }
  return { ...needed, name: `${path.parse(code[0]).name}-${shortHash(checksumsText(checksums))}`, checksums };
}

/** The checksums are written last, so a copy that has them is whole. */
export async function writeCopy({ name, files, checksums }: PlugInCopy, inputsFolder: string): Promise<void> {
  const root = path.join(inputsFolder, name);
  if (await exists(`${root}.sha256`)) return;
  for (const [inner, file] of files) {
    const target = path.join(root, inner);
    await ensureFolder(path.dirname(target));
    await writeAtomically(target, (temporary) =>
      file ? copyFile(file, temporary) : writeFile(temporary, EMPTY_PACKAGE),
    );
  }
  await saveFile(`${root}.sha256`, checksumsText(checksums));
}

/** The copy that `entry` is in; null if it is in none. */
async function copyAround(entry: string): Promise<{ root: string; checksums: Checksums } | null> {
  for (let root = path.dirname(entry); root !== path.dirname(root); root = path.dirname(root)) {
    const text = /-[0-9a-f]{8}$/.test(root) && (await readFile(`${root}.sha256`, 'utf8').catch(() => ''));
    const lines = text ? [...text.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)] : [];
    if (text) return { root, checksums: new Map(lines.map(([, checksum, inner]) => [inner, checksum])) };
  }
  return null;
}

/** Throws if `entry` is in a copy whose files are not as they were copied. */
export async function checkCopy(entry: string): Promise<void> {
  const { root = '', checksums = [] } = (await copyAround(entry)) ?? {};
  for (const [inner, checksum] of checksums) {
    const file = path.join(root, inner);
    const found = await checksumOf(file).catch(() => null);
    if (found === checksum) continue;
    throw new InputError(
      `The sweep's copy of ${path.basename(entry)} is not the one that it began with: ${file} ${found ? 'has changed' : 'is missing'}. Put that file back, or start a new sweep from your own files.`,
    );
  }
}

/** The files in which `copy` differs from the earlier copy that `entry` is in. Empty if it is in none. */
export async function changedFiles(entry: string, copy: PlugInCopy): Promise<string[]> {
  const before = (await copyAround(entry))?.checksums ?? copy.checksums;
  const all = new Set([...before.keys(), ...copy.checksums.keys()]);
  return [...all].filter((inner) => before.get(inner) !== copy.checksums.get(inner));
}
