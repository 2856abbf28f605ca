// Every task that main's workers can run. Only worker.ts imports this for its value.

import { DOCTOR_TASKS } from './doctor';
import { DOCUMENT_TASKS } from './documents';
import { LABEL_TASKS } from './labels';
import { REPLAY_TASKS } from './replay';
import { SESSION_TASKS } from './sessions';
import { STUDY_TASKS } from './studies';
import { SWEEP_TASKS } from './sweeps';

export const TASKS = {
  ...DOCTOR_TASKS,
  ...DOCUMENT_TASKS,
  ...LABEL_TASKS,
  ...REPLAY_TASKS,
  ...SESSION_TASKS,
  ...STUDY_TASKS,
  ...SWEEP_TASKS,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
