// Runs tasks in worker threads. Tasks that name the same worker run in order on it, so it can cache a log's results.
import { MessageChannel } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { type OnProgress, unwrap } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import type { TaskInput, TaskName, TaskReply, TaskRequest, TaskResult } from '.';

/** How many idle workers are kept. Each may hold a session's results in memory. */
const IDLE_WORKERS = 2;

export interface TaskOptions {
  worker: string;
  /** Aborting ends the worker, so it stops even a task that never yields. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

export interface TaskRunner {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, options: TaskOptions): Promise<TaskResult<Name>>;
  /** Ends every worker. */
  dispose(): Promise<void>;
}

let loading: Promise<typeof import('piscina')> | undefined;

/** On demand, since most commands need no pool. One promise keeps waiting tasks in order. */
function loadPiscina(): Promise<typeof import('piscina')> {
  loading ??= import('piscina');
  return loading;
}

function closing(): DOMException {
  return new DOMException('Outrider is closing.', 'AbortError');
}

export function createTaskRunner(filename: string, idleWorkers = IDLE_WORKERS): TaskRunner {
  /** Least recently used first. */
  const workers = new Map<string, { pool: Piscina<TaskRequest, TaskReply>; tasks: number }>();
  let disposed: Promise<unknown> | undefined;

  function createPool({ Piscina }: typeof import('piscina')): Piscina<TaskRequest, TaskReply> {
    // With atomics, an idle worker would block, and never notice that a generator's process has ended.
    const pool = new Piscina({ filename, minThreads: 1, maxThreads: 1, atomics: 'disabled', recordTiming: false });
    return pool.on('error', console.error);
  }

  function endIdleWorkers(): void {
    for (const [name, worker] of [...workers].filter(([, { tasks }]) => tasks === 0).slice(0, -idleWorkers)) {
      workers.delete(name);
      void worker.pool.destroy();
    }
  }

  return {
    async run(name, input, { worker: key, signal, onProgress }) {
      const piscina = await loadPiscina();
      if (disposed) throw closing();
      const worker = workers.get(key) ?? { pool: createPool(piscina), tasks: 0 };
      workers.delete(key);
      workers.set(key, worker);
      worker.tasks++;
      const { port1, port2 } = new MessageChannel();
      port1.on('message', (progress) => onProgress?.(progress));
      const reply = await worker.pool
        .run({ name, input, progressPort: port2 }, { signal, transferList: [port2] })
        .catch((error) => {
          if (disposed) throw closing();
          signal?.throwIfAborted();
          const reason = messageOf(error).replace(/\.$/, '');
          throw new Error(`A worker thread failed: ${reason}. What was saved before is unharmed, so try again.`);
        })
        .finally(() => {
          port1.close();
          worker.tasks--;
          endIdleWorkers();
        });
      if (!reply.ok && reply.systemCode)
        throw Object.assign(new Error(reply.error.message), { code: reply.systemCode });
      return unwrap(reply) as TaskResult<typeof name>;
    },
    async dispose() {
      disposed ??= Promise.all([...workers.values()].map(({ pool }) => pool.destroy()));
      await disposed;
    },
  };
}
