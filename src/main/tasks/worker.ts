import { parentPort } from 'node:worker_threads';
import { toFailure } from '../../bridge/wire';
import { errorCode } from '../storage/files';
import { TASKS, type TaskName } from './index';
import type { Task, WorkerMessage } from './task';

/** Milliseconds. More often than this, nobody could read it. */
const PROGRESS_INTERVAL_MS = 100;

const post = (message: WorkerMessage): void => parentPort?.postMessage(message);

parentPort?.on('message', async ({ name, input }: { name: TaskName; input: unknown }) => {
  let last = { label: '', atMs: 0 };
  try {
    const value = await (TASKS[name] as Task<unknown, unknown>)(input, (progress) => {
      if (progress.label === last.label && performance.now() - last.atMs < PROGRESS_INTERVAL_MS) return;
      last = { label: progress.label, atMs: performance.now() };
      post({ progress });
    });
    post({ reply: { ok: true, value } });
  } catch (error) {
    post({ reply: { ok: false, error: toFailure(error) }, systemCode: errorCode(error) });
  }
});
