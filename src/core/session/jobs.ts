// Slow, pure work that a live session must keep off the page's thread.
import type { Clock } from './time';

/** Its input and result are plain data, so that they can cross to a worker. */
export interface Job<Input = never, Result = unknown> {
  /** What users call it. A worker finds the job by this name in `registry/jobs.ts`. */
  name: string;
  /** It imports its code on demand, so that a thread loads only the WebAssembly that it uses. */
  run(input: Input, clock: Clock): Promise<Result>;
}

/** Runs a job somewhere: in a worker for a live session, on the calling thread for a headless one. */
export type Offload = <Input, Result>(job: Job<Input, Result>, input: Input) => Promise<Result>;

export function runJobsHere(clock: Clock): Offload {
  return (job, input) => job.run(input, clock);
}
