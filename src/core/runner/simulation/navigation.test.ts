import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseOf, recordSession, services, TRACK } from '../../testing/record';
import { findPath } from '../engine/navigation/path';
import { lerpPoint, nearestPoint, planDistance } from '../engine/navigation/queries';
import { bakeCourse } from '../testing/bake-course';

const box = (x, z, width, height, depth) => ({ position: [x, height / 2, z], size: [width, height, depth] });
const SHORT = [{ x: TRACK, z: [0, 60] }];

function pathOn(mesh, from, to) {
  const start = nearestPoint(mesh, from);
  const goal = nearestPoint(mesh, to, (polygon) => polygon.region === start.polygon.region);
  return [start.position, ...findPath(start, goal)];
}

test('no island is left inside or on top of an obstacle', async () => {
  const mesh = await bakeCourse(courseOf({ ground: SHORT, obstacles: [box(0, 24, 8, 5, 8), box(0, 45, 6, 1, 6)] }));
  expect(new Set(mesh.chunks.flat().map((polygon) => polygon.region)).size).toBe(1);
  expect(planDistance(nearestPoint(mesh, [0, 0, 24]).position, [0, 0, 24])).toBeGreaterThan(4.3);
  expect(planDistance(nearestPoint(mesh, [0, 1, 45]).position, [0, 1, 45])).toBeGreaterThan(3.3);
});

test('a path is straight over open ground, and nearly the shortest round a box', async () => {
  expect(pathOn(await bakeCourse(courseOf({ ground: SHORT })), [-5, 0, 2], [8, 0, 58])).toHaveLength(2);
  const path = pathOn(
    await bakeCourse(courseOf({ ground: SHORT, obstacles: [box(1, 30, 8, 3, 2)] })),
    [0, 0, 20],
    [0, 0, 40],
  );
  const length = path.slice(1).reduce((sum, corner, i) => sum + planDistance(path[i], corner), 0);
  // To the left corner, 3.5 m aside and 8.5 m on; 3 m along the box; and back.
  expect(length).toBeCloseTo(2 * Math.sqrt(3.5 * 3.5 + 8.5 * 8.5) + 3, -0.2);
});

test('a path never passes through an obstacle or leaves the navmesh', async () => {
  const obstacle = fc.tuple(
    fc.integer({ min: -8, max: 11 }),
    fc.integer({ min: 10, max: 50 }),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 5 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(obstacle, { minLength: 4, maxLength: 14 }), async (boxes) => {
      const obstacles = boxes.map(([x, z, width, depth]) => box(x, z, width, 3, depth));
      const mesh = await bakeCourse(courseOf({ ground: SHORT, obstacles }));
      const path = pathOn(mesh, [0, 0, 2], [3, 0, 58]);
      const points = path
        .slice(1)
        .flatMap((corner, i) => Array.from({ length: 30 }, (_, n) => lerpPoint(path[i], corner, n / 30)));
      const isInside = ([x, , z]) =>
        boxes.some(
          ([bx, bz, width, depth]) => Math.abs(x - bx) < width / 2 + 0.2 && Math.abs(z - bz) < depth / 2 + 0.2,
        );
      expect(points.filter(isInside)).toEqual([]);
      expect(Math.max(...points.map((point) => planDistance(nearestPoint(mesh, point).position, point)))).toBeLessThan(
        1e-6,
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('bakes take effect after the delay, one at a time, for each of the three reasons', async () => {
  const { ofType, column } = await recordSession({ preset: 'dense', distance: 500, set: { 'spawner.bands': 1 } });
  const [first, ...later] = ofType('bake');
  expect(first).toMatchObject({ tick: 0, reasons: ['start'] });
  expect(new Set(later.flatMap((bake) => bake.reasons))).toEqual(new Set(['tile', 'removal', 'distance']));
  later.forEach((bake, i) => {
    expect(bake.tick - bake.requestedTick).toBe(25);
    expect(bake.requestedTick).toBeGreaterThanOrEqual(later[i - 1]?.tick ?? 0);
    expect(bake.zStart).toBeLessThanOrEqual(column('playerZ')[bake.requestedTick] - 50);
    expect(bake.zEnd).toBeGreaterThanOrEqual(column('playerZ')[bake.requestedTick] + 600);
  });
});

test('a late worker holds the tick and changes nothing; a failed one stops the session', async () => {
  const late = async (job, input) => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    return services.offload(job, input);
  };
  expect((await recordSession({ distance: 200, offload: late })).end).toEqual(
    (await recordSession({ distance: 200 })).end,
  );
  let bakes = 0;
  const failing = (job, input) =>
    job.name === 'bake' && ++bakes > 2 ? Promise.reject(new Error('worker died')) : services.offload(job, input);
  await expect(recordSession({ distance: 200, offload: failing })).rejects.toThrow('worker died');
});
