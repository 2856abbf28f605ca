import { expect, test } from 'vitest';
import { estimateOverSeeds, pairedDifference } from './over-seeds';
import { studentT95 } from './student';

const bySeed = (observations) => new Map(observations.map((observation, i) => [i + 1, observation]));
const values = (...counts) => bySeed(counts.map((count) => ({ count, total: 1 })));
const shares = (...pairs) => bySeed(pairs.map(([count, total]) => ({ count, total })));

test('a side with no hits still adds its uncertainty', () => {
  const none = shares([0, 1], [0, 0], [0, 2], [0, 0]);
  const some = pairedDifference(none, shares([1, 3], [1, 3], [2, 3], [1, 3]), 'share');
  expect(some.value).toBeCloseTo(5 / 12);
  expect(some.interval[0]).toBeLessThan(-0.2);
  const [low, high] = pairedDifference(shares([0, 1], [0, 1]), shares([0, 3], [0, 3]), 'share').interval;
  expect(Math.min(-low, high)).toBeGreaterThan(0.5);
});

test('sides that agree in every seed are not certain to agree in all', () => {
  const side = shares([20, 100], [30, 100], [10, 100], [25, 100]);
  expect(pairedDifference(side, side, 'share').interval).toEqual([
    expect.closeTo(-0.0096, 4),
    expect.closeTo(0.0096, 4),
  ]);
  expect(estimateOverSeeds(values(0, 0, 0), 'mean')).toMatchObject({ value: 0, interval: null, method: null });
});

test("a symmetric paired difference has Student's paired interval", () => {
  // scipy.stats.ttest_rel([11, 52, 93, 34, 75], [10, 50, 90, 30, 70]).confidence_interval()
  const { interval } = pairedDifference(values(10, 50, 90, 30, 70), values(11, 52, 93, 34, 75), 'mean');
  expect(interval).toEqual([expect.closeTo(1.0368, 4), expect.closeTo(4.9632, 4)]);
});

test("Student's percentiles match the printed tables", () => {
  const table = { 1: 12.706, 4: 2.776, 5: 2.571, 9: 2.262, 29: 2.045, 120: 1.98 };
  for (const [degrees, t] of Object.entries(table)) expect(studentT95(Number(degrees))).toBeCloseTo(t, 2);
});

test('a rate pools its counts, and a seed with nothing to count adds nothing', () => {
  const runs = bySeed([
    { count: 1, total: 2 },
    { count: 0, total: 0 },
    { count: 9, total: 98 },
  ]);
  expect(estimateOverSeeds(runs, 'share')).toMatchObject({ value: 0.1, count: 10, total: 100, seeds: 2 });
});

test("a count of zero takes Wilson's interval, one seed has none, and nothing counted is undefined", () => {
  const none = estimateOverSeeds(
    bySeed([
      { count: 0, total: 4 },
      { count: 0, total: 6 },
    ]),
    'share',
  );
  expect(none).toMatchObject({ method: 'wilson-clustered', interval: [0, expect.closeTo(0.8, 1)] });
  expect(estimateOverSeeds(values(3), 'mean')).toMatchObject({ value: 3, interval: null });
  expect(estimateOverSeeds(bySeed([{ count: 0, total: 0 }]), 'share')).toMatchObject({ value: null, interval: null });
});

test('the interval of an index stops at 1, and that of a difference of indices too', () => {
  const high = values(0.9, 0.99, 1);
  expect(estimateOverSeeds(high, 'mean').interval[1]).toBeGreaterThan(1);
  expect(estimateOverSeeds(high, 'index').interval[1]).toBe(1);
  expect(pairedDifference(values(0.5, 0, 0), high, 'index').interval[1]).toBe(1);
});

test('a difference uses only the seeds that both sides have', () => {
  expect(pairedDifference(values(10, 200, 3000), values(11, 203), 'mean')).toMatchObject({
    value: 2,
    seeds: 2,
  });
  expect(pairedDifference(values(1), new Map(), 'mean')).toMatchObject({ value: null, interval: null, seeds: 0 });
});
