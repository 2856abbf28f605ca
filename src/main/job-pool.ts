// Runs many jobs of one kind, on every core if that is worth starting workers for.
import type { Job } from '../core/session/jobs';
import { BUILT, systemClock } from './installation';
import { defaultJobs } from './sweep/pool';
import { createTaskRunner } from './tasks/task-runner';

/** A worker needs about this long to start and compile its code, so less work than this stays on the calling thread. */
const MIN_WORK_MS = 3000;
/** What a job is taken to need until some have been timed. The first is not, since it also loads the code. */
const MIN_JOB_MS = 50;

export async function* runInWorkers<Input, Result>(
  { name }: Job<Input, Result>,
  inputs: readonly Input[],
  workers: number,
): AsyncGenerator<Result> {
  const tasks = createTaskRunner(BUILT.worker);
  const settlers: ((result: Promise<unknown>) => void)[] = [];
  const results = inputs.map(() => new Promise((resolve) => settlers.push(resolve)));
  // A failure is reported in its turn, or not at all if the caller has stopped by then.
  for (const result of results) result.catch(() => {});
  const queue = inputs.entries();
  async function work(worker: string): Promise<void> {
    for (const [i, input] of queue) {
      settlers[i](tasks.run('runJob', { name, input }, { worker }));
      await results[i];
    }
  }
  for (let i = 0; i < workers; i++) work(String(i)).catch(() => {});
  try {
    for (const result of results) yield (await result) as Result;
  } finally {
    await tasks.dispose();
  }
}

/** Yields the results in the order of the inputs. */
export async function* runOnAllCores<Input, Result>(
  job: Job<Input, Result>,
  inputs: readonly Input[],
): AsyncGenerator<Result> {
  const cores = defaultJobs();
  let startMs = 0;
  for (const [done, input] of inputs.entries()) {
    if (done === 1) startMs = systemClock.now();
    const left = inputs.length - done;
    const eachMs = Math.max(MIN_JOB_MS, done < 2 ? 0 : (systemClock.now() - startMs) / (done - 1));
    const workers = Math.min(cores, left, Math.ceil((left * eachMs) / MIN_WORK_MS));
    if (workers > 1) {
      return yield* runInWorkers(job, inputs.slice(done), workers);
    }
    yield await job.run(input, systemClock);
  }
}
