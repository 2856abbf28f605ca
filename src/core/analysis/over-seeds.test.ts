import { describe, expect, test } from 'vitest';
import { randomStream } from '../math/random';
import { estimateOverSeeds, pairedDifference, studentT95 } from './over-seeds';

const TRIALS = 1000;

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const bySeed = (observations) => new Map(observations.map((observation, i) => [i + 1, observation]));
const values = (...counts) => bySeed(counts.map((count) => ({ count, total: 1 })));

function coverage(truth, estimate) {
  const random = randomStream(1, 'coverage');
  let covered = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const [low, high] = estimate(random).interval;
    if (low <= truth && truth <= high) covered++;
  }
  return covered / TRIALS;
}

/** Each seed has a rate of its own, from 5% to 25%, so its segments are far from independent. */
function clusteredRun(random) {
  const [rate, total] = [0.05 + 0.2 * random(), 50 + Math.floor(100 * random())];
  let count = 0;
  for (let i = 0; i < total; i++) if (random() < rate) count++;
  return { count, total };
}

// With 1,000 trials, a coverage of 95% is measured to within about 1.4 points.
describe.each([3, 5, 10, 20])('with %i seeds, about 95 in 100 intervals cover', (seeds) => {
  const draw = (make) => bySeed(Array.from({ length: seeds }, make));
  const expectAbout95 = (share) => expect(Math.abs(share - 0.95)).toBeLessThan(0.025);

  test('a known mean', () => {
    const estimate = (random) =>
      estimateOverSeeds(
        draw(() => ({ count: 50 + normal(random), total: 1 })),
        'mean',
      );
    expectAbout95(coverage(50, estimate));
  });

  test('a known rate that differs from seed to seed', () => {
    expectAbout95(
      coverage(0.15, (random) =>
        estimateOverSeeds(
          draw(() => clusteredRun(random)),
          'share',
        ),
      ),
    );
  });

  test('a known difference, under much noise that both sides share', () => {
    const estimate = (random) => {
      const luck = Array.from({ length: seeds }, () => 500 + 50 * normal(random));
      const side = (shift) => values(...luck.map((level) => level + shift + normal(random)));
      return pairedDifference(side(0), side(2), 'mean');
    };
    expectAbout95(coverage(2, estimate));
  });
});

test('a rate that rests on a handful of events is covered at least as often', () => {
  const rareRun = (random) => ({ count: Array.from({ length: 30 }, random).filter((u) => u < 0.02).length, total: 30 });
  const estimate = (random) => estimateOverSeeds(bySeed(Array.from({ length: 10 }, () => rareRun(random))), 'share');
  expect(coverage(0.02, estimate)).toBeGreaterThan(0.94);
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
  expect(none).toMatchObject({ method: 'wilson', interval: [0, expect.closeTo(0.2775, 4)] });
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
  expect(pairedDifference(values(10, 200, 3000), values(11, 201), 'mean')).toMatchObject({
    value: 1,
    interval: [1, 1],
    seeds: 2,
  });
  expect(pairedDifference(values(1), new Map(), 'mean')).toMatchObject({ value: null, interval: null, seeds: 0 });
});
