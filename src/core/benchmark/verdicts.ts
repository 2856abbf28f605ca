// The oracle's verdicts on the suite, which ship with Outrider. `npm run bench -- verdicts` works them out again.
import shipped from '../../../resources/benchmark-verdicts.json';
import type { Shape } from '../runner/model/shapes';
import { type Scope, VERDICTS, type Verdict } from '../runner/oracle/verdict';
import { hashJson } from '../session/digest';
import { SUITE_NAME, type SuiteCourse } from './suite';

export type Verdicts = Record<Scope, Verdict>;

/** For each scope, the first letter of each stretch's verdict. */
export type StoredCourse = Record<'digest' | Scope, string>;

/** By the name of each course. */
export const STORED_COURSES: Readonly<Record<string, StoredCourse>> = shipped;

const hash = (value: unknown): string => hashJson(value).slice(0, 16);

const shapeDigests = new WeakMap<Shape, string>();

function digestOfShape(shape: Shape): string {
  const digest = shapeDigests.get(shape) ?? hash(shape.parts.map(({ vertices, indices }) => [vertices, indices]));
  shapeDigests.set(shape, digest);
  return digest;
}

/** Covers all that a verdict depends on: the stretches, their shapes, the player and the corridor. */
function digestOf({ questions }: SuiteCourse): string {
  return hash(
    questions.map(({ stretch, approach, player, corridorX, shapes }) => [
      stretch,
      approach.length,
      player,
      corridorX,
      [...shapes.values()].map(digestOfShape),
    ]),
  );
}

export function toStored(course: SuiteCourse, verdicts: readonly Verdicts[]): StoredCourse {
  const letters = (scope: Scope): string => verdicts.map((verdict) => verdict[scope][0]).join('');
  return { digest: digestOf(course), corridor: letters('corridor'), track: letters('track') };
}

/** One for each stretch. Throws if the course is not the one that was judged. */
export function storedVerdicts(course: SuiteCourse): Verdicts[] {
  const { name } = course.course;
  const stored = STORED_COURSES[name];
  if (stored?.digest !== digestOf(course)) {
    throw new Error(
      `The course ${name} differs from the one in the suite ${SUITE_NAME}, so its verdicts do not apply. Undo the change to its generator or settings, or rename the suite and run "npm run bench -- verdicts".`,
    );
  }
  const read = (scope: Scope, i: number): Verdict => VERDICTS.find(([first]) => first === stored[scope][i]) as Verdict;
  return course.questions.map((_, i) => ({ corridor: read('corridor', i), track: read('track', i) }));
}
