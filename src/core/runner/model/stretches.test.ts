import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseOf, TRACK } from '../../testing/record';
import { questionsOf } from '../testing/generate';

const post = ([near, far]) => ({ position: [0, 1, (near + far) / 2], size: [1, 2, far - near] });
const LONG = [{ x: TRACK, z: [0, 700] }];
const stretchesOf = async (course) =>
  (await questionsOf({ course: courseOf({ ground: LONG, ...course }) })).map(({ stretch }) => stretch);
const spansOf = async (course) => (await stretchesOf(course)).map(({ zStart, zEnd }) => [zStart, zEnd]);

test('extents under 20 m apart merge, across tiles, and those 20 m apart do not', async () => {
  expect(
    await spansOf({
      obstacles: [
        [80, 85],
        [104.9, 110],
        [130, 131],
      ].map(post),
    }),
  ).toEqual([
    [80, 110],
    [130, 131],
  ]);
  expect(await spansOf({})).toEqual([]);
});

test('a pit, or ground missing from part of the width, is a stretch', async () => {
  const ground = [
    { x: TRACK, z: [0, 90] },
    { x: TRACK, z: [100, 300] },
    { x: [0, 2], z: [300, 310] },
    { x: TRACK, z: [310, 400] },
  ];
  expect(await stretchesOf({ ground })).toMatchObject([
    { id: 's90', zStart: 90, zEnd: 100, hasGap: true, ground: [{ z: [70, 90] }, { z: [100, 120] }] },
    { id: 's300', zStart: 300, zEnd: 310, hasGap: true },
  ]);
});

test('a stretch longer than a tile is cut at its widest free ground, and never through an obstacle', async () => {
  const chain = [
    [100, 120],
    [125, 140],
    [155, 190],
    [194, 230],
  ].map(post);
  expect(await stretchesOf({ obstacles: chain })).toMatchObject([
    { zStart: 100, zEnd: 140, runUp: 20, runOut: 15 },
    { zStart: 155, zEnd: 230, runUp: 15, runOut: 20 },
  ]);
  expect(
    await spansOf({
      obstacles: [
        [100, 250],
        [250.5, 300],
      ].map(post),
    }),
  ).toEqual([[100, 300]]);
});

test('every obstacle lies in exactly one stretch, and stretches keep apart', async () => {
  const span = fc.tuple(fc.nat(650), fc.integer({ min: 1, max: 45 })).map(([near, length]) => [near, near + length]);
  await fc.assert(
    fc.asyncProperty(fc.array(span, { maxLength: 25, size: 'max' }), async (spans) => {
      const stretches = await stretchesOf({ obstacles: spans.map(post) });
      expect(stretches.flatMap(({ objects }) => objects)).toHaveLength(spans.length);
      stretches.forEach(({ zStart, zEnd, objects }, i) => {
        expect(Math.min(...objects.map(({ position, size }) => position[2] - size[2] / 2))).toBe(zStart);
        expect(Math.max(...objects.map(({ position, size }) => position[2] + size[2] / 2))).toBe(zEnd);
        expect(zStart - (stretches[i - 1]?.zEnd ?? -Infinity)).toBeGreaterThanOrEqual(2);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});
