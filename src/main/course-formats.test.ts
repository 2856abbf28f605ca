// Each format's sample, fixtures/course-formats/sample.EXTENSION, holds one wall, 3 m high and 2 m deep, at z = 40.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../core/input-error';
import { builtInCatalogue } from '../core/runner/model/content';
import { courseExtent } from '../core/runner/model/course';
import { COURSE_EXTENSIONS } from '../formats/course-file';
import { COURSE_FORMATS } from '../formats/courses/list';
import { listCourseFiles, openCourse } from './content/files';
import { identifyOpenable } from './openable';
import { scratchFolder } from './testing/scratch';

const catalogue = builtInCatalogue();

test('no two formats share an extension', () => {
  expect([...new Set(COURSE_EXTENSIONS)]).toEqual(COURSE_EXTENSIONS);
});

describe.each(COURSE_FORMATS)('$name', ({ extensions }) => {
  const sample = () =>
    readFileSync(path.join(import.meta.dirname, `../../fixtures/course-formats/sample.${extensions[0]}`));

  function saved(name, bytes) {
    const file = path.join(scratchFolder(), name);
    writeFileSync(file, bytes);
    return file;
  }

  test.each(extensions)('the sample as .%s is read, and opens when dropped', async (extension) => {
    const file = saved(`My level.v2.${extension.toUpperCase()}`, sample());
    const { course } = await openCourse(file, catalogue);
    const walls = course.obstacles.filter(({ size }) => size[1] > 1);
    expect(walls.map(({ position, size }) => [position[2], size[1], size[2]])).toEqual([[40, 3, 2]]);
    expect(courseExtent(course, 'z')[1]).toBeGreaterThan(41);
    expect(await identifyOpenable(file)).toEqual({ kind: 'course', path: file });

    expect(await listCourseFiles([path.dirname(file)], [])).toEqual([file]);
  });

  test('a damaged sample is refused by name', async () => {
    const file = saved(`damaged.${extensions[0]}`, sample().subarray(0, 5));
    const error = await openCourse(file, catalogue).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(file);
  });
});
