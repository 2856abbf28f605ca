import { parseCourse } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { parseUserFile } from '../user-file';
import type { CourseFormat } from './course-format';

export const json: CourseFormat = {
  name: 'JSON',
  extensions: ['json'],
  // A corpus keeps its legend beside its levels.
  isLevel: async (bytes) => !/^\s*\{\s*"tiles"\s*:\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 100))),
  read: async (bytes, fileName, { catalogue }) => ({
    course: parseCourse(parseUserFile(bytes, fileName), fileName, buildShapeLibrary(catalogue)),
  }),
};
