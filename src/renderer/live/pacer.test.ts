import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPacer } from './pacer';

function ticksIn(pacer, deltaMs) {
  let ticks = 0;
  pacer.advance(deltaMs, () => ++ticks > 0);
  return ticks;
}

test('ticks and interpolation add up to the time that passed, at any frame rate', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 200, noNaN: true })), (deltas) => {
      const pacer = createPacer();
      const ticks = deltas.reduce((sum, delta) => sum + ticksIn(pacer, delta), 0);
      expect((ticks + pacer.alpha) * 20).toBeCloseTo(deltas.reduce((sum, delta) => sum + delta, 0));
      expect(pacer.alpha).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

test('a long gap between frames is not made up for', () => {
  expect(ticksIn(createPacer(), 60_000)).toBe(10);
});

test('a held tick leaves the picture at the last pose, and no burst follows it', () => {
  const pacer = createPacer();
  for (let frame = 0; frame < 50; frame++) expect(pacer.advance(30, () => false)).toBe(true);
  expect(pacer.alpha).toBe(1);
  expect(ticksIn(pacer, 16)).toBe(1);
});
