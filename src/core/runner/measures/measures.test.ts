import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courseOf, headerOf } from '../../testing/record';
import { builtInCatalogue } from '../model/content';
import { buildShapeLibrary } from '../model/shapes';
import { binTiles } from './bins';
import { meansOverTiles, measureTile } from './measure-tile';

const shapes = buildShapeLibrary(builtInCatalogue());
/** The track runs from −10 to 10, the corridor from −1 to 1, and the player is 2 m tall. */
const header = headerOf({ set: { 'scanner.width': 2, 'player.height': 2 } });
const WHOLE = [{ x: [-10, 10], z: [0, 100] }];

const thing = (position, size, yaw = 0, shape = 'box') => ({ id: 'a', name: shape, shape, position, size, yaw });
const measure = (objects, ground = WHOLE) => measureTile({ zStart: 0, zEnd: 100, ground, objects }, header, shapes);

test('an empty tile is open from edge to edge, and its asymmetry is undefined', () => {
  expect(measure([])).toMatchObject({
    objects: 0,
    narrowestOpening: 20,
    corridorIntrusion: 0,
    asymmetry: null,
    prefabVariety: 0,
  });
});

test('two boxes side by side leave the widest of three gaps', () => {
  // They cover x −8 to −6 (4 m²) and 0.5 to 4.5 (12 m²).
  expect(measure([thing([-7, 1, 50], [2, 2, 2]), thing([2.5, 1, 50], [4, 2, 3])])).toMatchObject({
    objects: 2,
    narrowestOpening: 6.5,
    corridorIntrusion: 0.25,
    asymmetry: 0.5,
    prefabVariety: 1,
  });
});

test('boxes at different distances do not narrow the track together', () => {
  expect(measure([thing([-7, 1, 20], [2, 2, 2]), thing([2.5, 1, 50], [4, 2, 3])]).narrowestOpening).toBe(10.5);
});

test('a turned box is measured by its outline, and ground under two objects counts once', () => {
  const diamond = thing([2, 1, 50], [2, 2, 2], 45);
  expect(measure([diamond])).toMatchObject({ narrowestOpening: 10.586, corridorIntrusion: 0.207, asymmetry: 1 });
  expect(measure([diamond, diamond, thing([-5, 1, 10], [2, 2, 2])]).asymmetry).toBe(0);
});

test("only what is below the player's height counts", () => {
  expect(measure([thing([0, 3, 50], [20, 1, 2])])).toMatchObject({ narrowestOpening: 20, asymmetry: null });
  // Half buried, a cone 4 m wide is 2 m wide at the ground.
  expect(measure([thing([0, 0, 50], [4, 4, 4], 0, 'cone')]).narrowestOpening).toBeCloseTo(9, 1);
});

test('a pane of 1 cm and a pit both close the track, and a seam in the ground does not', () => {
  const closed = { narrowestOpening: 0, corridorIntrusion: 1 };
  const split = (gap) => [
    { x: [-10, 10], z: [0, 40] },
    { x: [-10, 10], z: [40 + gap, 100] },
  ];
  expect(measure([thing([0, 1, 50.02], [20, 2, 0.01])])).toMatchObject(closed);
  expect(measure([], split(3))).toMatchObject(closed);
  expect(measure([], split(0))).toMatchObject({ narrowestOpening: 20, corridorIntrusion: 0 });
});

test('mirroring a tile changes none of its measures', () => {
  const between = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);
  const box = fc.tuple(between(-9, 9), between(45, 55), between(1, 6), between(1, 6), between(0, 90));
  fc.assert(
    fc.property(fc.array(box, { minLength: 1, maxLength: 5 }), (boxes) => {
      const [one, other] = [1, -1].map((side) =>
        measure(boxes.map(([x, z, width, depth, yaw]) => thing([side * x, 1, z], [width, 2, depth], side * yaw))),
      );
      for (const key of Object.keys(one)) expect(other[key]).toBeCloseTo(one[key], 2);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a raised floor counts as an obstacle, and a level with no ground has no ground-level measures', () => {
  const objects = [thing([0, 0.5, 50], [20, 1, 100])];
  expect(measure(objects)).toMatchObject({ narrowestOpening: 0, corridorIntrusion: 1 });
  const source = { kind: 'course', course: { ...courseOf(), ground: [], obstacles: objects } };
  const groundless = { ...header, content: { ...header.content, source } };
  expect(measureTile({ zStart: 0, zEnd: 100, ground: [], objects }, groundless, shapes)).toMatchObject({
    objects: 1,
    narrowestOpening: null,
    corridorIntrusion: null,
    asymmetry: null,
    prefabVariety: 1,
  });
});

test('a crowded tile, which is measured on a grid, keeps its openings and its thin panes', () => {
  // Long boxes fill x from −10 to −2, and the pane covers x from 0 to 4.
  const crowd = Array.from({ length: 2000 }, (_, i) => thing([-6, 1, 30 + i / 50], [8, 2, 40]));
  expect(measure([...crowd, thing([2, 1, 50.02], [4, 2, 0.01])])).toMatchObject({
    narrowestOpening: 6,
    corridorIntrusion: 0.5,
  });
});

test("a mean leaves out undefined tiles, and a fraction's interval stops at 1", () => {
  const tiles = [1, null, 0.5, 0.9].map((asymmetry) => ({ ...measure([]), asymmetry }));
  const { asymmetry, narrowestOpening } = meansOverTiles(tiles);
  expect(asymmetry).toMatchObject({ value: expect.closeTo(0.8), total: 3, interval: [expect.any(Number), 1] });
  expect(narrowestOpening).toMatchObject({ value: 20, total: 4, interval: null });
});

test('bins reach below zero for a measure that does', () => {
  const tiles = [{ lean: -2.5 }, { lean: 0 }, { lean: 1.5 }];
  const { axis, binOf } = binTiles({ name: 'lean', label: 'Lean', unit: 'm', decimals: 1 }, tiles);
  expect([axis.edges, tiles.map(binOf)]).toEqual([
    [-3, -2, -1, 0, 1, 2],
    [0, 3, 4],
  ]);
});
