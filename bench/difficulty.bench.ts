import { resolveConfig } from '../src/core/registry/presets';
import { measureDifficulty } from '../src/core/runner/difficulty/measure';
import { type CheckRequest, checkCourse } from '../src/core/runner/evaluation/check/check-course';
import { courseQuestions } from '../src/core/runner/evaluation/check/course-questions';
import { builtInCatalogue } from '../src/core/runner/model/content';
import type { RunnerConfig } from '../src/core/runner/model/settings';
import { judgeStretch } from '../src/core/runner/oracle/judge';
import type { Question } from '../src/core/runner/oracle/question';
import { questionsOf } from '../src/core/runner/testing/generate';
import { PLANTED_SHAPES, plantLevel } from '../src/core/runner/testing/planter';
import { clock } from '../src/core/testing/record';
import { readCourse } from '../src/formats/course-file';
import type { Benchmark, Measurement } from './benchmark';
import { LARGE_LEVELS } from './large-levels';
import parkour from './parkour';

const MAX_RATIO = 3;
const PRESETS = ['default', 'dense', 'faults', 'borderline', 'platforming'];

/** Times `task` without difficulty and with it, on each item in turn, in CPU time. */
async function costOf<T>(
  what: string,
  items: T[],
  task: (item: T, enabled: boolean) => Promise<unknown>,
): Promise<Measurement> {
  // The first call also compiles the code.
  await task(items[0], true);
  const ms = [0, 0];
  for (const item of items)
    for (const enabled of [false, true]) {
      const start = process.cpuUsage();
      await task(item, enabled);
      const { user, system } = process.cpuUsage(start);
      ms[Number(enabled)] += (user + system) / 1000;
    }
  const basis = `${items.length} of them: ${Math.round(ms[1])} ms ÷ ${Math.round(ms[0])} ms`;
  return { what, value: ms[1] / ms[0], unit: '×', atMost: MAX_RATIO, basis };
}

async function analyse(question: Question, enabled: boolean): Promise<void> {
  const { track } = await judgeStretch(question);
  if (enabled && track.verdict === 'passable') await measureDifficulty({ question, timingError: 0.04 });
}

function check({ config, ...request }: CheckRequest, enabled: boolean): Promise<unknown> {
  return checkCourse({ ...request, config: { ...config, difficulty: { ...config.difficulty, enabled } } }, clock);
}

export const benchmark: Benchmark = {
  title: 'The cost of verdicts with difficulty ÷ verdicts alone',
  long: true,
  async run({ quick }) {
    const count = quick ? 4 : 100;
    const measurements: Measurement[] = [];
    for (const preset of PRESETS) {
      const questions = (await questionsOf({ preset }, count + 3)).slice(0, count);
      measurements.push(await costOf(`Stretches of ${preset}`, questions, analyse));
    }
    measurements.push(await costOf('Stretches of parkour', await questionsOf({ generator: parkour }, count), analyse));

    const planted: Question[] = [];
    for (let seed = 1; seed <= count / 4; seed++) {
      const { open, config } = await plantLevel(seed);
      planted.push(...(await courseQuestions(open, config, PLANTED_SHAPES)).parts);
    }
    const text = new TextEncoder().encode(await LARGE_LEVELS['tiles.txt'](count / 100));
    const tiles = await readCourse(text, 'tiles.txt', { catalogue: builtInCatalogue() });
    return [
      ...measurements,
      await costOf('Stretches of planted levels', planted, analyse),
      await costOf('Checks of tile text', [{ ...tiles, config: resolveConfig('platformer') as RunnerConfig }], check),
    ];
  },
};
