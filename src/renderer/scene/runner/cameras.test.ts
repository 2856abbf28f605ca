import fc from 'fast-check';
import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { config, frameAt, recordOf } from '../testing/frames';
import { aimCamera, cameraInUse } from './cameras';

/** Projects world coordinates to the screen's, which run from −1 to 1, rightward and upward. */
function projector(frame, aspect = 1.5) {
  const { camera, origin } = aimCamera(new PerspectiveCamera(), frame, aspect);
  return (x, y, z) => new Vector3(x, y, origin - z).project(camera);
}

const isOnScreen = (point) => point.toArray().every((value) => Math.abs(value) < 1);

test.each(['chase', 'overhead'])("in the %s view, +x (the D key's way) is to the right and +z is up", (camera) => {
  const project = projector(frameAt(500, { camera }));
  expect(project(1, 0, 500).x).toBeGreaterThan(project(0, 0, 500).x);
  expect(project(0, 0, 505).y).toBeGreaterThan(project(0, 0, 500).y);
});

test('each camera keeps its subject in view, wherever it is and whatever the shape of the window', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.property(
    between(-12, 12),
    between(-8, 30),
    between(0, 1e6),
    between(0.5, 3),
    (x, y, z, aspect) => {
      const pose = { playerX: x, playerY: y, aerialX: x, groundX: x };
      const view = (camera) => projector(frameAt(z, { camera, pose }), aspect);
      for (const height of [0, 1.8]) {
        expect(isOnScreen(view('chase')(x, y + height, z))).toBe(true);
        expect(isOnScreen(view('overhead')(x, y + height, z))).toBe(true);
        expect(isOnScreen(view('ground')(x, height, z + 300))).toBe(true);
      }
      for (const height of [0, 12]) expect(isOnScreen(view('aerial')(x, height, z + 200))).toBe(true);
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([0.6, 1, 2.4])('the record camera takes in the segment and a tall culprit at aspect %d', (aspect) => {
  const selected = recordOf(70, [{ object: 'a', center: [4, 6, 709], size: [8, 12, 6] }]);
  const state = { flags: [selected], objects: [{ id: 'a' }] };
  const project = projector(frameAt(500, { camera: 'record', selected, state }), aspect);
  for (const x of [-1.075, 8]) {
    for (const y of [0, 12]) for (const z of [700, 712]) expect(isOnScreen(project(x, y, z))).toBe(true);
  }
});

test('a camera without its subject gives the chase view', () => {
  const selected = recordOf(70, [{ object: 'a', center: [0, 1, 705], size: [1, 1, 1] }]);
  const noDrone = { ...config, aerial: { ...config.aerial, enabled: false } };
  expect(cameraInUse(frameAt(0, { camera: 'aerial', state: { config: noDrone } }))).toBe('chase');
  expect(cameraInUse(frameAt(0, { camera: 'record' }))).toBe('chase');
  expect(cameraInUse(frameAt(0, { camera: 'record', selected, state: { flags: [selected] } }))).toBe('chase');
});
