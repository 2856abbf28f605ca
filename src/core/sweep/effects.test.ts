import { expect, test } from 'vitest';
import { estimateOverSeeds } from '../analysis/over-seeds';
import { randomStream } from '../math/random';
import { findEffects } from './effects';

/** `observe(key, value, seed)` gives a run's count out of 20. */
function effectsOf(keys, values, seeds, observe, content = null) {
  const measures = keys.map((key) => ({ key, kind: key.startsWith('share') ? 'share' : 'ratio' }));
  const cells = values.map((value, i) => {
    const estimates = measures.map(({ key, kind }) => {
      const runs = Array.from({ length: seeds }, (_, seed) => [seed, { count: observe(key, value, seed), total: 20 }]);
      return [key, estimateOverSeeds(new Map(runs), kind)];
    });
    return {
      number: i + 1,
      values: { x: value },
      runs: seeds,
      distinctRuns: seeds,
      estimates: Object.fromEntries(estimates),
    };
  });
  return findEffects({ conditions: [], vary: { x: values }, rendered: null, content }, measures, cells);
}

const hits = (random, chance) => Array.from({ length: 20 }, () => random() < chance).filter(Boolean).length;

test('ranks planted effects by size, and leaves out noise and timings', () => {
  const random = randomStream(1, 'planted');
  const slopes = { shareNone: 0, shareSmall: 0.35, shareLarge: 0.8, 'tickCost.mean': 0.8 };
  const effects = effectsOf(Object.keys(slopes), [0, 0.5, 1], 20, (key, x) => hits(random, 0.1 + slopes[key] * x));
  expect(effects.map(({ measure, setting, cells }) => [measure, setting, cells])).toEqual([
    ['shareLarge', 'x', [1, 3]],
    ['shareSmall', 'x', [1, 3]],
  ]);
});

test.each([2, 3, 10])('with %i seeds and nothing to find, at most 5% of sweeps report anything', (seeds) => {
  const random = randomStream(seeds, 'nothing');
  const chances = { share1: 0.5, share2: 0.05, share3: 0.9, rare: 0.02, few: 0.1, some: 0.3, many: 0.6, most: 0.97 };
  const sweeps = Array.from({ length: 100 }, () =>
    effectsOf(Object.keys(chances), [1, 2, 3, 4, 5], seeds, (key) => hits(random, chances[key])),
  );
  expect(sweeps.filter((effects) => effects.length > 0).length).toBeLessThanOrEqual(5);
});

test('values that never vary within a cell need enough seeds, except on a course', () => {
  const found = (seeds, content) => effectsOf(['objects'], [2, 8], seeds, (_, x) => x, content);
  expect(found(1)).toEqual([]);
  expect(found(3)).toEqual([]);
  // Two of the 70 ways to split eight runs in half are this clean.
  expect(found(4)[0].p).toBeCloseTo(2 / 70, 10);
  // 3! of the 9! ÷ 3!³ ways to fill three cells with three runs each.
  expect(effectsOf(['objects'], [2, 4, 8], 3, (_, x) => x)[0].p).toBeCloseTo(6 / 1680, 10);
  expect(found(1, { source: { kind: 'course' } })).toMatchObject([{ p: 0, size: expect.closeTo(0.75) }]);
});
