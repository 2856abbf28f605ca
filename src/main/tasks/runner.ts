// Runs tasks in worker threads. Tasks of one lane take turns on one worker, which can so keep a reduced log between them.
import { Worker } from 'node:worker_threads';
import { type OnProgress, type Progress, unwrap } from '../../bridge/wire';
import type { TaskInput, TaskName, TaskResult } from './index';
import type { WorkerMessage } from './task';

/** Each may hold a session's results in memory. */
const IDLE_WORKERS = 2;

export interface TaskOptions {
  lane: string;
  /** Aborting ends the worker, so it stops even a task that never yields. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

export interface TaskRunner {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, options: TaskOptions): Promise<TaskResult<Name>>;
  /** Ends every worker. */
  dispose(): Promise<void>;
}

interface Lane {
  worker: Worker | null;
  /** Settles when the last task in line has. */
  queue: Promise<unknown>;
  tasks: number;
}

function crash(what: string): Error {
  return new Error(`A worker thread ${what.replace(/\.$/, '')}. What was saved before is unharmed, so try again.`);
}

function closing(): DOMException {
  return new DOMException('Outrider is closing.', 'AbortError');
}

export function createTaskRunner(workerFile: string): TaskRunner {
  /** Least recently used first. */
  const lanes = new Map<string, Lane>();
  let isDisposed = false;

  function startWorker(lane: Lane): Worker {
    const worker = new Worker(workerFile);
    const forget = (): void => {
      if (lane.worker === worker) lane.worker = null;
    };
    lane.worker = worker;
    return worker.on('error', forget).on('exit', forget);
  }

  async function runNow(lane: Lane, message: object, { signal, onProgress }: TaskOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (isDisposed) throw closing();
    const worker = lane.worker ?? startWorker(lane);
    const cancel = (): void => void worker.terminate();
    let stopListening = (): void => {};
    try {
      const { reply, systemCode } = await new Promise<Exclude<WorkerMessage, { progress: Progress }>>(
        (resolve, reject) => {
          const onMessage = (posted: WorkerMessage): void => {
            if ('progress' in posted) onProgress?.(posted.progress);
            else if (!signal?.aborted) resolve(posted);
          };
          const onError = (error: Error): void => reject(crash(`failed: ${error.message}`));
          const onExit = (): void =>
            reject(isDisposed ? closing() : (signal?.reason ?? crash('ended before its task did')));
          worker.on('message', onMessage).on('error', onError).on('exit', onExit).postMessage(message);
          signal?.addEventListener('abort', cancel);
          stopListening = () => worker.off('message', onMessage).off('error', onError).off('exit', onExit);
        },
      );
      if (!reply.ok && systemCode) throw Object.assign(new Error(reply.error.message), { code: systemCode });
      return unwrap(reply);
    } finally {
      stopListening();
      signal?.removeEventListener('abort', cancel);
    }
  }

  function retireIdleLanes(): void {
    for (const [name, lane] of [...lanes].filter(([, { tasks }]) => tasks === 0).slice(0, -IDLE_WORKERS)) {
      lanes.delete(name);
      void lane.worker?.terminate();
    }
  }

  return {
    run(name, input, options) {
      const lane = lanes.get(options.lane) ?? { worker: null, queue: Promise.resolve(), tasks: 0 };
      lanes.delete(options.lane);
      lanes.set(options.lane, lane);
      lane.tasks++;
      const result = lane.queue
        .then(() => runNow(lane, { name, input }, options))
        .finally(() => {
          lane.tasks--;
          retireIdleLanes();
        });
      lane.queue = result.catch(() => {});
      return result as Promise<TaskResult<typeof name>>;
    },
    async dispose() {
      isDisposed = true;
      await Promise.all([...lanes.values()].map((lane) => lane.worker?.terminate()));
    },
  };
}
