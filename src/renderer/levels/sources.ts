// Where levels come from: files picked or dropped in the page, files that main has opened, and the examples.
import type { FileOptions, LevelFile } from '../../bridge/calls/levels';
import { InputError } from '../../core/input-error';
import type { Catalogue } from '../../core/runner/model/catalogue';
import { parseCourse } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import {
  isCompanionFile,
  isCourseInFolder,
  levelOptionsOf,
  maxCourseBytes,
  type OpenedCourse,
  readCourse,
  SCANNED_EXTENSIONS_TEXT,
} from '../../formats/course-file';
import { MAX_MODEL_BYTES } from '../../formats/folder';
import { EXAMPLES } from '../content/example-courses';
import { bytesOf } from '../content/picked-files';
import { bridge } from '../host';
import { useFileOptions } from './settings';

export interface LevelSource {
  /** A level that is opened again replaces the one with its id. */
  id: string;
  name: string;
  read(catalogue: Catalogue, options: FileOptions): Promise<OpenedCourse>;
}

export interface PickedFile {
  file: File;
  /** It starts with the folder's name, if a folder was picked. */
  path: string;
}

export function openedSource({ key, name }: LevelFile): LevelSource {
  return { id: key, name, read: (catalogue, options) => bridge().call('readLevel', { key, catalogue, options }) };
}

export function exampleSources(): LevelSource[] {
  return [...EXAMPLES].map(([name, json]) => ({
    id: `example ${name}`,
    name,
    read: async (catalogue) => ({ course: parseCourse(json, `${name}.json`, buildShapeLibrary(catalogue)), catalogue }),
  }));
}

function readPicked({ file, path }: PickedFile, maxBytes?: number): Promise<Uint8Array> {
  return bytesOf(file, maxBytes).catch((error) => {
    // A browser refuses to read a file that has changed since it was picked.
    if (error instanceof DOMException) throw new InputError(`${path} has been changed or moved. Choose it again.`);
    throw error;
  });
}

const isHidden = (path: string): boolean => /\/(\.|node_modules\/)/.test(path);

/** Folders are searched as `outrider check` searches them. */
export async function pickedSources(picked: readonly PickedFile[]): Promise<LevelSource[]> {
  const { legend } = levelOptionsOf(useFileOptions.getState());
  const sources: LevelSource[] = [];
  for (const one of picked.toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))) {
    const { path } = one;
    const bytes = (): Promise<Uint8Array> => readPicked(one, maxCourseBytes(path));
    const isLevel = path.includes('/')
      ? !isHidden(path) && (await isCourseInFolder(path, bytes, legend))
      : !isCompanionFile(path);
    if (!isLevel) continue;
    async function readInFolder(inner: string): Promise<Uint8Array | null> {
      const found = picked.find((other) => other.path === path.replace(/[^/]*$/, '') + inner);
      if (!found && !path.includes('/')) throw new InputError(`${path} needs ${inner}. Choose both, or their folder.`);
      return found ? readPicked(found, MAX_MODEL_BYTES) : null;
    }
    const read: LevelSource['read'] = async (catalogue, options) =>
      readCourse(await bytes(), path, { ...levelOptionsOf(options), catalogue, readInFolder });
    sources.push({ id: `picked ${path}`, name: path, read });
  }
  if (sources.length === 0) throw new InputError(`Found no level there, expected ${SCANNED_EXTENSIONS_TEXT} files.`);
  return sources;
}

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A folder's entries come in batches, of which the last is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    for (const inner of batch) if (!isHidden(`/${inner.name}/`)) found.push(await filesUnder(inner));
  }
}

/** Call it while the drop is being handled: its items are gone afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : file ? [{ file, path: file.name }] : [];
  });
  return (await Promise.all(found)).flat();
}
