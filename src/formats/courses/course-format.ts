import type { Catalogue, LevelMesh } from '../../core/runner/model/catalogue';
import type { Course } from '../../core/runner/model/course';
import type { ReadInFolder } from '../folder';
import type { Legend } from './tile-legend';

export const FORWARD_AXES = ['x', '-x', 'z', '-z'] as const;

/** How to read the formats that leave something unsaid. */
export interface LevelOptions {
  /** For a glTF level without both markers: the direction of travel, in glTF's axes. */
  forward?: (typeof FORWARD_AXES)[number];
  /** For tile text. */
  legend?: Legend;
}

export interface CourseContext extends LevelOptions {
  catalogue: Catalogue;
  /** Reads the files beside the course, such as a glTF file's .bin. */
  readInFolder?: ReadInFolder;
}

/** Readers also run in the window, so they cannot use Node. */
export interface CourseFormat {
  /** For help text, such as `CSV`. */
  name: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** The default is MAX_FILE_BYTES. */
  maxBytes?: number;
  /** For extensions that other files share: whether a folder scan takes this file. */
  isLevel?(bytes: Uint8Array, fileName: string, options: LevelOptions): Promise<boolean>;
  /** Throws an InputError that starts with `fileName`. */
  read(bytes: Uint8Array, fileName: string, context: CourseContext): Promise<{ course: Course; meshes?: LevelMesh[] }>;
}
