// Every detector and the oracle over a whole, unchanged course.
import type { Clock } from '../../../session/time';
import { courseWarnings } from '../../model/course-warnings';
import { buildShapeLibrary } from '../../model/shapes';
import type { Rulings, Scope, Verdict } from '../../oracle/verdict';
import { type RunStep, runStepsHere } from './check-steps';
import { courseQuestions } from './course-questions';
import { judgeCourse } from './judge-course';
import type { CheckRequest, CourseScan } from './scan-course';

export type { CheckRequest };

export interface CourseCheck extends CourseScan, Record<Scope, Verdict> {
  /** On the whole course. If it is passable, its stretches have this witness too. */
  rulings: Rulings;
  /** Signs that the course is not what its author meant. */
  warnings: string[];
}

/** `run` decides on which thread, and when, each slow step is done. */
export async function checkInSteps(request: CheckRequest, run: RunStep): Promise<CourseCheck> {
  const questions = await courseQuestions(request.course, request.config, buildShapeLibrary(request.catalogue));
  const [{ whole, parts }, scan] = await Promise.all([
    judgeCourse(questions, (asked) => run('judge', asked)),
    run('scan', request),
  ]);
  const { enabled, timingError } = request.config.difficulty;
  const difficulties = await Promise.all(
    parts.map(({ track: { verdict } }, i) =>
      enabled && verdict === 'passable' ? run('difficulty', { question: questions.parts[i], timingError }) : null,
    ),
  );
  return {
    ...scan,
    corridor: whole.corridor.verdict,
    track: whole.track.verdict,
    rulings: whole,
    warnings: courseWarnings(request.course, request.config, request.catalogue),
    stretches: scan.stretches.map((finding, i) => ({ ...finding, rulings: parts[i], difficulty: difficulties[i] })),
  };
}

export function checkCourse(request: CheckRequest, clock: Clock): Promise<CourseCheck> {
  return checkInSteps(request, runStepsHere(clock));
}
