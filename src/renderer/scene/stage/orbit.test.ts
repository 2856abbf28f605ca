import fc from 'fast-check';
import { expect, test } from 'vitest';
import { orbitOf, panOrbit, shotOf, turnOrbit, zoomOrbit } from './orbit';

const near = (point) => point.map((value) => expect.closeTo(value, 6));
const lookingRight = { target: [0, 1, 100], yaw: Math.PI / 2, pitch: 0.5, distance: 10 };

test('freeing a camera leaves it where it stood', () => {
  const point = fc.tuple(...[20, 20, 100_000].map((most) => fc.integer({ min: -most, max: most })));
  fc.assert(
    fc.property(point, point, (eye, target) => {
      expect(shotOf(orbitOf({ eye, target }))).toEqual({ eye: near(eye), target });
    }),
    { seed: 4 },
  );
});

test('it slides along its own axes', () => {
  expect(panOrbit(lookingRight, 0, 0.5).target).toEqual(near([5, 1, 100]));
  expect(panOrbit(lookingRight, 0.5, 0).target).toEqual(near([0, 1, 95]));
});

test('it cannot go under its target, over the top, or into it', () => {
  expect(shotOf(turnOrbit(lookingRight, 0, -9)).eye[1]).toBeGreaterThan(1);
  expect(shotOf(turnOrbit(lookingRight, 0, 9)).eye[0]).toBeLessThan(0);
  expect(zoomOrbit(lookingRight, 0).distance).toBe(1.5);
});
