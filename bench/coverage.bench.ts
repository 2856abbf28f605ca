import {
  COVERAGE_CASES,
  falseBoldRate,
  measureCoverage,
  median,
  typicalWidth,
} from '../src/core/analysis/testing/coverage-cases';
import type { Benchmark, Measurement } from './benchmark';

export const benchmark: Benchmark = {
  title: 'Coverage of the 95% intervals, in simulated studies',
  async run({ quick }) {
    const trials = quick ? 50 : 4000;
    const coverages = Object.entries(COVERAGE_CASES).map(([kind, cases]): Measurement => {
      const results = cases.map((one) => ({ ...one, ...measureCoverage(one, trials) }));
      const [worst] = results.toSorted((a, b) => a.covered - b.covered);
      const covered = (100 * median(results.map((one) => one.covered))).toFixed(1);
      const width = typicalWidth(results).toFixed(2);
      return {
        what: `${kind}, lowest coverage`,
        value: 100 * worst.covered,
        unit: '%',
        atLeast: 93,
        basis: `${cases.length} cases of ${trials} trials; median coverage ${covered}% and width ${width}×; lowest for ${worst.name}`,
      };
    });
    const falseBolds = [3, 10, 30].map((seeds) => ({
      what: `Comparisons of ${seeds} seeds with any bold row, where nothing differs`,
      value: 100 * falseBoldRate(seeds, trials / 2),
      unit: '%',
      atMost: 5,
      basis: `${trials / 2} comparisons`,
    }));
    return [...coverages, ...falseBolds];
  },
};
