import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseOf } from '../../testing/record';
import { builtInCatalogue } from './content';
import { hasGroundAt } from './geometry';
import { unitPrimitive } from './primitives';
import { buildShapeLibrary, placeObject } from './shapes';
import { mergeIntoSlabs } from './slabs';

/** Positive only if the mesh is closed and faces outward. */
function volumeOf({ vertices, indices }) {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.slice(i, i + 3).map((index) => vertices.slice(3 * index, 3 * index + 3));
    volume +=
      a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return volume / 6;
}

test.each([
  ['box', 1],
  ['cylinder', Math.PI / 4],
  ['cone', Math.PI / 12],
  ['sphere', Math.PI / 6],
])('a unit %s faces outward and has nearly its true volume', (shape, volume) => {
  const share = volumeOf(unitPrimitive(shape)) / volume;
  expect(share).toBeGreaterThan(0.97);
  expect(share).toBeLessThan(1 + 1e-9);
});

test('a positive yaw turns +z toward +x', () => {
  const beam = { id: 'a', name: 'beam', shape: 'box', position: [0, 1, 100], size: [0.01, 2, 10], yaw: 30 };
  const { vertices } = placeObject(beam, buildShapeLibrary(builtInCatalogue())).solids[0];
  const farEnd = vertices.findIndex((value, i) => i % 3 === 2 && value > 4);
  expect(vertices[farEnd - 2]).toBeCloseTo(2.5, 1);
});

test('slabs cover exactly the ground, and abutting tiles become one', () => {
  const interval = fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 4 })).map(([low, length]) => [low, low + length]);
  fc.assert(
    fc.property(fc.array(fc.record({ x: interval, z: interval }), { minLength: 1, maxLength: 6 }), (ground) => {
      const slabs = mergeIntoSlabs(ground);
      for (let x = 0.5; x < 10; x++) {
        for (let z = 0.5; z < 10; z++) expect(hasGroundAt(slabs, x, z)).toBe(hasGroundAt(ground, x, z));
      }
    }),
    { seed: 1 },
  );
  const tiles = [0, 96, 192].map((z) => ({ x: [-1, 1], z: [z, z + 96] }));
  expect(mergeIntoSlabs(tiles)).toEqual([{ x: [-1, 1], z: [0, 288] }]);
});

test('a course may leave out names, yaw and the size of a prefab', () => {
  const prefab = builtInCatalogue().themes[0].prefabs[0].name;
  const { name, obstacles } = courseOf({ obstacles: [{ shape: prefab, position: [0, 1, 50] }] });
  expect(name).toBe('test');
  expect(obstacles[0]).toMatchObject({
    name: prefab,
    yaw: 0,
    size: buildShapeLibrary(builtInCatalogue()).get(prefab).size,
  });
});

test.each([
  [{ version: 2 }, /test.json is outrider-course version 2, from a newer Outrider/],
  [{ format: 'other' }, /found format "other", expected "outrider-course"/],
  [{ ground: [{ x: [0, 1], z: [9, 3] }] }, /at ground\[0\].z: found \[9,3\], expected \[low, high\]/],
  [
    { obstacles: [{ position: [0, 0, 0], size: [1, -1, 1] }] },
    /at obstacles\[0\].size\[1\]: found -1, expected number to be >=0.001/,
  ],
  [{ obstacles: [{ position: [0, 0, 0] }] }, /found no size/],
  [{ obstacles: [{ shape: 'cylnder', position: [0, 0, 0], size: [1, 1, 1] }] }, /Did you mean "cylinder"/],
  [{ obstacle: [] }, /Unrecognized key: "obstacle"/],
])('a bad course is refused with the cause: %j', (file, message) => {
  expect(() => courseOf(file)).toThrow(message);
});
