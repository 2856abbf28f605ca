import { writeFile } from 'node:fs/promises';
import { createCourseMaker, FAMILIES, seedsOf } from '../src/core/benchmark/suite';
import { STORED_COURSES, type StoredCourse, toStored, type Verdicts } from '../src/core/benchmark/verdicts';
import { judgeStretch } from '../src/core/runner/oracle/judge';
import { SCOPES } from '../src/core/runner/oracle/verdict';
import type { Benchmark } from './benchmark';

const FILE = 'resources/benchmark-verdicts.json';

export const benchmark: Benchmark = {
  title: `The verdicts of the benchmark's suite, worked out again. Unless --quick is given, ${FILE} is rewritten.`,
  long: true,
  async run({ quick }) {
    const makeCourse = createCourseMaker();
    const courses: Record<string, StoredCourse> = {};
    const [reversed, changed]: string[][] = [[], []];
    for (const family of quick ? FAMILIES.slice(0, 1) : FAMILIES) {
      for (const seed of seedsOf(family).slice(0, quick ? 1 : undefined)) {
        const made = await makeCourse(family, seed);
        const { name } = made.course;
        const verdicts: Verdicts[] = [];
        for (const [i, question] of made.questions.entries()) {
          const { corridor, track } = await judgeStretch(question);
          verdicts.push({ corridor: corridor.verdict, track: track.verdict });
          for (const scope of SCOPES) {
            const letters = [STORED_COURSES[name]?.[scope][i] ?? 'u', verdicts[i][scope][0]];
            if (letters[0] === letters[1]) continue;
            (letters.includes('u') ? changed : reversed).push(`${name} ${question.stretch.id} ${scope}`);
          }
        }
        courses[name] = toStored(made, verdicts);
      }
    }
    if (!quick) await writeFile(FILE, `${JSON.stringify(courses, null, 2)}\n`);
    const counted = (what: string, list: string[]) => ({
      what,
      value: list.length,
      unit: '',
      basis: list.slice(0, 20).join(', ') || 'none',
    });
    return [
      { ...counted('Verdicts that contradict the shipped ones', reversed), atMost: 0 },
      counted('Verdicts that changed to or from undecided', changed),
    ];
  },
};
