import type { MessagePort } from 'node:worker_threads';
import type { OnProgress, Reply } from '../../bridge/wire';

/** Slow work that main hands to a worker thread. Its input and result are plain data. */
export type Task<Input, Result> = (input: Input, onProgress: OnProgress) => Promise<Result>;

export interface TaskRequest {
  name: string;
  input: unknown;
  progressPort: MessagePort;
}

/** An error loses its class between threads, so it travels as data. `systemCode` is that of a refusal by the file system. */
export type TaskReply = Reply & { systemCode?: string };
