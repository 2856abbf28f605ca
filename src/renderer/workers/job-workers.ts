import type { Offload } from '../../core/session/jobs';
import type { JobReply, JobRequest } from './job-worker';

/** A worker that cannot load may never report it. */
const START_TIMEOUT_MS = 30_000;

export interface JobWorkers {
  offload: Offload;
  /** Rejects when any worker fails. Its jobs then never settle, so race this against anything that awaits them. */
  failure: Promise<never>;
  dispose(): void;
}

export function createJobWorkers(): JobWorkers {
  const workers = new Map<string, { worker: Worker; timeout: ReturnType<typeof setTimeout> }>();
  const waiting = new Map<number, (result: never) => void>();
  let nextId = 0;
  let isDisposed = false;
  let reject: (error: Error) => void;
  const failure = new Promise<never>((_, rejectFailure) => {
    reject = rejectFailure;
  });

  function start(name: string): Worker {
    const fail = (cause: string): void => reject(new Error(`The ${name} worker failed: ${cause}`));
    const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module', name });
    const timeout = setTimeout(() => fail(`it did not start within ${START_TIMEOUT_MS / 1000} s.`), START_TIMEOUT_MS);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message || 'its script could not be loaded.');
    };
    worker.onmessageerror = () => fail('its reply could not be read.');
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
      if (data === 'ready') return clearTimeout(timeout);
      if ('error' in data) return fail(data.error);
      waiting.get(data.id)?.(data.result as never);
      waiting.delete(data.id);
    };
    workers.set(name, { worker, timeout });
    return worker;
  }

  return {
    failure,
    offload: ({ name }, input) =>
      new Promise((resolve) => {
        if (isDisposed) return;
        const request: JobRequest = { id: nextId++, name, input };
        waiting.set(request.id, resolve);
        (workers.get(name)?.worker ?? start(name)).postMessage(request);
      }),
    dispose() {
      isDisposed = true;
      for (const { worker, timeout } of workers.values()) {
        clearTimeout(timeout);
        worker.terminate();
      }
    },
  };
}
