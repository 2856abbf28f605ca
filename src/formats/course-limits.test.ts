import { expect, test } from 'vitest';
import { builtInCatalogue, runnerContent } from '../core/runner/model/content';
import { checkPlan } from '../core/sweep/check';
import { newPlan } from '../core/sweep/plan';
import { readCourse } from './course-file';

const catalogue = builtInCatalogue();
const GROUND = [{ x: [-9, 9], z: [0, 100] }];
const box = (z, size = [1, 1, 1], yaw = 0) => ({ name: 'box', shape: 'box', position: [0, 0, z], size, yaw });
const read = (course) =>
  readCourse(Buffer.from(JSON.stringify({ format: 'outrider-course', version: 1, ...course })), 'a.json', {
    catalogue,
  });
const plan = (course) => checkPlan(newPlan({ seeds: 1, content: runnerContent({ name: 'a', ...course }) }));

test.each([
  ['an obstacle far ahead', GROUND, [box(9_999_999)], 'a course 10000000 m long'],
  ['an obstacle far behind', GROUND, [box(-999_950)], 'from z = -999951 to 100'],
  ['a deep obstacle', GROUND, [box(960_000, [1, 1, 100_000])], 'a course 1010000 m long'],
  ['a wide obstacle, turned', GROUND, [box(960_000, [100_000, 1, 2], 90)], 'a course 1010000 m long'],
  ['long ground', [{ x: [-9, 9], z: [0, 1_000_001] }], [], 'a course 1000001 m long'],
  ['wide ground', [{ x: [-501, 9], z: [0, 100] }], [], 'expected x within ±500 m'],
  ['a tall obstacle', GROUND, [box(50, [1, 100_001, 1])], 'obstacles[0].size[1]'],
  ['too many obstacles', GROUND, new Array(100_001).fill(box(50)), 'found 100001 obstacles'],
])('a course with %s is refused, in its own file or in a plan', async (_, ground, obstacles, message) => {
  await expect(read({ ground, obstacles })).rejects.toThrow(message);
  expect(() => plan({ ground, obstacles })).toThrow(message);
});

test('a course of exactly the greatest length is taken', async () => {
  const course = { ground: GROUND, obstacles: [box(999_999.5)] };
  expect([(await read(course)).course.obstacles, plan(course).runs]).toEqual([course.obstacles, 1]);
});

test('a prefab larger than a catalogue file allows is refused in a plan', () => {
  const content = runnerContent();
  content.catalogue.themes[0].prefabs[0].parts[0].size = [1, 1, 1e10];
  expect(() => checkPlan(newPlan({ seeds: 1, distance: 100, content }))).toThrow(
    /found 10,000,000,000 m in .* expected at most 20,000/,
  );
});

test('scanner settings that multiply to millions of rays get a warning', () => {
  const settings = { 'scanner.xStep': 0.005, 'scanner.rowGap': 0.01, 'scanner.width': 100 };
  // 1,001 rows of 20,001 rays.
  expect(checkPlan(newPlan({ seeds: 1, distance: 100, settings })).warnings).toEqual([
    expect.stringContaining('is wider than the ground'),
    expect.stringContaining('20,021,001 rays a segment'),
  ]);
});
