import { parseCourse } from '../../core/runner/model/course';
import { parseUserFile } from '../user-file';
import type { CourseFormat } from './course-format';

export const json: CourseFormat = {
  name: 'JSON',
  extensions: ['json'],
  read: (bytes, fileName, shapes) => parseCourse(parseUserFile(bytes, fileName), fileName, shapes),
};
