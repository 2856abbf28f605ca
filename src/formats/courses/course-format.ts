import type { Course } from '../../core/runner/model/course';
import type { ShapeLibrary } from '../../core/runner/model/shapes';

export interface CourseFormat {
  /** For help text, such as `CSV`. */
  name: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** Extensions that other files share. Such a file is read when the user picks it, but skipped in a folder. */
  sharedExtensions?: string[];
  /** Throws an InputError that starts with `fileName`. It also runs in the window, so it cannot use Node. */
  read(bytes: Uint8Array, fileName: string, shapes: ShapeLibrary): Course;
}
