// Runs tasks in worker threads. Tasks of one lane take turns on one worker, which can so keep a reduced log between them.
import { MessageChannel } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { type OnProgress, unwrap } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import type { TaskInput, TaskName, TaskResult } from './index';
import type { TaskReply, TaskRequest } from './task';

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

let loading: Promise<typeof import('piscina')> | undefined;

/** On demand, since most commands need no pool. One promise keeps waiting tasks in order. */
function loadPiscina(): Promise<typeof import('piscina')> {
  loading ??= import('piscina');
  return loading;
}

function closing(): DOMException {
  return new DOMException('Outrider is closing.', 'AbortError');
}

export function createTaskRunner(filename: string): TaskRunner {
  /** Least recently used first. */
  const lanes = new Map<string, { pool: Piscina<TaskRequest, TaskReply>; tasks: number }>();
  let disposed: Promise<unknown> | undefined;

  function createPool({ Piscina }: typeof import('piscina')): Piscina<TaskRequest, TaskReply> {
    // With atomics, an idle worker would block, and never notice that a generator's process has ended.
    const pool = new Piscina({ filename, minThreads: 1, maxThreads: 1, atomics: 'disabled', recordTiming: false });
    return pool.on('error', console.error);
  }

  function retireIdleLanes(): void {
    for (const [name, lane] of [...lanes].filter(([, { tasks }]) => tasks === 0).slice(0, -IDLE_WORKERS)) {
      lanes.delete(name);
      void lane.pool.destroy();
    }
  }

  return {
    async run(name, input, { lane: key, signal, onProgress }) {
      const piscina = await loadPiscina();
      if (disposed) throw closing();
      const lane = lanes.get(key) ?? { pool: createPool(piscina), tasks: 0 };
      lanes.delete(key);
      lanes.set(key, lane);
      lane.tasks++;
      const { port1, port2 } = new MessageChannel();
      port1.on('message', (progress) => onProgress?.(progress));
      const reply = await lane.pool
        .run({ name, input, progressPort: port2 }, { signal, transferList: [port2] })
        .catch((error) => {
          if (disposed) throw closing();
          signal?.throwIfAborted();
          const reason = messageOf(error).replace(/\.$/, '');
          throw new Error(`A worker thread failed: ${reason}. What was saved before is unharmed, so try again.`);
        })
        .finally(() => {
          port1.close();
          lane.tasks--;
          retireIdleLanes();
        });
      if (!reply.ok && reply.systemCode)
        throw Object.assign(new Error(reply.error.message), { code: reply.systemCode });
      return unwrap(reply) as TaskResult<typeof name>;
    },
    async dispose() {
      disposed ??= Promise.all([...lanes.values()].map(({ pool }) => pool.destroy()));
      await disposed;
    },
  };
}
