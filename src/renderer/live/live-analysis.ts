import type { Analysis } from '../../core/session/results';
import { createJobWorkers, type JobWorkers } from '../workers/job-workers';

export interface LiveAnalysisOptions {
  save(line: unknown): Promise<unknown>;
  onResult?(): void;
  onFailure?(error: Error): void;
}

export interface LiveAnalysis {
  /** Looks for new work, unless it is busy. After the session's end, the worker is ended once no work is left. */
  resume(hasEnded: boolean): void;
}

/** Null once it has stopped, since it holds its whole session in memory. */
let stopLatest: (() => void) | null = null;

/**
 * Starting an analysis stops the previous one, whose backlog would disturb the new session's frame times. Verdicts that
 * are not saved stay pending, and are computed when their session is next opened.
 */
export function startLiveAnalysis(
  analysis: Analysis | null,
  { save, onResult, onFailure }: LiveAnalysisOptions,
): LiveAnalysis {
  stopLatest?.();
  let workers: JobWorkers | null = analysis && createJobWorkers();
  let isBusy = false;
  let isFinal = false;

  function stop(): void {
    workers?.dispose();
    workers = null;
    if (stopLatest === stop) stopLatest = null;
  }

  async function work({ job, pending, file }: Analysis): Promise<void> {
    isBusy = true;
    for (let [request] = pending(1); request && workers; [request] = pending(1)) {
      const line = await workers.offload(job, request);
      file.take(line);
      onResult?.();
      await save(line).catch(() => {});
    }
    isBusy = false;
    if (isFinal) stop();
  }

  if (workers) stopLatest = stop;
  workers?.failure.catch((error) => {
    stop();
    onFailure?.(error);
  });
  return {
    resume(hasEnded) {
      isFinal = hasEnded;
      if (analysis && workers && !isBusy) void work(analysis);
    },
  };
}
