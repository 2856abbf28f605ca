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

test('a stretch longer than a tile is cut at its widest free ground', async () => {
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
});

test('content with no break is cut into stretches of at most a tile, each at a place to stand', async () => {
  const kerb = { position: [-9, 0.1, 350], size: [0.3, 0.2, 500] };
  const walls = [170, 260, 350].map((z) => ({ position: [1.6, 2, z], size: [24, 4, 12] }));
  const stretches = await stretchesOf({ obstacles: [kerb, ...walls] });
  expect([stretches[0].id, stretches.at(-1).zEnd]).toEqual(['s100', 600]);
  stretches.forEach(({ zStart, zEnd, startY }, i) => {
    expect(zEnd - zStart).toBeLessThanOrEqual(98);
    if (i > 0) expect([zStart, startY]).toEqual([stretches[i - 1].zEnd, 0]);
    for (const { position } of walls) expect(Math.abs(zEnd - position[2])).toBeGreaterThan(6.5);
  });
});

test('islands over a pit are cut on top of one', async () => {
  const islands = Array.from({ length: 15 }, (_, i) => ({ position: [0, 1.5, 105 + 10 * i], size: [4, 1, 5] }));
  const ground = [0, 255].map((z) => ({ x: TRACK, z: [z, z + 100] }));
  const [first, second] = await stretchesOf({ ground, obstacles: islands });
  expect(second).toMatchObject({ zStart: first.zEnd, startY: expect.closeTo(2, 1), zEnd: 255 });
  expect(Math.abs((first.zEnd % 10) - 5)).toBeLessThan(1);
});

test('a stretch that is cut on a long floor of slabs has the slabs that follow the cut', async () => {
  const slabs = Array.from({ length: 150 }, (_, i) => ({ position: [0, 0.5, 1 + 2 * i], size: [8, 1, 2] }));
  const [{ zEnd, runOut, ahead }] = await stretchesOf({ ground: [], obstacles: slabs });
  expect(runOut).toBeGreaterThan(20);
  expect(ahead.objects.filter(({ position }) => position[2] < zEnd + 10).length).toBeGreaterThanOrEqual(4);
});

test('every obstacle lies in a stretch, and only a cut brings two stretches together', async () => {
  const span = fc.tuple(fc.nat(650), fc.integer({ min: 1, max: 45 })).map(([near, length]) => [near, near + length]);
  await fc.assert(
    fc.asyncProperty(fc.array(span, { maxLength: 25, size: 'max' }), async (spans) => {
      const stretches = await stretchesOf({ obstacles: spans.map(post) });
      expect(new Set(stretches.flatMap(({ objects }) => objects)).size).toBe(spans.length);
      stretches.forEach(({ zStart, zEnd, objects, startY, endsAtCut }, i) => {
        const gap = zStart - (stretches[i - 1]?.zEnd ?? -Infinity);
        expect(startY === undefined ? gap >= 2 : gap === 0).toBe(true);
        if (startY === undefined)
          expect(Math.min(...objects.map(({ position, size }) => position[2] - size[2] / 2))).toBe(zStart);
        if (!endsAtCut) expect(Math.max(...objects.map(({ position, size }) => position[2] + size[2] / 2))).toBe(zEnd);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});
