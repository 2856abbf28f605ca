import type { OnProgress, Progress, Reply } from '../../bridge/wire';

/** Slow work that main hands to a worker thread. Its input and result are plain data. */
export type Task<Input, Result> = (input: Input, onProgress: OnProgress) => Promise<Result>;

/** What a worker posts: any progress, then one reply. `systemCode` is that of a refusal by the file system. */
export type WorkerMessage = { progress: Progress } | { reply: Reply; systemCode?: string };
