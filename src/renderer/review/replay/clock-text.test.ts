import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNumber } from '../../../core/analysis/format';
import { formatClock, parseClock, parseDistance, parseTick } from './clock-text';

test('a tick reads as a clock', () => {
  expect([0, 1, 3117, 180_051].map((tick) => formatClock(tick))).toEqual([
    '0:00.00',
    '0:00.02',
    '1:02.34',
    '1:00:01.02',
  ]);
});

test('whatever is shown can be typed back', () => {
  fc.assert(
    fc.property(fc.nat(5_000_000), (tick) => {
      expect([parseClock(formatClock(tick), tick), parseTick(formatNumber(tick), tick)]).toEqual([tick, tick]);
      expect(parseDistance(formatNumber(tick / 7, 1), tick / 7)).toBeCloseTo(tick / 7, 0);
    }),
    { seed: 4 },
  );
});

test('units may be typed', () => {
  expect(['1.2 km', '1 200m', '−3.5'].map((text) => parseDistance(text, 2000))).toEqual([1200, 1200, -3.5]);
  expect(parseClock('90 s', 9000)).toBe(4500);
});

test.for(['', '.', 'soon', '1,5', '1e9', '5000'])('"%s" is refused, with what was expected', (text) => {
  expect(() => parseTick(text, 1000)).toThrow(`Found "${text}", expected a whole tick from 0 to 1,000.`);
  expect(() => parseClock(text, 1000)).toThrow('expected a time from 0:00 to 0:20.00.');
  expect(() => parseDistance(text, 1000)).toThrow('expected a distance of at most 1,000.0 m.');
});
