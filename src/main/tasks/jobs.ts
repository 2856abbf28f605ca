import { JOBS } from '../../core/registry/jobs';
import { systemClock } from '../installation';

const jobs = new Map(JOBS.map((job) => [job.name, job]));

export const JOB_TASKS = {
  runJob({ name, input }: { name: string; input: unknown }): Promise<unknown> {
    const job = jobs.get(name);
    if (!job) throw new Error(`There is no job named "${name}".`);
    return job.run(input as never, systemClock);
  },
};
