// Each format's sample, fixtures/course-formats/sample.EXTENSION, holds one box of 4 × 3 × 2 m centred at (1, 1.5, 40).
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../core/input-error';
import { builtInCatalogue } from '../core/runner/model/content';
import { hasGroundAt } from '../core/runner/model/geometry';
import { COURSE_EXTENSIONS } from '../formats/course-file';
import { COURSE_FORMATS } from '../formats/courses/list';
import { listCourseFiles, openCourse } from './content/files';
import { identifyOpenable } from './openable';
import { scratchFolder } from './testing/scratch';

const catalogue = builtInCatalogue();

test('no two formats share an extension', () => {
  expect([...new Set(COURSE_EXTENSIONS)]).toEqual(COURSE_EXTENSIONS);
});

describe.each(COURSE_FORMATS)('$name', ({ extensions, sharedExtensions = [] }) => {
  const sample = () =>
    readFileSync(path.join(import.meta.dirname, `../../fixtures/course-formats/sample.${extensions[0]}`));

  function saved(name, bytes) {
    const file = path.join(scratchFolder(), name);
    writeFileSync(file, bytes);
    return file;
  }

  test.each([...extensions, ...sharedExtensions])(
    'the sample as .%s is read, and opens when dropped',
    async (extension) => {
      const file = saved(`My level.v2.${extension.toUpperCase()}`, sample());
      const { ground, obstacles } = await openCourse(file, catalogue);
      expect(obstacles).toMatchObject([{ position: [1, 1.5, 40], size: [4, 3, 2] }]);
      expect(hasGroundAt(ground, 1, 40)).toBe(true);
      expect(await identifyOpenable(file)).toEqual({ kind: 'course', path: file });

      const scan = listCourseFiles([path.dirname(file)], []);
      if (extensions.includes(extension)) expect(await scan).toEqual([file]);
      else await expect(scan).rejects.toThrow(`.${extensions[0]}`);
    },
  );

  test('a damaged sample is refused by name', async () => {
    const file = saved(`damaged.${extensions[0]}`, sample().subarray(0, 5));
    const error = await openCourse(file, catalogue).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(file);
  });
});
