import fc from 'fast-check';
import { Box3, Matrix4, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildShapeLibrary, placeObject } from '../../../core/runner/model/shapes';
import { createAtmosphere } from '../stage/atmosphere';
import { catalogue, frameAt, recordOf, tileAt } from '../testing/frames';
import { createRunnerScene } from './runner-scene';
import { blendThemes } from './themes';

const shapes = buildShapeLibrary(catalogue);
const view = createRunnerScene(catalogue);

function objectAt(z, rest = {}) {
  const plain = { id: 'a', name: 'oak', shape: 'oak', size: [5, 6, 4], yaw: 0, culprit: false, removedAt: null };
  return { ...plain, position: [2, 3, z], ...rest };
}

function copiesOf(shape, frame) {
  view.update(frame, 1.5);
  return view.scene.getObjectByName(shape).geometry;
}

/** In view space, from the 32-bit buffers that the GPU is given. */
function drawnTriangles({ attributes: { position, column0 } }, copy = 0) {
  const placement = new Matrix4().fromArray(column0.data.array, copy * column0.data.stride);
  const corner = (i) => new Vector3().fromBufferAttribute(position, i).applyMatrix4(placement);
  return Array.from(
    { length: position.count / 3 },
    (_, i) => new Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)),
  );
}

test('any shape is drawn within 0.1 mm of its collider, up to 1,000 km out', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const size = fc.tuple(between(0.2, 9), between(0.2, 9), between(0.2, 9));
  const obstacle = fc.record({ shape: fc.constantFrom(...shapes.keys()), size, yaw: between(-180, 180) });
  const property = fc.property(obstacle, fc.integer({ min: 0, max: 1e9 }), (rest, millimetres) => {
    const z = millimetres / 1000;
    const object = objectAt(z + 30, rest);
    const drawn = drawnTriangles(copiesOf(object.shape, frameAt(z, { state: { objects: [object] } })));
    // The player's position is known in both spaces, so it serves as the reference.
    const ahead = view.scene.getObjectByName('player').position.z - 30;
    const expected = placeObject(object, shapes).solids.flatMap(({ vertices: v, indices }) =>
      indices.toReversed().map((i) => new Vector3(2 + v[3 * i], 3 + v[3 * i + 1], ahead - v[3 * i + 2])),
    );
    const corners = drawn.flatMap(({ a, b, c }) => [a, b, c]);
    expect(corners).toHaveLength(expected.length);
    expect(Math.max(...corners.map((corner, i) => corner.distanceTo(expected[i])))).toBeLessThan(1e-4);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('mirroring leaves every face turned outward', () => {
  for (const shape of ['box', 'sphere', 'cylinder', 'cone']) {
    const triangles = drawnTriangles(copiesOf(shape, frameAt(0, { state: { objects: [objectAt(20, { shape })] } })));
    const inside = new Vector3(2, 3, -20);
    const outwardness = triangles.map((face) => face.getNormal(new Vector3()).dot(face.a.clone().sub(inside)));
    expect(Math.min(...outwardness)).toBeGreaterThan(0);
  }
});

test('a batch keeps every copy as it grows', () => {
  const objects = Array.from({ length: 200 }, (_, i) => objectAt(i, { shape: 'box', size: [1, 1, 1] }));
  const boxes = copiesOf('box', frameAt(0, { state: { objects } }));
  const centers = objects.map((_, i) => {
    const corners = drawnTriangles(boxes, i).flatMap(({ a, b, c }) => [a, b, c]);
    return -new Box3().setFromPoints(corners).getCenter(new Vector3()).z + 0;
  });
  expect(centers).toEqual(objects.map((object) => object.position[2]));
});

test('a removed object dissolves, is back after a seek, and is shown while its record is selected', () => {
  const state = { objects: [objectAt(200, { culprit: true, removedAt: 500 })] };
  const oaks = (rest) => copiesOf('oak', frameAt(0, { state, ...rest })).instanceCount;
  expect([10, 10.3, 11, 10.3].map((seconds) => oaks({ seconds }))).toEqual([1, 1, 0, 1]);
  expect(oaks({ seconds: 11, selected: recordOf(20, [{ object: 'a' }]) })).toBe(1);
});

test('the runner leans the way it steers', () => {
  const headX = (keys, seconds) => {
    view.update(frameAt(0, { pose: { keys }, seconds }), 1.5);
    return view.scene.getObjectByName('player').localToWorld(new Vector3(0, 1.8, 0)).x;
  };
  expect(headX(1 + 4, 100)).toBeGreaterThan(0.3);
  expect(headX(1 + 2, 200)).toBeLessThan(-0.3);
});

test('after a long run and a seek, the scene equals a new one', () => {
  const describeScene = ({ scene }) => {
    const all = [];
    scene.updateMatrixWorld();
    scene.traverse(({ visible, geometry }) => all.push([visible, geometry?.drawRange.count, geometry?.instanceCount]));
    scene.traverseVisible(({ matrixWorld }) => all.push(matrixWorld.toArray()));
    return all;
  };
  const overlays = { rays: true, sweepBox: true, navmesh: true, culprits: true };
  for (let step = 0; step < 30; step++) {
    const [z, keys] = [step * 33_333, step % 16];
    view.update(frameAt(z, { seconds: 50 + step / 60, pose: { keys }, state: { objects: [objectAt(z)] } }), 1.5);
  }
  const frame = frameAt(300, { overlays, state: { objects: [objectAt(320)], flags: [recordOf(32, [])] } });
  const fresh = createRunnerScene(catalogue);
  fresh.update(frame, 1.5);
  view.update(frame, 1.5);
  expect(describeScene(view)).toEqual(describeScene(fresh));
});

test('the sky is an even blend where two themes meet, and unblended far from there', () => {
  const theme = (name, sky) => ({ name, colors: { ...catalogue.themes[0].colors, sky } });
  const themes = [theme('red', '#ff0000'), theme('blue', '#0000ff')];
  const tiles = [tileAt(0, 'red'), tileAt(1, 'red'), tileAt(2, 'blue'), tileAt(3, 'blue')];
  const atmosphere = createAtmosphere();
  const blueAt = (z) => {
    blendThemes(atmosphere, { ...catalogue, themes }, tiles, z);
    return atmosphere.sky.value.b;
  };
  expect([-500, 100, 192, 222, 300, 5000].map(blueAt)).toEqual([0, 0, 0.5, 0.75, 1, 1].map((b) => expect.closeTo(b)));
});
