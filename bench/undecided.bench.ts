import { judgeStretch } from '../src/core/runner/oracle/judge';
import { SCOPES } from '../src/core/runner/oracle/verdict';
import { questionsOf } from '../src/core/runner/testing/generate';
import type { Benchmark, Measurement } from './benchmark';

const MAX_UNDECIDED_PERCENT = { default: 1, faults: 1, dense: 2 };

export const benchmark: Benchmark = {
  title: 'Stretches that the oracle leaves undecided',
  long: true,
  async run({ quick }) {
    const count = quick ? 20 : 2000;
    const measurements: Measurement[] = [];
    for (const [preset, atMost] of Object.entries(MAX_UNDECIDED_PERCENT)) {
      // Every tile but the first has at least one stretch, and the last tile's are not complete.
      const questions = (await questionsOf({ preset, seed: 1 }, count + 3)).slice(0, count);
      const rulings = [];
      for (const question of questions) rulings.push(await judgeStretch(question));
      for (const scope of SCOPES) {
        const verdicts = rulings.map((ruling) => ruling[scope].verdict);
        const total = (verdict: string): number => verdicts.filter((found) => found === verdict).length;
        measurements.push({
          what: `${preset}, ${scope}`,
          value: (100 * total('undecided')) / verdicts.length,
          unit: '%',
          atMost,
          basis: `seed 1: ${total('passable')} passable, ${total('impassable')} impassable, ${total('undecided')} undecided`,
        });
      }
    }
    return measurements;
  },
};
