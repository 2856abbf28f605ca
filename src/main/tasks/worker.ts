import { toFailure } from '../../bridge/wire';
import { errorCode } from '../storage/files';
import type { Task, TaskReply, TaskRequest } from '.';
import { TASKS, type TaskName } from './index';

/** Milliseconds. More often than this, nobody could read it. */
const PROGRESS_INTERVAL_MS = 100;

export default async function runTask({ name, input, progressPort }: TaskRequest): Promise<TaskReply> {
  let last = { label: '', atMs: 0 };
  try {
    const value = await (TASKS[name as TaskName] as Task<unknown, unknown>)(input, (progress) => {
      if (progress.label === last.label && performance.now() - last.atMs < PROGRESS_INTERVAL_MS) return;
      last = { label: progress.label, atMs: performance.now() };
      progressPort.postMessage(progress);
    });
    return { ok: true, value };
  } catch (error) {
    return { ok: false, error: toFailure(error), systemCode: errorCode(error) };
  }
}
