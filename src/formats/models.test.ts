import { expect, test } from 'vitest';
import { resolveConfig } from '../core/registry/presets';
import { checkCourse } from '../core/runner/evaluation/check/check-course';
import { corridorReach } from '../core/runner/generators/corridor-reach';
import { boundsOf } from '../core/runner/model/geometry';
import { isInside } from '../core/runner/model/meshes';
import { unitPrimitive } from '../core/runner/model/primitives';
import { buildShapeLibrary } from '../core/runner/model/shapes';
import { clock, TRACK } from '../core/testing/record';
import { ARCH, boxes, glbOf, gltfFiles, modelOf, SHEET } from './testing/models';
import { openModel } from './testing/open-model';

const CUBE = boxes([
  [0, 0, 0],
  [1, 1, 1],
]);
const open = async (mesh, prefab, arrange) => openModel({ 'model.glb': await glbOf(modelOf(mesh, arrange)) }, prefab);
const thingIn = ({ catalogue }) => catalogue.themes[0].prefabs[0];

async function judge({ catalogue }, position, size) {
  const obstacles = [{ name: 'thing', shape: 'thing', position, size, yaw: 0 }];
  const course = { name: 'test', ground: [{ x: TRACK, z: [0, 120] }], obstacles };
  return checkCourse({ course, catalogue, config: resolveConfig('default') }, clock);
}

test('node transforms are applied, parents included, and x is mirrored', async () => {
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const opened = await open(CUBE, { scale: 2 }, (node, document) =>
    document
      .createNode()
      .setRotation(quarterTurn)
      .addChild(node.setScale([1, 2, 3]).setTranslation([0, 1, 10])),
  );
  // The turn takes glTF's +z to its +x, which is Outrider's −x.
  expect(boundsOf(thingIn(opened).model.meshes[0].vertices)).toEqual({ min: [-23, 0, -1], max: [-17, 4, 1] });
});

test.each([1, -1])('triangles and hulls face outward when a node is scaled by %d', async (mirror) => {
  const { model } = thingIn(await open(CUBE, {}, (node) => node.setScale([mirror, 1, 1])));
  for (const mesh of [model.meshes[0], model.hulls[0]]) {
    expect([isInside([0, 0, 0], mesh, 'convex'), isInside([0.6, 0, 0], mesh, 'convex')]).toEqual([true, false]);
  }
});

test('the hull of a finely divided ball is small, and within 3% of its radius', async () => {
  const { model } = thingIn(await open(unitPrimitive('sphere', 64), { scale: 2 }));
  expect(model.hulls[0].vertices.length / 3).toBeLessThanOrEqual(218);
  const { vertices } = model.meshes[0];
  for (let i = 0; i < vertices.length; i += 3) {
    expect(
      isInside(
        vertices.slice(i, i + 3).map((value) => 0.97 * value),
        model.hulls[0],
        'convex',
      ),
    ).toBe(true);
  }
});

test.each([
  ['mesh', 'passable', false],
  ['hull', 'impassable', true],
  ['box', 'impassable', true],
])('an arch with a %s collider is %s', async (collider, verdict, isTouched) => {
  const { corridor, flaggedBy } = await judge(await open(ARCH, { collider }), [0, 2.5, 55], [6, 5, 1]);
  expect([corridor, flaggedBy.includes('ground-overlap'), flaggedBy.includes('aerial-rays')]).toEqual([
    verdict,
    isTouched,
    true,
  ]);
});

test('a closed mesh is solid to a ray or a box that lies wholly inside it', async () => {
  const { createWorld } = await import('../core/runner/engine/world');
  const { catalogue } = await open(CUBE, { collider: 'mesh' });
  const world = await createWorld(resolveConfig('default').player, buildShapeLibrary(catalogue), 0);
  world.addObject({ id: 'a', name: 'a', shape: 'thing', position: [0, 5, 50], size: [30, 30, 30], yaw: 20 });
  world.physics.refreshQueries();
  expect(world.physics.obstacleBelow([0, 11, 50]).y).toBe(11);
  expect(world.physics.obstacleBelow([14, 11, 64])).toBeNull();
  expect(world.physics.obstaclesIn({ min: [-1, 0, 45], max: [1, 4, 55] })).toHaveLength(1);
  world.dispose();
});

test.each([
  ['hull', 'body is flat, so its collider is made 2 cm thick'],
  ['box', 'the model is flat'],
  ['mesh', 'a sheet without thickness'],
])('a flat wall with a %s collider gets a warning, and still stops the player', async (collider, note) => {
  const opened = await open(SHEET, { collider });
  expect(opened.notes).toEqual([expect.stringContaining(note)]);
  expect(buildShapeLibrary(opened.catalogue).get('thing').size).toEqual([4, 3, 0.02]);
  const { corridor, flaggedBy } = await judge(opened, [0, 2, 55.2], [8, 4, 0.02]);
  expect([corridor, flaggedBy]).toEqual(['impassable', expect.arrayContaining(['ground-overlap'])]);
});

test.each([
  ['wood.png', 'is missing'],
  ['../wood.png', 'lies outside its folder'],
])('the texture %s is skipped with a warning', async (uri, why) => {
  const opened = await openModel(await gltfFiles(modelOf(CUBE), (json) => Object.assign(json, { images: [{ uri }] })));
  expect(opened.notes).toEqual([expect.stringMatching(`${why}.* plain colours`)]);
  expect(opened.catalogue.files.map(({ path }) => path)).toEqual(['model.gltf', 'model.bin']);
});

const buffer = (uri) => (json) => Object.assign(json.buffers[0], { uri });
test.each([
  ['is empty', (json) => Object.assign(json.scenes[0], { nodes: [] })],
  ['is empty', (json) => Object.assign(json.meshes[0].primitives[0], { mode: 0 })],
  ['needs the extension ACME_voxels', (json) => Object.assign(json, { extensionsRequired: ['ACME_voxels'] })],
  ['found mesh 7, which is not in the file', (json) => Object.assign(json.nodes[0], { mesh: 7 })],
  ['points outside its folder', buffer('../model.bin')],
  ['points outside its folder', buffer('%2e%2e/model.bin')],
  ['points outside its folder', buffer('C:\\model.bin')],
  ['points outside its folder', buffer('https://example.invalid/model.bin')],
  ['gone.bin, is missing', buffer('gone.bin')],
  ['two parents', (json) => Object.assign(json.nodes[0], { children: [0] })],
  ['expected at most 40,000,000', (json) => Object.assign(json.accessors[0], { count: 1e9 })],
  ['expected 2.0', (json) => Object.assign(json.asset, { version: '1.0' })],
])('a model is refused: %s', async (message, edit) => {
  await expect(openModel(await gltfFiles(modelOf(CUBE), edit))).rejects.toThrow(message);
});

test('triangles are limited, and more tightly in a mesh collider', async () => {
  const repeated = (count) => ({ ...SHEET, indices: Array.from({ length: 3 * count }, (_, i) => i % 3) });
  await expect(open(repeated(200_001), {})).rejects.toThrow('found 200,001 triangles');
  await expect(open(repeated(20_001), { collider: 'mesh' })).rejects.toThrow('at most 20,000 in a mesh collider');
});

test('the reach of a prefab is half its width, or half its diagonal if it can rotate', async () => {
  const reach = async (yawRange) => {
    const opened = await open(
      boxes([
        [0, 0, 0],
        [4, 1, 6],
      ]),
      { yawRange },
    );
    const cells = corridorReach(thingIn(opened), buildShapeLibrary(opened.catalogue), resolveConfig('default'));
    return cells.map(({ x, reaches }) => [Math.abs(x) - 1.075, reaches]);
  };
  for (const [gap, reaches] of await reach(0)) expect(reaches).toBe(gap < 2 ? 'always' : 'never');
  for (const [gap, reaches] of await reach(90))
    expect(reaches).toBe(gap < 2 ? 'always' : gap < Math.sqrt(13) ? 'sometimes' : 'never');
});
