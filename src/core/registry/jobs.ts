// Every job that a worker can be asked to run.
import type { CheckRequest, CourseCheck } from '../runner/evaluation/check/check-course';
import { ORACLE_JOB } from '../runner/evaluation/truth/ground-truth';
import { BAKE_JOB, MINIMAL_REMOVAL_JOB } from '../runner/simulation/jobs';
import type { Job } from '../session/jobs';
import type { Clock } from '../session/time';

export const CHECK_JOB: Job<CheckRequest, CourseCheck> = {
  name: 'course check',
  run: async (request, clock) => (await import('../runner/evaluation/check/check-course')).checkCourse(request, clock),
};

const JOBS: readonly Job[] = [BAKE_JOB, MINIMAL_REMOVAL_JOB, ORACLE_JOB, CHECK_JOB];

export function runJobNamed(name: string, input: unknown, clock: Clock): Promise<unknown> {
  const job = JOBS.find((each) => each.name === name);
  if (!job) throw new Error(`There is no job named "${name}".`);
  return job.run(input as never, clock);
}
