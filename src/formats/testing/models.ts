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

/** `arrange` may move the node, and returns the one to put in the scene. */
export function modelOf({ vertices, indices }, arrange = (node, _document) => node) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(vertices)))
    .setIndices(accessor('SCALAR', Uint32Array.from(indices)))
    .setMaterial(document.createMaterial().setBaseColorFactor([0.5, 0.3, 0.1, 1]));
  const node = document.createNode('body').setMesh(document.createMesh().addPrimitive(primitive));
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
