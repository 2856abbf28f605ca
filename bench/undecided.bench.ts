import { judgeStretch } from '../src/core/runner/oracle/judge';
import type { Question } from '../src/core/runner/oracle/question';
import { type Rulings, SCOPES, type Scope } from '../src/core/runner/oracle/verdict';
import { questionsOf } from '../src/core/runner/testing/generate';
import type { Benchmark, Measurement } from './benchmark';
import parkour from './parkour';

const MAX_UNDECIDED_PERCENT = { default: 1, faults: 1, dense: 2, borderline: 3 };
/** After the lead-in, the tiles hold each of the generator's eight kinds twice. */
const PARKOUR = { seeds: 20, tiles: 17, maxUndecidedPercent: { track: 3 } };

async function undecidedShares(
  name: string,
  seeds: string,
  questions: Question[],
  limits: Partial<Record<Scope, number>>,
): Promise<Measurement[]> {
  const rulings: Rulings[] = [];
  for (const question of questions) rulings.push(await judgeStretch(question));
  return SCOPES.map((scope) => {
    const total = (verdict: string): number => rulings.filter((both) => both[scope].verdict === verdict).length;
    return {
      what: `${name}, ${scope}`,
      value: (100 * total('undecided')) / rulings.length,
      unit: '%',
      atMost: limits[scope],
      basis: `${seeds}: ${total('passable')} passable, ${total('impassable')} impassable, ${total('undecided')} undecided`,
    };
  });
}

export const benchmark: Benchmark = {
  title: 'Stretches that the oracle leaves undecided',
  long: true,
  async run({ quick }) {
    const count = quick ? 20 : 2000;
    const measurements: Measurement[] = [];
    for (const [preset, limit] of Object.entries(MAX_UNDECIDED_PERCENT)) {
      // Every tile but the first has at least one stretch.
      const questions = (await questionsOf({ preset, seed: 1 }, count + 3)).slice(0, count);
      measurements.push(...(await undecidedShares(preset, 'seed 1', questions, { corridor: limit, track: limit })));
    }
    const seeds = quick ? 1 : PARKOUR.seeds;
    const questions: Question[] = [];
    for (let seed = 1; seed <= seeds; seed++)
      questions.push(...(await questionsOf({ generator: parkour, seed }, PARKOUR.tiles)));
    return [
      ...measurements,
      ...(await undecidedShares('parkour', `seeds 1 to ${seeds}`, questions, PARKOUR.maxUndecidedPercent)),
    ];
  },
};
