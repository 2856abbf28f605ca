import { expect, test } from 'vitest';
import { courseOf, recordSession, TRACK } from '../../testing/record';
import { reduce } from './testing/logs';

const extent = (outline, axis) => [Math.min, Math.max].map((pick) => pick(...outline.map((corner) => corner[axis])));
const near = (...values) => values.map((value) => expect.closeTo(value, 6));

test('a plan view shows true footprints, the rays that hit and the end of a path', async () => {
  const course = courseOf({
    ground: [
      { x: TRACK, z: [0, 100] },
      { x: TRACK, z: [130, 200] },
    ],
    obstacles: [{ position: [0, 0.5, 55], size: [2, 1, 2], yaw: 45 }],
  });
  const { rows } = reduce(await recordSession({ course, duration: 0.1 })).records({ plans: true });

  const { shapes } = rows.find((row) => row.agent === 'aerial').plan;
  const culprit = shapes.find((shape) => shape.fill === 'alert' && shape.opacity > 0.2);
  // Turned by 45°, the square is a diamond, and not its bounding box.
  expect(culprit.outline).toEqual([
    near(55 - Math.SQRT2, 0),
    near(55, -Math.SQRT2),
    near(55 + Math.SQRT2, 0),
    near(55, Math.SQRT2),
  ]);
  const corridor = shapes.find((shape) => shape.stroke === 'ink').outline;
  expect([extent(corridor, 0), extent(corridor, 1)]).toEqual([[50, 60], near(-1.075, 1.075)]);
  const hits = shapes.filter((shape) => shape.fill === 'aerial' && shape.outline.length === 4);
  expect(hits.map(({ outline }) => extent(outline, 0)[1])).toEqual(near(54, 54.5, 55, 55.5, 56));
  // One metre from its centre, the diamond is 2 (√2 − 1) = 0.83 m wide.
  expect(extent(hits[0].outline, 1)).toEqual(near(-0.4, 0.4));

  const pit = rows.find((row) => row.pathEnd).plan;
  expect(pit.crosses[0].along).toBeGreaterThan(98);
  const ground = pit.shapes.filter((shape) => shape.fill === 'surface').map(({ outline }) => extent(outline, 0));
  expect(ground.some(([start, end]) => start < 115 && end > 100)).toBe(false);
  expect(pit.along[1]).toBeGreaterThan(105);
});
