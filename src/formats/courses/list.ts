import type { CourseFormat } from './course-format';
import { csv } from './csv';
import { gltf } from './gltf';
import { json } from './json';
import { tiles } from './tiles';

/** File dialogs, drops, folder scans and help text all follow this list. Each format has a sample in fixtures/course-formats. */
export const COURSE_FORMATS: readonly CourseFormat[] = [json, csv, gltf, tiles];
