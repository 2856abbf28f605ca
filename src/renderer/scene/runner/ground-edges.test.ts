import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutAtSteps, exposedEdges } from './ground-edges';

const outline = (ground) => ground.flatMap((rect) => exposedEdges(rect, ground));

test('a seam between tiles is no edge, and a bridge interrupts the lip of a pit', () => {
  const ground = [
    { x: [-9, 12], z: [0, 96] },
    { x: [-9, 12], z: [96, 150] },
    { x: [3, 6], z: [150, 160] },
  ];
  const lips = outline(ground).filter((edge) => edge.axis === 'z' && edge.at > 0 && edge.at < 160);
  expect(lips).toEqual([
    { axis: 'z', outward: 1, at: 150, span: [-9, 3] },
    { axis: 'z', outward: 1, at: 150, span: [6, 12] },
  ]);
});

test('the outline of any set of unit squares is as long as their sides that have no neighbour', () => {
  const cell = fc.tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -3, max: 3 }));
  const property = fc.property(fc.uniqueArray(cell, { selector: String, maxLength: 30, size: 'max' }), (cells) => {
    const isGround = new Set(cells.map(String));
    const around = cells.flatMap(([x, z]) => [`${x - 1},${z}`, `${x + 1},${z}`, `${x},${z - 1}`, `${x},${z + 1}`]);
    const edges = outline(cells.map(([x, z]) => ({ x: [x, x + 1], z: [z, z + 1] })));
    const length = edges.reduce((sum, { span }) => sum + span[1] - span[0], 0);
    expect(length).toBe(around.filter((neighbour) => !isGround.has(neighbour)).length);
  });
  fc.assert(property, { seed: 1 });
});

test('stripes keep their places however an edge is divided', () => {
  expect(cutAtSteps([-1, 8], 4)).toEqual([
    { index: -1, span: [-1, 0] },
    { index: 0, span: [0, 4] },
    { index: 1, span: [4, 8] },
  ]);
});
