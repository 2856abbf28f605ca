// Every job that a worker can be asked to run.
import type { CheckRequest, CourseCheck } from '../runner/evaluation/check/check-course';
import { ORACLE_JOB } from '../runner/evaluation/truth/ground-truth';
import { BAKE_JOB, MINIMAL_REMOVAL_JOB } from '../runner/simulation/jobs';
import type { Job } from '../session/jobs';

export const CHECK_JOB: Job<CheckRequest, CourseCheck> = {
  name: 'course check',
  run: async (request, clock) => (await import('../runner/evaluation/check/check-course')).checkCourse(request, clock),
};

export const JOBS: readonly Job[] = [BAKE_JOB, MINIMAL_REMOVAL_JOB, ORACLE_JOB, CHECK_JOB];
