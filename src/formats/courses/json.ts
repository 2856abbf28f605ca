import { parseCourse } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { parseUserFile } from '../user-file';
import type { CourseFormat } from './course-format';

export const json: CourseFormat = {
  name: 'JSON',
  extensions: ['json'],
  read: async (bytes, fileName, { catalogue }) => ({
    course: parseCourse(parseUserFile(bytes, fileName), fileName, buildShapeLibrary(catalogue)),
  }),
};
