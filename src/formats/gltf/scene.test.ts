// three.js's own loader is the reference for what a viewer shows.
import { WebIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { boundsOf } from '../../core/runner/model/geometry';
import { buildShapeLibrary, placeObject } from '../../core/runner/model/shapes';
import { accessorOf, boxes, bytes, gltfFiles, levelOf, modelOf, SHEET } from '../testing/models';
import { openModel } from '../testing/open-model';

/** No two sides are alike, so a wrong mirror or turn shows. */
const SHAPE = boxes(
  [
    [1, 0.5, 2],
    [2, 1, 6],
  ],
  [
    [1.5, 2, 4.25],
    [0.5, 2, 0.5],
  ],
);
const VERTICES = SHAPE.vertices.length / 3;
const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();
const floats = (document, type, values) => accessorOf(document, type, Float32Array.from(values.flat()));
const perVertex = (valueAt) => Array.from({ length: VERTICES }, (_, i) => valueAt(i)).flat();
const primitiveIn = (node) => node.getMesh().listPrimitives()[0];

await MeshoptEncoder.ready;
const io = new WebIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  'draco3d.encoder': await draco.createEncoderModule(),
  'meshopt.encoder': MeshoptEncoder,
});

/** Every vertex that three.js would draw, in its axes. */
async function shownByThree(glb) {
  const { scene, parser } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(glb.slice().buffer, '');
  scene.updateMatrixWorld(true);
  const points = [];
  scene.traverseVisible((mesh) => {
    if (!mesh.isMesh || mesh.matrixWorld.determinant() === 0) return;
    // The loader does not know KHR_node_visibility, so the rule of its specification is applied here.
    for (let node = mesh; node; node = node.parent) {
      const { extensions } = parser.json.nodes[parser.associations.get(node)?.nodes] ?? {};
      if (extensions?.KHR_node_visibility?.visible === false) return;
    }
    for (let copy = 0; copy < (mesh.isInstancedMesh ? mesh.count : 1); copy++) {
      const matrix = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(copy, matrix);
      for (let i = 0; i < mesh.geometry.attributes.position.count; i++) {
        points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(matrix).applyMatrix4(mesh.matrixWorld));
      }
    }
  });
  return points;
}

const pointsOf = (vertices) =>
  Array.from({ length: vertices.length / 3 }, (_, i) => new Vector3().fromArray(vertices, 3 * i));

async function readByUs(files) {
  const { meshes } = (await openModel(files, { collider: 'mesh' })).catalogue.themes[0].prefabs[0].model;
  return pointsOf(meshes.flatMap(({ vertices }) => vertices)).map((point) => point.setX(-point.x));
}

function expectSamePoints(found, wanted) {
  expect(found).toHaveLength(wanted.length);
  const gap = (point, others) => Math.min(...others.map((other) => point.distanceTo(other)));
  expect(Math.max(...wanted.map((point) => gap(point, found)))).toBeLessThan(0.002);
}

function withMorphs(node, document) {
  for (const offsetOf of [(i) => [i, 0, 0], (i) => [0, i % 3, 1]]) {
    const offsets = floats(document, 'VEC3', perVertex(offsetOf));
    primitiveIn(node).addTarget(document.createPrimitiveTarget().setAttribute('POSITION', offsets));
  }
  node.getMesh().setWeights([0.5, 2]);
  return node;
}

function withSkin(node, document) {
  const tip = document
    .createNode('tip')
    .setTranslation([0, 2, 1])
    .setRotation(turn(0.4, 0, 0.7));
  const hip = document.createNode('hip').setScale([100, 100, 100]).addChild(tip);
  const binds = [new Matrix4().makeTranslation(1, 0, 0), new Matrix4().makeRotationY(0.3)].map((one) => one.toArray());
  primitiveIn(node)
    .setAttribute('JOINTS_0', accessorOf(document, 'VEC4', Uint16Array.from(perVertex(() => [0, 1, 0, 0]))))
    .setAttribute(
      'WEIGHTS_0',
      floats(
        document,
        'VEC4',
        perVertex((i) => [i / 16, 1 - i / 16, 0, 0]),
      ),
    );
  node.setSkin(
    document
      .createSkin()
      .addJoint(hip)
      .addJoint(tip)
      .setInverseBindMatrices(floats(document, 'MAT4', binds)),
  );
  return document
    .createNode()
    .setScale([0.01, 0.01, 0.01])
    .addChild(hip)
    .addChild(node.setTranslation([50, 0, 0]));
}

function withInstances(node, document) {
  const batch = document
    .createExtension(EXTMeshGPUInstancing)
    .createInstancedMesh()
    .setAttribute(
      'TRANSLATION',
      floats(document, 'VEC3', [
        [0, 0, 0],
        [20, 1, -3],
      ]),
    )
    .setAttribute('ROTATION', floats(document, 'VEC4', [turn(0, 1, 0), turn(0.2, 0, 0.5)]))
    .setAttribute(
      'SCALE',
      floats(document, 'VEC3', [
        [1, 2, 1],
        [-1, 1, 3],
      ]),
    );
  return node
    .setExtension('EXT_mesh_gpu_instancing', batch)
    .setRotation(turn(0, 0.5, 0))
    .setTranslation([1, 2, 3]);
}

/** Adds a copy of the mesh under a parent that `change` alters. */
const withCopy = (change) => (node, document) => {
  const copy = document.createNode().setMesh(node.getMesh()).setTranslation([30, 0, 0]);
  return node.addChild(change(document.createNode().addChild(copy), document));
};
const hide = (node, document) =>
  node.setExtension(
    'KHR_node_visibility',
    document.createExtension(KHRNodeVisibility).createVisibility().setVisible(false),
  );
const compressedWith = (extension) => (node, document) => {
  document.createExtension(extension).setRequired(true);
  return node.setRotation(turn(0, 1, 0));
};

test.each([
  ['default morph weights', withMorphs],
  ["a node's own morph weights", (node, document) => withMorphs(node, document).setWeights([1, 0])],
  ['a skin', withSkin],
  ['a skin and morphs', (node, document) => withSkin(withMorphs(node, document), document)],
  ['GPU instancing', withInstances],
  ['a hidden parent', withCopy(hide)],
  ['a parent scaled to zero', withCopy((node) => node.setScale([0, 0, 0]))],
  ['meshopt', compressedWith(EXTMeshoptCompression)],
])('a model with %s is read as three.js shows it', async (_, arrange) => {
  const glb = await io.writeBinary(modelOf(SHAPE, arrange));
  expectSamePoints(await readByUs({ 'a.glb': glb }), await shownByThree(glb));
});

// three.js decodes Draco only in a browser's worker, so it reads the uncompressed model.
test('a model with Draco is read as three.js shows it uncompressed', async () => {
  const packed = await io.writeBinary(modelOf(SHAPE, compressedWith(KHRDracoMeshCompression)));
  expect(Buffer.from(packed).includes('DRACO')).toBe(true);
  const plain = await io.writeBinary(modelOf(SHAPE, (node) => node.setRotation(turn(0, 1, 0))));
  expectSamePoints(await readByUs({ 'a.glb': packed }), await shownByThree(plain));
});

test('meshopt is read under its KHR name too', async () => {
  const glb = await io.writeBinary(modelOf(SHAPE, compressedWith(EXTMeshoptCompression)));
  const renamed = Buffer.from(Buffer.from(glb).toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
  expectSamePoints(await readByUs({ 'a.glb': renamed }), await shownByThree(glb));
});

test('a matrix that flattens a node leaves a sheet', async () => {
  const matrix = [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 7, 1];
  const points = await readByUs(await gltfFiles(modelOf(SHAPE), (json) => Object.assign(json.nodes[0], { matrix })));
  expect(boundsOf(points.flatMap((point) => point.toArray().map((value) => value + 0)))).toEqual({
    min: [0, 0, 7],
    max: [4, 3, 7],
  });
});

test.each([
  [0, 0, 0],
  [20, 35, -50],
])('the recipe for Godot and three.js keeps a model turned by (%d, %d, %d)', async (x, y, z) => {
  const glb = await io.writeBinary(modelOf(SHAPE));
  const { min, max } = boundsOf(SHAPE.vertices);
  const center = new Vector3(...min).add(new Vector3(...max)).divideScalar(2);
  const rotation = new Euler(...[x, y, z].map(MathUtils.degToRad), 'YXZ');
  const inThree = (await shownByThree(glb)).map((point) => point.sub(center).applyEuler(rotation));

  const shapes = buildShapeLibrary((await openModel({ 'a.glb': glb }, { collider: 'mesh' })).catalogue);
  const object = {
    shape: 'thing',
    position: [0, 0, 0],
    size: shapes.get('thing').size,
    yaw: 180 - y,
    pitch: -x,
    roll: -z,
  };
  const ours = pointsOf(placeObject(object, shapes).solids[0].vertices);
  expectSamePoints(
    ours.map((point) => point.setZ(-point.z)),
    inThree,
  );
});

test('a model gives one warning for each kind of trouble', async () => {
  const leaves = Array.from({ length: 92 }, (_, i) => ({ name: `leaf ${i}`, mesh: SHEET, at: [0, 0, i / 10] }));
  const images = leaves.map(({ name }) => ({ uri: `${name}.png` }));
  const { notes } = await openModel(await gltfFiles(levelOf(leaves), (json) => Object.assign(json, { images })));
  expect(notes).toEqual([expect.stringContaining('and 89 more'), expect.stringContaining('each of 92 parts')]);
});

test('a model far out of scale gets a warning, unless its scale is given', async () => {
  const files = await gltfFiles(
    modelOf(
      boxes([
        [0, 0, 0],
        [200, 200, 200],
      ]),
    ),
  );
  expect((await openModel(files)).notes).toEqual([expect.stringMatching(/200 × 200 × 200 m.*"scale"/)]);
  expect((await openModel(files, { scale: 1 })).notes).toEqual([]);
});

test.each(['model.gltf', 'model.bin'])('a Git LFS pointer in place of %s is named as one', async (name) => {
  const pointer = bytes(`version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 1234\n`);
  await expect(openModel({ ...(await gltfFiles(modelOf(SHAPE))), [name]: pointer })).rejects.toThrow(
    new RegExp(`${name},? is a Git LFS pointer`),
  );
});
