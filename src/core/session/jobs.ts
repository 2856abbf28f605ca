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

/** A worker's result. The simulation takes it at a fixed tick, not on arrival, so that timing cannot change the outcome. */
export interface Pending<T> {
  /** Null once the result, or the failure, is in. */
  waiting(): Promise<void> | null;
  /** Throws what the worker threw. */
  take(): T;
}

export function pending<T>(promise: Promise<T>): Pending<T> {
  let outcome: { value: T } | { error: unknown } | null = null;
  const settled = promise.then(
    (value) => {
      outcome = { value };
    },
    (error: unknown) => {
      outcome = { error };
    },
  );
  return {
    waiting: () => (outcome ? null : settled),
    take() {
      if (!outcome) throw new Error('A tick ran while a result that it needs was still being computed.');
      if ('error' in outcome) throw outcome.error;
      return outcome.value;
    },
  };
}
