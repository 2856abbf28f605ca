import { expect, test } from 'vitest';
import { estimateOverSeeds } from '../analysis/over-seeds';
import { sum } from '../analysis/statistics';
import { randomStream } from '../math/random';
import { parseConstraint, parseRange, parseTarget } from './goal';
import { latticeOf } from './lattice';
import { standardError } from './record';
import { search } from './search';

/** `measure(values, seed)` stands for a run, and returns its measures. */
async function tune(measure, ranges, target, { constraints = [], seeds = 1, tolerance = null } = {}) {
  const goal = {
    ranges: ranges.map((range, i) => parseRange(`x${i}=${range}`)),
    target: parseTarget(target),
    constraints: constraints.map(parseConstraint),
    tolerance,
    seeds,
  };
  const [steps, runs] = [[], new Set()];
  function evaluate(request) {
    const values = Object.values(request.settings);
    const used = Array.from({ length: request.seeds[1] - request.seeds[0] + 1 }, (_, i) => request.seeds[0] + i);
    for (const seed of used) runs.add(`${values} ${seed}`);
    const results = used.map((seed) => measure(values, seed));
    const readings = Object.keys(results[0]).map((key) => {
      const seen = results.flatMap((result) => (result[key] === null ? [] : { count: result[key], total: 1 }));
      return [key, { ...estimateOverSeeds(new Map(seen.entries()), 'mean'), error: standardError(seen) }];
    });
    steps.push({ ...request, values, readings: Object.fromEntries(readings) });
    return steps.at(-1).readings;
  }
  const outcome = await search(goal, async (requests) => requests.map(evaluate));

  const answer = steps.at(-1);
  expect(answer.isConfirmation).toBe(true);
  expect(Math.max(...steps.slice(0, -1).map((step) => step.seeds[1]))).toBeLessThan(answer.seeds[0]);
  expect(runs.size).toBeLessThanOrEqual(seeds * Math.max(16, latticeOf(goal.ranges).cells / 4));
  return { ...outcome, ...answer, steps };
}

function noise(...labels) {
  const random = randomStream(1, ...labels);
  return sum(Array.from({ length: 12 }, random)) - 6;
}

test.each([
  ['a rising value', ([x]) => x * x, ['0:100:1'], 'f=1369', [37]],
  ['a falling value', ([x]) => 100 / x, ['1:9:0.05'], 'f=40', [2.5]],
  ['a value of 0', ([x]) => 3 * x + 0.9, ['-1:1:0.01'], 'f=0', [-0.3]],
  ['a peak', ([x]) => -Math.abs(x - 0.83), ['0:1:0.01'], 'f=max', [0.83]],
  [
    'the higher of two peaks',
    ([x]) => Math.max(5 - Math.abs(x - 50) / 2, 9 - Math.abs(x - 18) / 2),
    ['0:100:1'],
    'f=max',
    [18],
  ],
  ['a diagonal valley', ([x, y]) => (x - y + 9) ** 2 + (x + y - 19) ** 2 / 4, ['0:20:1', '0:20:1'], 'f=min', [5, 14]],
  [
    'a peak in four settings',
    (values) => -sum(values.map((x, i) => (x - [2, 9, 5, 0][i]) ** 2)),
    Array(4).fill('0:10:1'),
    'f=max',
    [2, 9, 5, 0],
  ],
])('it finds %s', async (_, f, ranges, target, answer) => {
  const found = await tune((values) => ({ f: f(values) }), ranges, target);
  expect(found).toMatchObject({ status: 'met', values: answer, wasCutShort: false });
});

test('the hardest that is never impassable is found, though it is easy until near the edge and beyond it', async () => {
  for (const edge of [23, 58, 91]) {
    const measure = ([gap]) => ({
      rate: gap > edge ? 1 : Math.min(1, 0.2 + (edge - gap) / 10),
      bad: Number(gap > edge),
    });
    const found = await tune(measure, ['0:100:1'], 'rate=min', { constraints: ['bad<=0'] });
    expect(found).toMatchObject({ status: 'met', values: [edge] });
  }
});

test('it follows a curved edge, beyond which the measure has no value', async () => {
  const measure = ([x, y]) => ({ f: x * x + y * y > 625 ? null : 3 * x + 4 * y });
  expect(await tune(measure, ['0:30:1', '0:30:1'], 'f=max')).toMatchObject({ status: 'met', values: [15, 20] });
});

test('a strict bound excludes its own value, and a narrow band is found from outside', async () => {
  const constraints = ['g>70', 'g<74'];
  expect((await tune(([x]) => ({ f: x, g: x }), ['0:100:1'], 'f=max', { constraints })).values).toEqual([73]);
});

test.each([
  ['beyond the range', ([x, y]) => ({ f: x - y }), 'f=50', [], [20, 0]],
  ['between two whole numbers', ([x, y]) => ({ f: x + 100 * y }), 'f=3.4', [], [3, 0]],
  ['beyond a constraint', ([x, y]) => ({ f: x + y, g: x }), 'f=35', ['g<=6'], [6, 20]],
  ['under a constraint that never holds', ([x, y]) => ({ f: x, g: 1 + x + y }), 'f=max', ['g<=0'], [0, 0]],
])('a target %s is out of reach, and gives the nearest', async (_, measure, target, constraints, values) => {
  const found = await tune(measure, ['0:20:1', '0:20:1'], target, { constraints });
  expect(found).toMatchObject({ status: 'out-of-reach', values });
});

test('a noisy target is met near its true place, and a far one is not met by a wide interval', async () => {
  for (let i = 0; i < 8; i++) {
    const measure = ([x], seed) => ({ f: x + 8 * noise(i, x, seed) });
    const found = await tune(measure, ['0:100:1'], 'f=30', { seeds: 10 });
    expect(found.status).toBe('met');
    // Three standard errors.
    expect(Math.abs(found.values[0] - 30)).toBeLessThan((3 * 8) / Math.sqrt(10));
    expect((await tune(measure, ['0:100:1'], 'f=160', { seeds: 2 })).status).toBe('out-of-reach');
  }
});

test('a tolerance that is given makes no allowance for noise', async () => {
  const measure = ([x], seed) => ({ f: x + [0, 4, -4, 5, -3, 6, -2, 7, -1][seed] });
  expect(await tune(measure, ['0:100:1'], 'f=30', { seeds: 2 })).toMatchObject({ status: 'met', seeds: [3, 4] });
  expect((await tune(measure, ['0:100:0.25'], 'f=30', { seeds: 2, tolerance: 0.5 })).status).toBe('unconfirmed');
});

test('an answer that fails on new seeds is replaced by one that holds on all of them', async () => {
  const measure = ([x], seed) => ({ f: x, bad: Number(x > (seed === 3 ? 55 : 60)) });
  const found = await tune(measure, ['0:100:0.5'], 'f=max', { constraints: ['bad<=0'], seeds: 2 });
  expect(found).toMatchObject({ status: 'met', seeds: [5, 6] });
  expect(found.steps.find((step) => step.isConfirmation).values).toEqual([60]);
  expect(found.values[0]).toBeLessThanOrEqual(55);
  expect(found.values[0]).toBeGreaterThanOrEqual(50);
});

test('a goal that every new seed breaks is not met', async () => {
  const measure = ([x], seed) => ({ f: x, bad: Number(x > 100 - 20 * seed) });
  expect((await tune(measure, ['0:100:0.5'], 'f=max', { constraints: ['bad<=0'] })).status).toBe('unconfirmed');
});

test('the standard error is that of a mean', () => {
  // The sample variance of these is 32 ÷ 7.
  const runs = [2, 4, 4, 4, 5, 5, 7, 9].map((count) => ({ count, total: 1 }));
  expect(standardError(runs)).toBeCloseTo(Math.sqrt(32 / 7 / 8), 12);
  expect(standardError(Array(7).fill({ count: 0.1, total: 1 }))).toBe(0);
});
