// Reads a course in any format, and describes the formats for dialogs and help text.
import type { Course } from '../core/runner/model/course';
import type { ShapeLibrary } from '../core/runner/model/shapes';
import type { CourseFormat } from './courses/course-format';
import { json } from './courses/json';
import { COURSE_FORMATS } from './courses/list';
import { checkFileSize } from './user-file';

const allExtensions = ({ extensions, sharedExtensions = [] }: CourseFormat): string[] => [
  ...extensions,
  ...sharedExtensions,
];
const extensionOf = (fileName: string): string => fileName.match(/\.(\w+)$/)?.[1].toLowerCase() ?? '';
const orList = (words: string[]): string => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);

export const COURSE_EXTENSIONS = COURSE_FORMATS.flatMap(allExtensions);
/** For a file input's `accept`. */
export const COURSE_ACCEPT = COURSE_EXTENSIONS.map((extension) => `.${extension}`).join();
/** Such as `JSON or CSV`. */
export const COURSE_FORMAT_NAMES = orList(COURSE_FORMATS.map(({ name }) => name));

const SCANNED_EXTENSIONS = COURSE_FORMATS.flatMap(({ extensions }) => extensions);
/** What a folder scan looks for, such as `.json or .csv`. */
export const SCANNED_EXTENSIONS_TEXT = orList(SCANNED_EXTENSIONS.map((extension) => `.${extension}`));

/** Whether a folder scan takes the file for a course. */
export function isScannedCourse(fileName: string): boolean {
  return SCANNED_EXTENSIONS.includes(extensionOf(fileName));
}

export function courseFormatOf(fileName: string): CourseFormat | undefined {
  return COURSE_FORMATS.find((format) => allExtensions(format).includes(extensionOf(fileName)));
}

/** The extension picks the format. A file with an unknown extension, such as a pipe, is read as JSON. */
export function readCourse(bytes: Uint8Array, fileName: string, shapes: ShapeLibrary): Course {
  checkFileSize(bytes.length, fileName);
  return (courseFormatOf(fileName) ?? json).read(bytes, fileName, shapes);
}
