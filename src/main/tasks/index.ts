// Every task that main's workers can run. Only worker.ts imports this for its value.

import type { MessagePort } from 'node:worker_threads';
import type { OnProgress, Reply } from '../../bridge/wire';
import { BENCHMARK_TASKS } from './benchmark';
import { CHECK_TASKS } from './check';
import { DOCTOR_TASKS } from './doctor';
import { DOCUMENT_TASKS } from './documents';
import { JOB_TASKS } from './jobs';
import { LABEL_TASKS } from './labels';
import { REPLAY_TASKS } from './replay';
import { SCORING_TASKS } from './scoring';
import { SESSION_TASKS } from './sessions';
import { STUDY_TASKS } from './studies';
import { SWEEP_TASKS } from './sweeps';

export const TASKS = {
  ...BENCHMARK_TASKS,
  ...CHECK_TASKS,
  ...DOCTOR_TASKS,
  ...DOCUMENT_TASKS,
  ...JOB_TASKS,
  ...LABEL_TASKS,
  ...REPLAY_TASKS,
  ...SCORING_TASKS,
  ...SESSION_TASKS,
  ...STUDY_TASKS,
  ...SWEEP_TASKS,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Slow work that main hands to a worker thread. Its input and result are plain data. */
export type Task<Input, Result> = (input: Input, onProgress: OnProgress) => Promise<Result>;

export interface TaskRequest {
  name: string;
  input: unknown;
  progressPort: MessagePort;
}

/** An error loses its class between threads, so it travels as data. `systemCode` is that of a refusal by the file system. */
export type TaskReply = Reply & { systemCode?: string };
