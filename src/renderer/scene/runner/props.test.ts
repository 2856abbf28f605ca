import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { builtInCatalogue } from '../../../core/runner/model/content';
import { buildShapeLibrary, placeObject } from '../../../core/runner/model/shapes';
import { matrixOf } from './props';

test('a turned shape is drawn where it collides', () => {
  const object = { id: 'a', shape: 'wedge', position: [1, 2, 30], size: [2, 3, 7], yaw: 40, pitch: 25, roll: -15 };
  const [{ part, vertices }] = placeObject(object, buildShapeLibrary(builtInCatalogue())).solids;
  for (let i = 0; i < vertices.length; i += 3) {
    const [x, y, z] = part.vertices.slice(i, i + 3);
    const drawn = new Vector3(x, y, -z).applyMatrix4(matrixOf(object, 0, 1));
    const collides = object.position.map((origin, axis) => expect.closeTo(origin + vertices[i + axis], 6));
    expect([drawn.x, drawn.y, -drawn.z]).toEqual(collides);
  }
});
