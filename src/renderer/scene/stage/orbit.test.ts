import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { orbitOf, shotOf } from './orbit';
import { attachOrbitControls } from './orbit-controls';

const near = (point) => point.map((value) => expect.closeTo(value, 6));
const lookingRight = { target: [0, 1, 100], yaw: Math.PI / 2, pitch: 0.5, distance: 10 };

afterEach(() => vi.unstubAllGlobals());

/** The orbit after a key is pressed `times` times. */
function afterKey(key, shiftKey = false, times = 1) {
  let [orbit, press] = [lookingRight, null];
  vi.stubGlobal('document', { querySelector: () => null });
  vi.stubGlobal('Element', class {});
  vi.stubGlobal('addEventListener', (_, listener) => (press = listener));
  const canvas = Object.assign(new EventTarget(), { ownerDocument: new EventTarget(), style: {}, clientHeight: 500 });
  attachOrbitControls(
    canvas,
    () => orbit,
    (moved) => (orbit = moved),
  );
  for (let i = 0; i < times; i++) press({ key, shiftKey, preventDefault() {} });
  return orbit;
}

test('an orbit made from a shot gives the same shot', () => {
  const point = fc.tuple(...[20, 20, 100_000].map((max) => fc.integer({ min: -max, max })));
  fc.assert(
    fc.property(point, point, (eye, target) => {
      expect(shotOf(orbitOf({ eye, target }))).toEqual({ eye: near(eye), target });
    }),
    { seed: 4 },
  );
});

test('the keys turn and zoom the camera, and slide it along its own axes', () => {
  expect([afterKey('j').yaw, afterKey('i').pitch, afterKey('-').distance]).toEqual(
    near([Math.PI / 2 + 0.08, 0.58, 11.5]),
  );
  // 8% of the height that a 50° view spans at 10 m.
  const step = 0.08 * 20 * Math.tan((25 * Math.PI) / 180);
  expect(afterKey('I', true).target).toEqual(near([step, 1, 100]));
  expect(afterKey('L', true).target).toEqual(near([0, 1, 100 - step]));
});

test('the camera cannot go under its target, over the top, or into it', () => {
  expect(shotOf(afterKey('k', false, 50)).eye[1]).toBeGreaterThan(1);
  expect(shotOf(afterKey('i', false, 50)).eye[0]).toBeLessThan(0);
  expect(afterKey('+', false, 50).distance).toBeCloseTo(1.5);
});
