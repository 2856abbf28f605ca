// The verdicts on a whole course and on its stretches, which never contradict each other.
//
// For each scope, the corridor first:
// 1. A brief search tries the whole course. Its witness makes every stretch passable, and nothing more is done.
// 2. Otherwise the stretches are judged, all at once. An impassable one makes the course impassable.
// 3. If none is, the whole course gets the oracle's full effort.
import type { Question } from '../../oracle/question';
import { ruleOnBothScopes } from '../../oracle/scopes';
import type { Ruling, Rulings, Scope } from '../../oracle/verdict';
import type { CourseQuestions } from './course-questions';

/** The more stretches a witness for the whole course would settle, the longer it is worth looking for. */
const FIRST_TRY = { stepsPerStretch: 1000, maxSteps: 8000 };

export interface JudgeRequest {
  question: Question;
  scope: Scope;
  /** Asks only for a brief try, which gives up after this many physics steps without progress. */
  searchBudget?: number;
}

export interface CourseRulings {
  whole: Rulings;
  parts: Rulings[];
}

/** `judge` is given the same requests however many it answers at a time, so the verdicts do not depend on that. */
export async function judgeCourse(
  { whole, parts }: CourseQuestions,
  judge: (request: JudgeRequest) => Promise<Ruling>,
): Promise<CourseRulings> {
  const forBothScopes = (rule: (scope: Scope) => Ruling | Promise<Ruling>): Promise<Rulings> =>
    ruleOnBothScopes(whole, rule);
  const witnessed = (ruling: Ruling): Ruling | null => (ruling.verdict === 'passable' ? ruling : null);
  const searchBudget = Math.min(FIRST_TRY.maxSteps, FIRST_TRY.stepsPerStretch * Math.max(1, parts.length));
  const tried = await forBothScopes((scope) => judge({ question: whole, scope, searchBudget }));
  const stretches = await Promise.all(
    parts.map((question) => forBothScopes((scope) => witnessed(tried[scope]) ?? judge({ question, scope }))),
  );

  const course = await forBothScopes((scope) => {
    const rulings = stretches.map((both) => both[scope]);
    // A lone stretch has had the full effort already.
    const decisive = rulings.find(({ verdict }) =>
      rulings.length === 1 ? verdict !== 'passable' : verdict === 'impassable',
    );
    return witnessed(tried[scope]) ?? decisive ?? judge({ question: whole, scope });
  });
  const settle = (both: Rulings): Promise<Rulings> => forBothScopes((scope) => witnessed(course[scope]) ?? both[scope]);
  return { whole: course, parts: await Promise.all(stretches.map(settle)) };
}
