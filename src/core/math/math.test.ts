import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convexHull } from './convex-hull';
import { cosDegrees, naturalLog, roundToMilli, sinDegrees, tolerantCeil } from './portable';
import { randomIndex, randomStream, shuffled } from './random';

test("sine, cosine and logarithm agree with the engine's own", () => {
  fc.assert(
    fc.property(fc.double({ min: -720, max: 720, noNaN: true }), (degrees) => {
      expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 13);
      expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 13);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(fc.double({ min: 1e-30, max: 1e30, noNaN: true }), (value) => {
      expect(naturalLog(value)).toBeCloseTo(Math.log(value), 12);
    }),
    { seed: 1 },
  );
});

test('right angles are exact, and no result is negative zero', () => {
  expect([0, 90, 180, 270, -90].map(sinDegrees)).toEqual([0, 1, 0, -1, -1]);
  expect([roundToMilli(-0.0001), tolerantCeil(0), tolerantCeil(2.1 / 0.3)]).toEqual([0, 0, 7]);
});

test('the first draws of neighbouring streams are uniform and unrelated', () => {
  const counts = new Array(100).fill(0);
  for (let tile = 0; tile < 20_000; tile++) {
    counts[10 * randomIndex(randomStream(1, 'tile', tile), 10) + randomIndex(randomStream(2, 'tile', tile), 10)]++;
  }
  const chiSquared = counts.reduce((sum, count) => sum + ((count - 200) * (count - 200)) / 200, 0);
  // The 0.1% and 99.9% points of χ² with 99 degrees of freedom.
  expect(chiSquared).toBeGreaterThan(61.1);
  expect(chiSquared).toBeLessThan(148.2);
});

test('a shuffle reaches every order about equally often', () => {
  const random = randomStream(3);
  const counts = new Map();
  for (let i = 0; i < 6000; i++) {
    const order = shuffled(random, ['a', 'b', 'c']).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test.each([
  ['inner, edge and repeated points', '1,1 2,2 0,0 1,0 0,2 2,0 0,0', '0,0 2,0 2,2 0,2'],
  ['points on one line', '1,1 0,0 2,2 1,1', '0,0 2,2'],
  ['two points', '0,0 1,2', '0,0 1,2'],
])('the convex hull of %s has only the corners, anticlockwise', (_, points, corners) => {
  expect(convexHull(points.split(' ').map((point) => point.split(',').map(Number))).join(' ')).toBe(corners);
});

test('the convex hull of no points is empty', () => {
  expect(convexHull([])).toEqual([]);
});
