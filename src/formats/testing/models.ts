// glTF models made by code, and catalogues that name them.
import { Document, WebIO } from '@gltf-transform/core';
import { unitPrimitive } from '../../core/runner/model/primitives';

export const bytes = (text) => new TextEncoder().encode(typeof text === 'string' ? text : JSON.stringify(text));

/** One mesh of several boxes, each [centre, size]. */
export function boxes(...list) {
  const unit = unitPrimitive('box');
  return {
    vertices: list.flatMap(([center, size]) => unit.vertices.map((value, i) => center[i % 3] + value * size[i % 3])),
    indices: list.flatMap((_, box) => unit.indices.map((index) => index + 8 * box)),
  };
}

/** 6 m wide and 5 m high, with an opening 4 m wide and 4.5 m high. */
export const ARCH = boxes(
  [
    [-2.5, 2.25, 0],
    [1, 4.5, 1],
  ],
  [
    [2.5, 2.25, 0],
    [1, 4.5, 1],
  ],
  [
    [0, 4.75, 0],
    [6, 0.5, 1],
  ],
);

export const SHEET = { vertices: [-2, 0, 0, 2, 0, 0, 2, 3, 0, -2, 3, 0], indices: [0, 1, 2, 0, 2, 3] };

export const accessorOf = (document, type, array) =>
  document.createAccessor().setType(type).setArray(array).setBuffer(document.getRoot().listBuffers()[0]);

function primitiveOf(document, { vertices, indices }) {
  const accessor = (type, array) => accessorOf(document, type, array);
  return document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(vertices)))
    .setIndices(accessor('SCALAR', Uint32Array.from(indices)))
    .setMaterial(document.createMaterial().setBaseColorFactor([0.5, 0.3, 0.1, 1]));
}

/** `arrange` may move the node, and returns the one to put in the scene. */
export function modelOf(mesh, arrange = (node, _document) => node) {
  const document = new Document();
  document.createBuffer();
  const node = document.createNode('body').setMesh(document.createMesh().addPrimitive(primitiveOf(document, mesh)));
  document.createScene().addChild(arrange(node, document));
  return document;
}

export const glbOf = (document) => new WebIO().writeBinary(document);

/** The files of `model.gltf`, after `edit` has changed its JSON. */
export async function gltfFiles(document, edit = (_json) => {}) {
  const { json, resources } = await new WebIO().writeJSON(document, { basename: 'model' });
  edit(json);
  return { 'model.gltf': bytes(json), ...resources };
}

export const catalogueOf = (...prefabs) => ({
  format: 'outrider-catalogue',
  version: 1,
  themes: [{ name: 'own', prefabs }],
});

/**
 * A level from nodes such as { name, at, size, turn, parent, mesh }. One with a `size` is a box, unless it has a `mesh`.
 * `parent` is a name.
 */
export function levelOf(nodes) {
  const document = modelOf(
    boxes([
      [0, 0, 0],
      [1, 1, 1],
    ]),
  );
  const [root, made] = [document.getRoot(), new Map()];
  const [[cube], [scene]] = [root.listMeshes(), root.listScenes()];
  root.listNodes()[0].dispose();
  for (const { name, at = [0, 0, 0], size, turn = [0, 0, 0, 1], parent, mesh } of nodes) {
    const node = document.createNode(name).setTranslation(at).setRotation(turn);
    if (size) node.setScale(size).setMesh(cube);
    if (mesh) node.setMesh(document.createMesh().addPrimitive(primitiveOf(document, mesh)));
    (made.get(parent) ?? scene).addChild(node);
    made.set(name, node);
  }
  return document;
}
