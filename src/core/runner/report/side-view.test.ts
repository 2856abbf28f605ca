import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { chartToSvg, SVG_FILE_FRAME } from '../../analysis/draw-chart';
import { builtInCatalogue } from '../model/content';
import { buildShapeLibrary, placeObject } from '../model/shapes';
import { scenePlan } from './scene-plan';
import { createSilhouette } from './silhouette';

const library = buildShapeLibrary(builtInCatalogue());
const extent = (outline, axis) => [Math.min, Math.max].map((pick) => pick(...outline.map((corner) => corner[axis])));
const polygons = ({ outline, others = [] }) => [outline, ...others];
const svgOf = (chart) => chartToSvg(chart, { ...SVG_FILE_FRAME, document: parseHTML('<html></html>').document });

function planOf(obstacles, { ground = [], length = 40, ruling = null } = {}) {
  const solids = obstacles.flatMap((one, id) => placeObject({ id, shape: 'box', yaw: 0, ...one }, library).solids);
  const scene = { solids, ground, player: { radius: 0.5, height: 1.8 }, trackX: [-5, 5], corridorX: [-1, 1] };
  return scenePlan(scene, { title: 'A level', along: [0, length], drawn: [0, length], ruling });
}

test('the side view shows heights, slopes, pits and hazards', () => {
  const { side } = planOf(
    [
      { position: [0, 1.5, 5], size: [10, 0.4, 1] },
      { position: [0, 1, 12], size: [4, 2, 6], shape: 'wedge' },
      { position: [0, 0.1, 30], size: [4, 0.2, 2], hazard: true },
    ],
    {
      ground: [
        [0, 20],
        [26, 40],
      ].map((z) => ({ x: [-5, 5], z })),
    },
  );
  const [bar, ramp, lava] = side.shapes.filter(({ stroke }) => stroke);
  expect([extent(bar.outline, 0), extent(bar.outline, 1)]).toEqual([
    [4.5, 5.5],
    [1.3, 1.7],
  ]);
  expect(ramp.outline).toEqual([
    [9, 0],
    [15, 0],
    [15, 2],
  ]);
  expect(lava.fill).toBe('secondary');
  expect(polygons(side.shapes[0]).map((outline) => extent(outline, 0))).toEqual([
    [0, 20],
    [26, 40],
  ]);
});

test('what lies on the witness’s line is dark, and its path or the stop is drawn', () => {
  const posts = [0, 4].map((x) => ({ position: [x, 1, 10 + x], size: [1, 2, 1] }));
  const darkAt = ({ side }) =>
    side.shapes.filter(({ stroke, fill }) => stroke && fill).map(({ outline }) => outline[0][0]);
  const stopped = planOf(posts, { ruling: { verdict: 'impassable', witness: null, stoppedAt: 9 } });
  expect(darkAt(stopped)).toEqual([9.5]);
  expect(svgOf(stopped)).toContain('Stopped at 9.0 m');

  const witness = { start: [4, 0, 0], path: [4, 0, 10, 4, 2.5, 14, 4, 0, 40] };
  const passed = planOf(posts, { ruling: { verdict: 'passable', witness, stoppedAt: null } });
  expect(darkAt(passed)).toEqual([13.5]);
  expect(passed.side.shapes.at(-1).outline).toEqual([
    [0, 0],
    [10, 0],
    [14, 2.5],
    [40, 0],
  ]);
  expect(passed.marker).toBeUndefined();
});

test('a level of 20,000 boxes makes a small picture that keeps its hole, and says that it is stretched', () => {
  const boxes = Array.from({ length: 20_000 }, (_, i) => ({
    position: [(i % 10) - 4.5, (i % 7) / 4, Math.floor(i / 10) + (i < 10_000 ? 0.5 : 30.5)],
    size: [1, 1, 1],
  }));
  const plan = planOf(boxes, { length: 2030 });
  const spans = plan.side.shapes.flatMap(polygons).map((outline) => extent(outline, 0));
  expect([990, 1015, 1040].map((z) => spans.some(([from, to]) => from < z && z < to))).toEqual([true, false, true]);
  const svg = svgOf(plan);
  expect(svg.length).toBeLessThan(500_000);
  expect(svg).toMatch(/heights drawn \d+ times too large/);
});

test('a silhouette covers every point of its triangles, and nothing far from them', () => {
  const coordinate = fc.double({ min: 1, max: 99, noNaN: true });
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.array(coordinate, { minLength: 6, maxLength: 6 }), share, share, (corners, u, v) => {
      const silhouette = createSilhouette([0, 100], [0, 100]);
      silhouette.add(corners);
      const boxes = silhouette.rectangles().map((outline) => [extent(outline, 0), extent(outline, 1)]);
      const point = [0, 1].map((i) => (1 - u) * corners[i] + u * ((1 - v) * corners[2 + i] + v * corners[4 + i]));
      const holds = (box) => box.every(([low, high], i) => point[i] >= low - 1e-3 && point[i] <= high + 1e-3);
      expect(boxes.some(holds)).toBe(true);
      const [a, b, c, d, e, f] = corners;
      const area = boxes.reduce((sum, [x, y]) => sum + (x[1] - x[0]) * (y[1] - y[0]), 0);
      // The cells along its edges add at most about 2 m² for each metre of the view.
      expect(area).toBeLessThan(Math.abs((c - a) * (f - b) - (e - a) * (d - b)) / 2 + 200);
    }),
    { seed: 1, numRuns: 30 },
  );
});
