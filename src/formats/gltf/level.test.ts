import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConfig } from '../../core/registry/presets';
import { courseQuestions } from '../../core/runner/evaluation/check/course-questions';
import { builtInCatalogue } from '../../core/runner/model/content';
import { courseExtent } from '../../core/runner/model/course';
import { unitPrimitive } from '../../core/runner/model/primitives';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { judgeScope } from '../../core/runner/oracle/judge';
import { isCourseInFolder, readCourse } from '../course-file';
import { ARCH, boxes, glbOf, levelOf } from '../testing/models';
import { splitIntoPieces } from './pieces';

const catalogue = builtInCatalogue();
const read = async (nodes, options) => readCourse(await glbOf(levelOf(nodes)), 'a.glb', { catalogue, ...options });
const named = ({ obstacles }, name) => obstacles.find((obstacle) => obstacle.name === name);

async function judge(nodes, scope = 'track', settings = {}) {
  const opened = await read(nodes);
  const { whole } = await courseQuestions(
    opened.course,
    resolveConfig('default', settings),
    buildShapeLibrary(opened.catalogue),
  );
  return judgeScope(whole, scope, { budget: 2000 });
}

// The player runs toward −z, so glTF's +x is on the right.
const floor = (from, to, top = 0) => ({ name: 'floor', at: [0, top - 0.5, -(from + to) / 2], size: [6, 1, to - from] });
const START = { name: 'START', at: [0, 1, -5] };
const GOAL = { name: 'Goal', at: [0, 0, -55] };
const POST = { name: 'post', at: [2, 1, -25], size: [1, 2, 1] };
const LEVEL = [floor(0, 60), POST, START, GOAL];

test('however a level is turned and moved, the post on its right stays on its right', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 0, max: 359 }),
    fc.integer({ min: -900, max: 900 }),
    async (degrees, shift) => {
      const half = (degrees * Math.PI) / 360;
      const root = { name: 'root', at: [shift, shift, -shift], turn: [0, Math.sin(half), 0, Math.cos(half)] };
      const { course } = await read([root, ...LEVEL.map((node) => ({ ...node, parent: 'root' }))]);
      expect(course).toMatchObject({ ground: [], start: [0, 1, 0], goal: { z: 50, y: 1 } });
      expect(named(course, 'post')).toMatchObject({ shape: 'box', position: [2, 2, 20], size: [1, 2, 1] });
      expect([courseExtent(course, 'x'), course.warnings]).toEqual([[-3, 3], undefined]);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 15 });
});

test.each([
  [undefined, [2, 2, 25], [expect.stringContaining('the longer side, toward -z')]],
  ['-z', [2, 2, 25], undefined],
  ['z', [-2, 2, 35], undefined],
  ['x', [5, 2, 5], undefined],
  ['-x', [-5, 2, 1], undefined],
])('without markers, forward %s puts the post at %j', async (forward, position, warnings) => {
  const { course } = await read([floor(0, 60), POST], { forward });
  expect([named(course, 'post').position, course.warnings]).toEqual([position, warnings]);
});

test.each([
  ['a 4 m hole', 'passable', [floor(0, 20), floor(24, 60)]],
  ['a 30 m hole', 'impassable', [floor(0, 15), floor(45, 60)]],
  [
    '30 m of lava',
    'impassable',
    [floor(0, 60), { name: 'HazardLava' }, { ...floor(15, 45, 0.1), parent: 'HazardLava' }],
  ],
  [
    'walls behind the start and past the goal',
    'passable',
    [floor(0, 60), ...[-2, -58].map((z) => ({ name: 'wall', at: [0, 5, z], size: [6, 10, 1] }))],
  ],
  ['an arch', 'passable', [floor(0, 60), { name: 'arch', at: [0, 0, -30], mesh: ARCH }]],
])('a level with %s is %s', async (_, verdict, nodes) => {
  expect((await judge([...nodes, START, GOAL])).verdict).toBe(verdict);
});

test('the witness starts at the start, though a lower floor lies under it', async () => {
  const { witness } = await judge([floor(0, 60), floor(0, 10, 4), { ...START, at: [0, 4, -5] }, GOAL]);
  expect(witness.start).toEqual([0, 5, 0]);
});

test('a corridor that misses the start is entered beside it', async () => {
  const { witness } = await judge(LEVEL, 'corridor', { 'scanner.centerX': -1.5 });
  expect(witness.start).toEqual([-1.5, 1, 0]);
});

test('running under a goal on a high deck does not reach it', async () => {
  const { verdict } = await judge([floor(0, 20), floor(12, 20, 9), START, { ...GOAL, at: [0, 9, -16] }]);
  expect(verdict).not.toBe('passable');
});

test('a start inside a thick platform is on its top', async () => {
  const { course } = await read([floor(0, 60), { name: 'start', at: [0, 5, -5], size: [4, 4, 4] }, GOAL]);
  expect([course.start, course.warnings]).toEqual([[0, 8, 0], [expect.stringContaining('solid like any other')]]);
});

test('copies of a mesh share one shape, and a level in centimetres gets a warning', async () => {
  const ball = (z) => ({ name: 'ball', at: [0, 2, z], mesh: unitPrimitive('sphere', 8) });
  const opened = await read([...LEVEL, ball(-10), ball(-20)]);
  expect(opened.catalogue.levelMeshes).toMatchObject([{ enclosure: 'convex' }]);
  const huge = [{ name: 'root' }, ...LEVEL].map((node) => ({
    ...node,
    at: node.at?.map((m) => 100 * m),
    size: node.size?.map((m) => 100 * m),
  }));
  expect((await read(huge)).course.warnings).toEqual([expect.stringContaining('out of scale')]);
});

test('a joined mesh is split into small pieces that hold all of its triangles', () => {
  const mesh = boxes(
    [
      [0, 0, 0],
      [1, 1, 1],
    ],
    [
      [5, 0, 0],
      [1, 1, 1],
    ],
  );
  const first = mesh.vertices.length / 3;
  for (let i = 0; i < 1202; i++) mesh.vertices.push(i % 2, 0, Math.floor(i / 2));
  for (let i = first; i < first + 1200; i++) mesh.indices.push(i, i + 1, i + 2);
  const pieces = splitIntoPieces(mesh);
  expect(pieces.map(({ enclosure, indices }) => `${enclosure} ${indices.length / 3}`)).toEqual([
    ...Array(2).fill('convex 12'),
    ...Array(4).fill('open 300'),
  ]);
  const triangles = ({ vertices, indices }) =>
    indices.flatMap((_, i) =>
      i % 3 ? [] : String(indices.slice(i, i + 3).map((at) => vertices.slice(3 * at, 3 * at + 3))),
    );
  expect(pieces.flatMap(triangles).sort()).toEqual(triangles(mesh).sort());
});

test.each([
  ['found no visible mesh', [START, GOAL]],
  ['found 2 nodes named "start"', [...LEVEL, { name: 'start' }]],
  ['nothing to stand on under the node "start"', [floor(10, 60), START, GOAL]],
  ['"goal" 15.0 m past the end', [floor(0, 40), START, GOAL]],
  ['0.00 m apart', [floor(0, 60), START, { ...GOAL, at: [0, 9, -5] }]],
])('a level is refused: %s', async (message, nodes) => {
  await expect(read(nodes)).rejects.toThrow(message);
});

test('in a folder, only a file with a start is a level', async () => {
  const isLevel = (nodes) => isCourseInFolder('a.glb', () => glbOf(levelOf(nodes)));
  expect([await isLevel(LEVEL), await isLevel([POST, GOAL])]).toEqual([true, false]);
});
