import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusteredRatio, clusteredShare } from './clustered';
import { wilsonInterval } from './statistics';
import { stratifiedShare } from './stratified';

const clusters = (pairs) => pairs.map(([count, total]) => ({ count, total }));
const near = (interval) => interval.map((end) => expect.closeTo(end, 9));

test('clusters that are flagged whole count as one trial each, and so do clusters of one', () => {
  for (const size of [1, 10]) {
    const { interval } = clusteredShare(clusters(Array.from({ length: 40 }, (_, i) => [i < 10 ? size : 0, size])));
    expect(interval).toEqual(near(wilsonInterval(10, 40)));
  }
});

test('clusters that are all alike count for no more than their trials', () => {
  expect(clusteredShare(clusters(Array(8).fill([1, 10]))).interval).toEqual(near(wilsonInterval(8, 80)));
});

test('nothing to count is undefined, and one cluster gives a mean no interval', () => {
  expect(clusteredShare([])).toEqual({ value: null, count: 0, total: 0, interval: null, method: null });
  expect(clusteredRatio(clusters([[5, 1]]))).toMatchObject({ value: 5, interval: null });
});

test('every interval is finite and holds its estimate, and that of a share lies from 0 to 1', () => {
  const part = fc.tuple(fc.nat(12), fc.nat(12), fc.nat(3), fc.integer({ min: 1, max: 50 }));
  fc.assert(
    fc.property(fc.array(part, { maxLength: 7 }), (parts) => {
      const observed = clusters(parts.map(([hits, misses]) => [hits, hits + misses]));
      const strata = parts.map(([hits, misses, rest, weight]) => ({
        hits,
        misses,
        size: hits + misses + rest,
        weight,
      }));
      for (const [{ value, interval }, max] of [
        [clusteredShare(observed), 1],
        [stratifiedShare(strata.filter(({ size }) => size > 0)), 1],
        [clusteredRatio(observed), Number.MAX_VALUE],
      ]) {
        if (interval)
          expect(0 <= interval[0] && interval[0] <= value && value <= interval[1] && interval[1] <= max).toBe(true);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
