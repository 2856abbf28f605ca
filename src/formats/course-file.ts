// Reads a course in any format, and describes the formats for dialogs and help text.
import { type Catalogue, withLevelMeshes } from '../core/runner/model/catalogue';
import type { Course } from '../core/runner/model/course';
import type { CourseContext, CourseFormat, LevelOptions } from './courses/course-format';
import { json } from './courses/json';
import { COURSE_FORMATS } from './courses/list';
import { readLegend } from './courses/tile-legend';
import { checkFileSize, MAX_FILE_BYTES, refuseLfsPointer } from './user-file';

export interface OpenedCourse {
  course: Course;
  /** The one that was given, with the course's own meshes. The course works with no other. */
  catalogue: Catalogue;
}

const extensionOf = (fileName: string): string => fileName.match(/\.(\w+)$/)?.[1].toLowerCase() ?? '';
const orList = (words: string[]): string => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);

export const COURSE_EXTENSIONS = COURSE_FORMATS.flatMap(({ extensions }) => extensions);
/** For a file input's `accept`. */
export const COURSE_ACCEPT = COURSE_EXTENSIONS.map((extension) => `.${extension}`).join();
/** Such as `JSON or CSV`. */
export const COURSE_FORMAT_NAMES = orList(COURSE_FORMATS.map(({ name }) => name));
/** What a folder scan looks for, such as `.json or .csv`. */
export const SCANNED_EXTENSIONS_TEXT = orList(COURSE_EXTENSIONS.map((extension) => `.${extension}`));

export function courseFormatOf(fileName: string): CourseFormat | undefined {
  return COURSE_FORMATS.find(({ extensions }) => extensions.includes(extensionOf(fileName)));
}

export function maxCourseBytes(fileName: string): number {
  return courseFormatOf(fileName)?.maxBytes ?? MAX_FILE_BYTES;
}

/** Whether a folder scan takes the file for a course. It is read only if its extension does not tell. */
export async function isCourseInFolder(
  fileName: string,
  read: () => Promise<Uint8Array>,
  legend?: LevelOptions['legend'],
): Promise<boolean> {
  const format = courseFormatOf(fileName);
  if (!format?.isLevel) return format !== undefined;
  // A file that cannot be read is taken, so that its error is shown.
  const bytes = await read().catch(() => null);
  return bytes === null || format.isLevel(bytes, fileName, { legend });
}

/** The extension picks the format. A file with an unknown extension, such as a pipe, is read as JSON. */
export async function readCourse(bytes: Uint8Array, fileName: string, context: CourseContext): Promise<OpenedCourse> {
  checkFileSize(bytes.length, fileName, maxCourseBytes(fileName));
  refuseLfsPointer(bytes, fileName);
  const catalogue = withLevelMeshes(context.catalogue);
  const format = courseFormatOf(fileName) ?? json;
  const { course, meshes } = await format.read(bytes, fileName, { ...context, catalogue });
  return { course, catalogue: withLevelMeshes(catalogue, { levelMeshes: meshes }) };
}

/** Whether it is a buffer or a texture, which users pick together with a glTF level. */
export function isCompanionFile(fileName: string): boolean {
  return /\.(bin|png|jpe?g|webp|ktx2)$/i.test(fileName);
}

/** From options whose legend is still text, as the window holds them. */
export function levelOptionsOf(
  given: Pick<LevelOptions, 'forward'> & { legend?: { fileName: string; text: string } },
): LevelOptions {
  const { forward, legend } = given;
  return { forward, legend: legend && readLegend(new TextEncoder().encode(legend.text), legend.fileName) };
}
