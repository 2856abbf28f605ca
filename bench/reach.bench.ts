import { formatNumber } from '../src/core/analysis/format';
import { leaderboardOf } from '../src/core/benchmark/leaderboard';
import { resolveConfig } from '../src/core/registry/presets';
import { SCOPES } from '../src/core/runner/oracle/verdict';
import { benchmarkDetectors } from '../src/main/benchmark';
import type { Benchmark, Measurement } from './benchmark';

export const benchmark: Benchmark = {
  title: 'The reach detector, in one run of `outrider benchmark`',
  async run() {
    const { run } = await benchmarkDetectors([], resolveConfig('default'), () => {});
    const { detectors, stretches } = leaderboardOf(run);
    const { reach, 'aerial-rays': rays } = detectors;
    const rates = Object.entries({ all: reach, ...reach.families }).flatMap(([family, scopes]) =>
      SCOPES.flatMap((scope) =>
        (['precision', 'recall'] as const).map((name) => ({ family, scope, name, ...scopes[scope][name] })),
      ),
    );
    function lowest(what: string, among: typeof rates, atLeast: number): Measurement {
      const [{ family, scope, name, value, count, total }] = among.toSorted((a, b) => (a.value ?? 1) - (b.value ?? 1));
      const basis = `${name}, ${family}, ${scope}: ${count} of ${total}`;
      return { what, value: 100 * (value ?? 1), unit: '%', atLeast, basis };
    }
    return [
      lowest(
        'Lowest precision or recall in a scope',
        rates.filter(({ family }) => family === 'all'),
        95,
      ),
      lowest(
        'Lowest in a family',
        rates.filter(({ family }) => family !== 'all'),
        90,
      ),
      {
        what: 'Time per km ÷ that of exhaustive aerial rays',
        value: reach.microsPerKm / rays.microsPerKm,
        unit: '×',
        atMost: 1,
        basis: `${formatNumber(reach.microsPerKm / 1000, 2)} ms ÷ ${formatNumber(rays.microsPerKm / 1000, 2)} ms`,
      },
      {
        what: 'Time that 99% of stretches stay within',
        value: (reach.p99Micros as number) / 1000,
        unit: ' ms',
        atMost: 2,
        basis: `both scopes together, ${stretches} stretches, each timed once with no warm-up`,
      },
    ];
  },
};
