// Users' content on disk. The readers themselves are shared with the window.
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { type Catalogue, withLevelMeshes } from '../../core/runner/model/catalogue';
import { type RunnerContent, runnerContent } from '../../core/runner/model/content';
import { readCatalogue } from '../../formats/catalogue-file';
import {
  isCourseInFolder,
  maxCourseBytes,
  type OpenedCourse,
  readCourse,
  SCANNED_EXTENSIONS_TEXT,
} from '../../formats/course-file';
import type { LevelOptions } from '../../formats/courses/course-format';
import { readLegend } from '../../formats/courses/tile-legend';
import { MAX_MODEL_BYTES, outsideFolder } from '../../formats/folder';
import { openPlugIn } from '../plug-ins/registry';
import { exists, onFile, readUserBytes } from '../storage/files';
import { keepModelFile } from './model-files';

/** The options --forward and --legend. */
export interface LevelFlags extends Pick<LevelOptions, 'forward'> {
  legend?: string;
}

export interface ContentFiles extends LevelFlags {
  course?: string;
  generator?: string;
  catalogue?: string;
}

async function readInFolder(folder: string, inner: string, maxBytes = MAX_MODEL_BYTES): Promise<Uint8Array | null> {
  const file = path.join(folder, inner);
  if (!(await exists(file))) return null;
  const [real, realFolder] = [await realpath(file), await realpath(folder)];
  if (!real.startsWith(path.join(realFolder, path.sep))) throw outsideFolder(`The link ${inner}`, real);
  return readUserBytes(file, maxBytes);
}

async function openCatalogue(file: string, warn: (text: string) => void): Promise<Catalogue> {
  const opened = await readCatalogue(await readUserBytes(file), file, (inner) =>
    readInFolder(path.dirname(file), inner),
  );
  for (const note of opened.notes) warn(note);
  for (const bytes of opened.modelFiles) await keepModelFile(bytes);
  return opened.catalogue;
}

export async function openLevelOptions({ forward, legend }: LevelFlags): Promise<LevelOptions> {
  return { forward, legend: legend === undefined ? undefined : readLegend(await readUserBytes(legend), legend) };
}

export async function openCourse(file: string, catalogue: Catalogue, options?: LevelOptions): Promise<OpenedCourse> {
  const maxBytes = maxCourseBytes(file);
  return readCourse(await readUserBytes(file, maxBytes), file, {
    ...options,
    catalogue,
    readInFolder: (inner) => readInFolder(path.dirname(file), inner, maxBytes),
  });
}

/** Reads the given files. The rest of the content comes from `base`. */
export async function openContent(
  files: ContentFiles,
  warn: (text: string) => void,
  base: RunnerContent = runnerContent(),
  timeoutSeconds?: number,
): Promise<RunnerContent> {
  const { course, generator } = files;
  if (course !== undefined && generator !== undefined) {
    throw new InputError('Found both --course and --generator, expected one source of tiles.');
  }
  let { source, catalogue } = base;
  if (files.catalogue !== undefined) catalogue = withLevelMeshes(await openCatalogue(files.catalogue, warn), catalogue);
  if (course !== undefined) {
    const opened = await openCourse(course, catalogue, await openLevelOptions(files));
    [source, catalogue] = [{ kind: 'course', course: opened.course }, opened.catalogue];
  }
  if (generator !== undefined)
    source = { kind: 'generator', generator: await openPlugIn('generator', generator, timeoutSeconds) };
  return { ...base, catalogue, source };
}

async function coursesUnder(folder: string, options: LevelOptions): Promise<string[]> {
  const entries = await onFile('read the folder', folder, () => readdir(folder, { withFileTypes: true }));
  const shown = entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
  const found: string[][] = [];
  for (const entry of shown.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const inner = path.join(folder, entry.name);
    if (entry.isDirectory()) found.push(await coursesUnder(inner, options));
    else if (await isCourseInFolder(inner, () => readUserBytes(inner, maxCourseBytes(inner)), options.legend))
      found.push([inner]);
  }
  return found.flat();
}

/** Expands each folder into its course files, sorted by name. Files in `others`, such as the config, are skipped. */
export async function listCourseFiles(
  given: readonly string[],
  others: readonly (string | undefined)[],
  options: LevelOptions = {},
): Promise<string[]> {
  const skipped = new Set(others.flatMap((file) => (file === undefined ? [] : path.resolve(file))));
  const lists: string[][] = [];
  for (const name of given) {
    const isFolder = (await stat(name).catch(() => null))?.isDirectory();
    const files = isFolder
      ? (await coursesUnder(name, options)).filter((file) => !skipped.has(path.resolve(file)))
      : [name];
    if (files.length === 0)
      throw new InputError(
        `${name}: found a folder with no course, expected ${SCANNED_EXTENSIONS_TEXT} files. In a folder, a glTF level needs a node named "start".`,
      );
    lists.push(files);
  }
  return lists.flat();
}
