// Users' content on disk. The readers themselves are shared with the window.
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import type { Catalogue } from '../../core/runner/model/catalogue';
import { type RunnerContent, runnerContent } from '../../core/runner/model/content';
import type { Course } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { readCatalogue } from '../../formats/catalogue-file';
import { isScannedCourse, readCourse, SCANNED_EXTENSIONS_TEXT } from '../../formats/course-file';
import { MAX_MODEL_BYTES, outsideFolder } from '../../formats/folder';
import { exists, onFile, readUserBytes } from '../storage/files';
import { openGenerator } from './generators';
import { keepModelFile } from './model-files';

export interface ContentFiles {
  course?: string;
  generator?: string;
  catalogue?: string;
}

async function readInFolder(folder: string, inner: string): Promise<Uint8Array | null> {
  const file = path.join(folder, inner);
  if (!(await exists(file))) return null;
  const [real, realFolder] = [await realpath(file), await realpath(folder)];
  if (!real.startsWith(path.join(realFolder, path.sep))) throw outsideFolder(`The link ${inner}`, real);
  return readUserBytes(file, MAX_MODEL_BYTES);
}

async function openCatalogue(file: string, warn: (text: string) => void): Promise<Catalogue> {
  const opened = await readCatalogue(await readUserBytes(file), file, (inner) =>
    readInFolder(path.dirname(file), inner),
  );
  for (const note of opened.notes) warn(note);
  for (const bytes of opened.modelFiles) keepModelFile(bytes);
  return opened.catalogue;
}

export async function openCourse(file: string, catalogue: Catalogue): Promise<Course> {
  return readCourse(await readUserBytes(file), file, buildShapeLibrary(catalogue));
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
  const catalogue = files.catalogue === undefined ? base.catalogue : await openCatalogue(files.catalogue, warn);
  let { source } = base;
  if (course !== undefined) source = { kind: 'course', course: await openCourse(course, catalogue) };
  if (generator !== undefined)
    source = { kind: 'generator', generator: await openGenerator(generator, timeoutSeconds) };
  return { ...base, catalogue, source };
}

async function coursesUnder(folder: string): Promise<string[]> {
  const entries = await onFile('read the folder', folder, () => readdir(folder, { withFileTypes: true }));
  const shown = entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
  const found: string[][] = [];
  for (const entry of shown.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const inner = path.join(folder, entry.name);
    if (entry.isDirectory()) found.push(await coursesUnder(inner));
    else if (isScannedCourse(entry.name)) found.push([inner]);
  }
  return found.flat();
}

/** Expands each folder into its course files, sorted by name. Files in `others`, such as the config, are skipped. */
export async function listCourseFiles(
  given: readonly string[],
  others: readonly (string | undefined)[],
): Promise<string[]> {
  const skipped = new Set(others.flatMap((file) => (file === undefined ? [] : path.resolve(file))));
  const lists: string[][] = [];
  for (const name of given) {
    const isFolder = (await stat(name).catch(() => null))?.isDirectory();
    const files = isFolder ? (await coursesUnder(name)).filter((file) => !skipped.has(path.resolve(file))) : [name];
    if (files.length === 0)
      throw new InputError(`${name}: found a folder with no course, expected ${SCANNED_EXTENSIONS_TEXT} files.`);
    lists.push(files);
  }
  return lists.flat();
}
