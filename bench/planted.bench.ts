import { courseQuestions } from '../src/core/runner/evaluation/check/course-questions';
import { judgeScope } from '../src/core/runner/oracle/judge';
import type { Verdict } from '../src/core/runner/oracle/verdict';
import { PLANTED_SHAPES, plantLevel } from '../src/core/runner/testing/planter';
import type { Benchmark } from './benchmark';

/** Apart from the seeds that the tests use. */
const FIRST_SEED = 10_001;

export const benchmark: Benchmark = {
  title: 'Verdicts on planted levels and their sealed twins',
  long: true,
  async run({ quick }) {
    const pairs = quick ? 5 : 500;
    const [wrong, undecided]: string[][] = [[], []];
    const stretches: Verdict[] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + pairs; seed++) {
      const level = await plantLevel(seed);
      for (const [kind, answer] of [
        ['open', 'passable'],
        ['sealed', 'impassable'],
      ] as const) {
        const { whole, parts } = await courseQuestions(level[kind], level.config, PLANTED_SHAPES);
        const { verdict } = await judgeScope(whole, 'track');
        if (verdict !== answer) (verdict === 'undecided' ? undecided : wrong).push(`${seed} ${kind}`);
        for (const part of kind === 'open' ? parts : []) {
          stretches.push((await judgeScope(part, 'track')).verdict);
          if (stretches.at(-1) === 'impassable') wrong.push(`${seed} ${part.stretch.id}`);
        }
      }
    }
    const undecidedStretches = stretches.filter((verdict) => verdict === 'undecided').length;
    const levels = (seeds: string[]): string => `${pairs} levels and their twins; ${seeds.join(', ') || 'none'}`;
    return [
      { what: 'Wrong verdicts', value: wrong.length, unit: '', atMost: 0, basis: levels(wrong) },
      {
        what: 'Undecided levels',
        value: (50 * undecided.length) / pairs,
        unit: '%',
        atMost: 3,
        basis: levels(undecided),
      },
      {
        what: 'Undecided stretches of the open levels',
        value: (100 * undecidedStretches) / stretches.length,
        unit: '%',
        atMost: 3,
        basis: `${undecidedStretches} of ${stretches.length}`,
      },
    ];
  },
};
