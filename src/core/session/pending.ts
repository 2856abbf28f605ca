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
