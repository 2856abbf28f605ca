import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markColumns, neighbouringMark, rangeShowing, rulerTicks, shiftRange, zoomRange } from './timeline-scale';

test('zooming keeps the pivot in its place', () => {
  expect(zoomRange([1000, 2000], 0.5, 1200, 9000)).toEqual([1100, 1600]);
});

test('however it is moved, the range stays in the session and can show any tick', () => {
  const move = fc.tuple(fc.double({ min: 0.01, max: 9, noNaN: true }), fc.nat(1000));
  fc.assert(
    fc.property(fc.nat(200_000), fc.array(move), (lastTick, moves) => {
      let range = [0, lastTick];
      for (const [factor, share] of moves) {
        const tick = Math.round((lastTick * share) / 1000);
        range = rangeShowing(
          shiftRange(zoomRange(range, factor, tick, lastTick), share - 500, lastTick),
          tick,
          lastTick,
        );
        expect([0, range[0], tick, range[1], lastTick].every((value, i, all) => value >= (all[i - 1] ?? 0))).toBe(true);
        expect(range[1] - range[0]).toBeGreaterThanOrEqual(Math.min(50, lastTick));
      }
    }),
    { seed: 4 },
  );
});

test('the ruler has round times that leave room for their labels', () => {
  expect(rulerTicks([100, 6100], 300)).toEqual([1500, 3000, 4500, 6000]);
});

test('marks on one pixel become one, and the heaviest stands for them', () => {
  expect(markColumns([5, 100, 101, 102, 500, 2000], [100, 1100], 100, [9, 1, 3, 2, 1, 9])).toEqual([
    { x: 0, count: 3, place: 2 },
    { x: 40, count: 1, place: 4 },
  ]);
});

test('stepping among marks never stays on one', () => {
  const from = (tick) => [-1, 1].map((direction) => neighbouringMark([10, 20, 30], tick, direction));
  expect([10, 15, 20, 30].map(from)).toEqual([
    [undefined, 20],
    [10, 20],
    [10, 30],
    [20, undefined],
  ]);
});
