import { runJobNamed } from '../../core/registry/jobs';
import { systemClock } from '../installation';

export const JOB_TASKS = {
  runJob: ({ name, input }: { name: string; input: unknown }): Promise<unknown> =>
    runJobNamed(name, input, systemClock),
};
