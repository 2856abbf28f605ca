// The plug-ins that this process may run: only files that the user has named to it, never one that a log mentions.
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { InputError, parseOrExplain, quote } from '../../core/input-error';
import { builtInDetector } from '../../core/runner/detectors/built-in';
import { isPaperRow } from '../../core/runner/evaluation/truth/scoreboard';
import { TILE_MEASURES } from '../../core/runner/measures/list';
import { type PlugInInfo, type PlugInKind, parseDeclaration } from '../../core/runner/model/plug-in-info';
import { GENERATOR_SETTINGS } from '../../core/runner/model/settings/generator';
import { exists, onFile, readStart } from '../storage/files';
import { startPlugInProcess } from './client';
import { programOf, readManifest } from './launch';
import type { Answer } from './protocol';
import { hashFiles, sourceFiles } from './sources';

export type PlugInId = Pick<PlugInInfo, 'file' | 'sha256'>;

const opened = new Map<string, { entry: string; declared: readonly string[] }>();
const keyOf = ({ file, sha256 }: PlugInId): string => `${sha256} ${file}`;

/** `Detector tall.py`, which starts every message about it. */
export function plugInSubject(kind: PlugInKind, file: string): string {
  return `${kind[0].toUpperCase()}${kind.slice(1)} ${file}`;
}

async function entryOf(file: string): Promise<string> {
  await onFile('read', file, () => readStart(file, 1));
  return realpath(file);
}

/** The files that the hash must cover, but that reading imports would miss. */
async function extraFiles(entry: string, { value, imported = [] }: Answer, subject: string): Promise<string[]> {
  const folder = path.dirname(entry);
  const inFolder = (file: string): string => path.resolve(folder, file);
  const manifest = await readManifest(entry);
  const { files = [] } = parseOrExplain(z.object({ files: z.array(z.string()).optional() }), value, subject);
  const declared = [...(manifest?.files ?? []), ...files];
  for (const file of declared) {
    if (!(await exists(inFolder(file))))
      throw new InputError(`${subject} lists ${file} in its files, but it is missing.`);
  }
  for (const word of manifest?.command.filter((word) => !path.isAbsolute(word)) ?? []) {
    if ((await stat(inFolder(word)).catch(() => null))?.isFile()) declared.push(word);
  }
  const found = new Set(await sourceFiles(entry, declared));
  const extras = [...declared, ...imported.filter((file) => !found.has(file))];
  return [...new Set(extras.map((file) => path.relative(folder, inFolder(file)).replaceAll(path.sep, '/') || '.'))];
}

function isBuiltInName(kind: PlugInKind, name: string): boolean {
  if (kind === 'detector') return isPaperRow(name) || builtInDetector(name) !== undefined;
  return kind === 'metric' && TILE_MEASURES.some((measure) => measure.name === name);
}

/** Runs the plug-in to learn its name and parameters, and lets sessions in this process use it. */
export async function openPlugIn(
  kind: PlugInKind,
  file: string,
  seconds = GENERATOR_SETTINGS.generator.timeout.default,
): Promise<PlugInInfo> {
  const [entry, name] = [await entryOf(file), path.basename(file)];
  const subject = plugInSubject(kind, name);
  const child = startPlugInProcess({ kind, file: entry, seed: 0, program: await programOf(entry) });
  const answer = await child.ask({ call: { call: 'describe' }, seconds }, subject).finally(child.end);
  const files = await extraFiles(entry, answer, subject);
  const info = parseDeclaration(answer.value, name, await hashFiles(await sourceFiles(entry, files)), kind);
  if (isBuiltInName(kind, info.name)) {
    throw new InputError(`${subject} is named ${quote(info.name)}, as a built-in ${kind} is. Give it another name.`);
  }
  opened.set(keyOf(info), { entry, declared: files });
  return files.length > 0 ? { ...info, files } : info;
}

export function isPlugInOpen(id: PlugInId): boolean {
  return opened.has(keyOf(id));
}

function lookUp(id: PlugInId): { entry: string; declared: readonly string[] } {
  const found = opened.get(keyOf(id));
  if (!found) throw new InputError(`The plug-in ${id.file} is not open. Choose its file again.`);
  return found;
}

/** Absolute. */
export function fileOfPlugIn(id: PlugInId): string {
  return lookUp(id).entry;
}

/** The files of the plug-in at `file`, starting with that. Throws unless they have the hash. It runs nothing. */
export async function unchangedFiles(file: string, declared: readonly string[], sha256: string): Promise<string[]> {
  const files = await sourceFiles(await entryOf(file), declared);
  if ((await hashFiles(files)) === sha256) return files;
  const what = files.length + declared.length > 1 ? `${file}, or a file that it uses,` : file;
  throw new InputError(
    `The code of ${what} has changed since it was opened. Put it back, or open the changed file and start again.`,
  );
}

/** The absolute paths that its hash covers, starting with its own. Throws if they have changed since it was opened. */
export async function filesOfPlugIn(id: PlugInId): Promise<string[]> {
  const { entry, declared } = lookUp(id);
  return unchangedFiles(entry, declared, id.sha256);
}

/** Lets this process use a plug-in that another one opened, if its code is still the same. It runs nothing. */
export async function allowPlugIn(file: string, info: PlugInId & Pick<PlugInInfo, 'files'>): Promise<void> {
  const declared = info.files ?? [];
  const [entry] = await unchangedFiles(file, declared, info.sha256);
  opened.set(keyOf(info), { entry, declared });
}
