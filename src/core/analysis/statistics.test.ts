import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createBuckets } from './buckets';
import { createDistribution } from './distribution';
import { formatDuration, formatNumber, formatSpan, formatValue } from './format';
import { createNumberRows } from './number-rows';
import { entropy, sum, wilsonInterval } from './statistics';

// As scipy.stats.binomtest(count, total).proportion_ci(method='wilsoncc') gives them.
test.each([
  [81, 263, 0.2535, 0.3682],
  [15, 148, 0.0598, 0.1644],
  [0, 20, 0, 0.2005],
  [1, 29, 0.0018, 0.1963],
])("Wilson's continuity-corrected interval for %i of %i is %f to %f", (count, total, low, high) => {
  expect(wilsonInterval(count, total)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test('its exact coverage is over 94.5% for every share, with 1 to 60 trials', () => {
  let lowest = 1;
  for (let total = 1; total <= 60; total++) {
    const intervals = Array.from({ length: total + 1 }, (_, count) => wilsonInterval(count, total));
    for (let share = 0.001; share < 1; share += 0.002) {
      let [chance, covered] = [(1 - share) ** total, 0];
      for (const [count, [low, high]] of intervals.entries()) {
        if (low <= share && share <= high) covered += chance;
        chance *= ((total - count) / (count + 1)) * (share / (1 - share));
      }
      lowest = Math.min(lowest, covered);
    }
  }
  expect(lowest).toBeGreaterThan(0.945);
});

test('entropy of ½, ¼, ¼ is 1.5 bits', () => {
  expect(entropy([2, 1, 1, 0]) / Math.LN2).toBeCloseTo(1.5, 12);
});

describe('a distribution', () => {
  test('takes percentiles by nearest rank', () => {
    const distribution = createDistribution(1);
    for (let value = 20; value >= 1; value--) distribution.add(value);
    expect(distribution.spread()).toEqual({ count: 20, mean: 10.5, p50: 10, p95: 19, p99: 20, max: 20 });
    expect(createDistribution(1).spread()).toBeNull();
  });

  test('agrees with sorting all the values', () => {
    const steps = fc.array(fc.oneof(fc.nat(700), fc.nat(200_000)), { minLength: 1, maxLength: 300, size: 'max' });
    const edges = [0.1, 0.128, 0.256, 0.5, 100, 150];
    const property = fc.property(steps, (micros) => {
      const values = micros.map((step) => step / 1000);
      const distribution = createDistribution(1000);
      for (const value of values) distribution.add(value);
      const sorted = values.toSorted((a, b) => a - b);
      const at = (percent) => sorted.find((_, i) => 100 * (i + 1) >= percent * sorted.length);
      expect(distribution.spread()).toMatchObject({ p50: at(50), p95: at(95), p99: at(99), max: sorted.at(-1) });
      const largest = sorted.slice(-3);
      expect(distribution.meanOfLargest(largest.length)).toBeCloseTo(sum(largest) / largest.length, 9);
      const bins = values.map((value) => edges.slice(1, -1).filter((edge) => value > edge).length);
      expect(distribution.histogram(edges)).toEqual(
        [0, 1, 2, 3, 4].map((bin) => bins.filter((one) => one === bin).length),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

test('buckets stay few and apart, and lose nothing', () => {
  const points = fc.array(fc.tuple(fc.integer({ min: -5000, max: 5000 }), fc.nat(900)), {
    minLength: 1,
    size: 'medium',
  });
  const property = fc.property(points, (added) => {
    const buckets = createBuckets(8);
    for (const [position, value] of added) buckets.add(position, value);
    const list = buckets.list();
    expect(list.length).toBeLessThanOrEqual(8);
    expect(sum(list.map((bucket) => bucket.count))).toBe(added.length);
    for (const { first, last, ...bucket } of list) {
      const values = added.filter(([position]) => position >= first && position <= last).map(([, value]) => value);
      expect(bucket).toEqual({
        count: values.length,
        sum: sum(values),
        min: Math.min(...values),
        max: Math.max(...values),
      });
    }
  });
  fc.assert(property, { seed: 1 });
});

test.each([0, 2048, 2049])('%i rows of numbers come back as they went in', (length) => {
  const rows = Array.from({ length }, (_, i) => ({ a: i, b: i / 3 }));
  const stored = createNumberRows(['a', 'b']);
  for (const { a, b } of rows) stored.push(a, b);
  expect([...stored.rows()]).toEqual(rows);
});

test('numbers read the same in every locale', () => {
  expect([formatNumber(-1234.56, 1), formatNumber(-0.001, 1), formatValue(null, 'm', 0)]).toEqual([
    '−1,234.6',
    '0.0',
    'undefined',
  ]);
  expect([0, 0.00003, 0.99993, 1].map((share) => formatValue(share, '%', 1))).toEqual([
    '0.0%',
    '0.003%',
    '99.99%',
    '100.0%',
  ]);
  expect(formatSpan([0.0123, 0.5], '%', 1)).toBe('1.2–50.0%');
  expect(formatSpan([-0.7, -0.06], '', 2)).toBe('−0.70 to −0.06');
  expect([59.9, 59.98, 119.7, 7260].map(formatDuration)).toEqual(['59.9 s', '1 min 0 s', '2 min 0 s', '2 h 1 min']);
});
