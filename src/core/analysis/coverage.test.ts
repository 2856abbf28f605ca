import { expect, test } from 'vitest';
import { sum } from './statistics';
import { COVERAGE_CASES, falseBoldRate, measureCoverage, typicalWidth } from './testing/coverage-cases';

const TRIALS = 200;

test.each(Object.entries(COVERAGE_CASES))(
  '%s: intervals cover, and are not much wider than they must be',
  (_, cases) => {
    const results = cases.map((one) => ({ ...one, ...measureCoverage(one, TRIALS) }));
    // So few trials measure one case roughly: it fails if it is 2.5 standard errors below 93%.
    const tooLow = results.filter(
      ({ covered, printed }) => !(covered >= 0.93 - 2.5 * Math.sqrt((0.93 * 0.07) / printed)),
    );
    expect(tooLow).toEqual([]);
    expect(sum(results.map(({ covered }) => covered)) / results.length).toBeGreaterThan(0.95);
    expect(typicalWidth(results)).toBeLessThan(1.8);
  },
);

test('a comparison in which nothing differs seldom has a bold row', () => {
  expect(falseBoldRate(10, TRIALS)).toBeLessThan(0.05);
});
