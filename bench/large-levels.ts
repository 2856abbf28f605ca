// Levels of any size. A `scale` of 1 is the usual size.
import { Document, type Mesh, type Node, WebIO } from '@gltf-transform/core';
import { BoxGeometry, type BufferGeometry, PlaneGeometry, SphereGeometry } from 'three';

type Build = (add: (mesh: Mesh) => Node, meshOf: (geometry: BufferGeometry) => Mesh) => void;

/** The level runs along glTF's −z. */
function glbOf(length: number, build: Build): Promise<Uint8Array> {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  function addNode(name: string): Node {
    const node = document.createNode(name);
    scene.addChild(node);
    return node;
  }
  function meshOf({ attributes, index }: BufferGeometry): Mesh {
    const positions = document
      .createAccessor('', buffer)
      .setType('VEC3')
      .setArray(Float32Array.from(attributes.position.array));
    const indices = document.createAccessor('', buffer).setArray(Uint32Array.from(index?.array ?? []));
    return document
      .createMesh()
      .addPrimitive(document.createPrimitive().setAttribute('POSITION', positions).setIndices(indices));
  }
  addNode('start').setTranslation([0, 1, -3]);
  addNode('goal').setTranslation([0, 1, 3 - length]);
  build((mesh) => addNode('part').setMesh(mesh), meshOf);
  return new WebIO().writeBinary(document);
}

/** One rolling mesh of 500,000 triangles to the kilometre. */
function terrain(scale: number): Promise<Uint8Array> {
  const length = 1000 * scale;
  const land = new PlaneGeometry(25, length, 80, Math.round(3125 * scale));
  const { position } = land.rotateX(-Math.PI / 2).translate(0, 0, -length / 2).attributes;
  for (let i = 0; i < position.count; i++) {
    position.setY(i, 0.3 * Math.sin(position.getZ(i) / 7) + 0.1 * Math.cos(position.getX(i)));
  }
  return glbOf(length, (add, meshOf) => add(meshOf(land)));
}

/** 5,000 turned rocks of 100 triangles to the kilometre, on both sides of a path. */
function rocks(scale: number): Promise<Uint8Array> {
  const [length, count] = [1000 * scale, 5000 * scale];
  return glbOf(length, (add, meshOf) => {
    add(meshOf(new BoxGeometry(16, 1, length))).setTranslation([0, -0.5, -length / 2]);
    const rock = meshOf(new SphereGeometry(0.5, 10, 6));
    for (let i = 0; i < count; i++) {
      add(rock)
        .setTranslation([(i % 2 ? 1 : -1) * (3 + ((7 * i) % 50) / 10), 0.3, -10 - ((length - 20) * i) / count])
        .setRotation([0, Math.sin(0.37 * i), 0, Math.cos(0.37 * i)])
        .setScale([1 + (i % 7) / 10, 1, 1]);
    }
  });
}

/** 200 columns, as a Mario level has, with a pit, a pipe and a shelf in every 25. */
async function tiles(scale: number): Promise<string> {
  const parts = Array.from({ length: Math.ceil(8 * scale) }, (_, i) => [
    '-------------------S?S---',
    `--------------${i % 3 ? '--' : '<>'}---------`,
    '--------------[]---------',
    `XXXXXX${'-'.repeat(2 + (i % 4)).padEnd(19, 'X')}`,
  ]);
  return parts[0].map((_, line) => parts.map((part) => part[line]).join('')).join('\n');
}

export const LARGE_LEVELS = { 'terrain.glb': terrain, 'rocks.glb': rocks, 'tiles.txt': tiles };
