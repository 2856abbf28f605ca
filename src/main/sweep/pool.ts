// Runs a sweep's missing runs on worker threads, each of which takes the next run as soon as it is free.
import os from 'node:os';
import path from 'node:path';
import type { OnProgress } from '../../bridge/wire';
import { formatNumber } from '../../core/analysis/format';
import { messageOf } from '../../core/input-error';
import { cellsOf, type SweepRun } from '../../core/sweep/grid';
import { codeFilesOf } from '../../core/sweep/plan';
import type { RunFailure } from '../../core/sweep/results';
import { BUILT } from '../installation';
import { exists } from '../storage/files';
import { createTaskRunner, type TaskRunner } from '../tasks/task-runner';
import { tuneV8 } from '../v8-flags';
import { clearAbandonedAttempts, discardAttempt, failAttempt, newAttempt } from './attempts';
import { missingRuns, runFolder, type Sweep } from './folder';

/** Bytes that a worker may come to need, with Rapier and Recast loaded. */
const WORKER_MEMORY = 512 * 1024 * 1024;

export interface PoolOptions {
  jobs?: number;
  /** By default, all that are missing. */
  runs?: SweepRun[];
  /** Aborting ends the workers and drops the runs under way. Finished ones are kept. */
  signal?: AbortSignal;
  /** The fraction covers only this call's runs, so that the time left is right after a resume. */
  onProgress?: OnProgress;
  onFailure?(failure: RunFailure): void;
  workerFile?: string;
  /** Workers to use and leave running, for a caller that makes many small calls. Aborting still ends them. */
  tasks?: TaskRunner;
}

export interface PoolOutcome {
  ran: number;
  failed: number;
}

/** One job for each core, limited by memory. */
export function defaultJobs(): number {
  const memory = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(os.availableParallelism(), Math.floor(memory / WORKER_MEMORY)));
}

export function runsLabel(finished: number, planned: number, failed: number): string {
  return `${formatNumber(finished)} of ${formatNumber(planned)} runs${failed > 0 ? `, ${formatNumber(failed)} failed` : ''}`;
}

/** It is kept in the folder and printed in the report, so it names the folder's files by relative paths. */
function failureMessage({ folder, plan }: Sweep, error: unknown): string {
  const message = messageOf(error).replaceAll(path.join(path.resolve(folder), path.sep), '');
  const lacksFile = /ENOENT|No such file|Cannot find|No module named|hash does not cover/.test(message);
  return lacksFile && codeFilesOf(plan).length > 0
    ? `${message} A sweep runs a copy of each plug-in, which must declare its files and reach them by relative paths.`
    : message;
}

/** Resolves when every run has finished or failed, or soon after the signal. */
export async function runSweep(sweep: Sweep, options: PoolOptions = {}): Promise<PoolOutcome> {
  const { jobs = defaultJobs(), signal, onProgress, onFailure, workerFile = BUILT.worker } = options;
  await clearAbandonedAttempts(sweep);
  const runs = options.runs ?? (await missingRuns(sweep));
  const planned = options.runs?.length ?? cellsOf(sweep.plan).length * sweep.plan.seeds;
  const queue = runs.map((run) => ({ run, force: false }));
  tuneV8('sweep');
  const tasks = options.tasks ?? createTaskRunner(workerFile);
  const outcome = { ran: 0, failed: 0 };
  let [taken, settled, workerCount] = [0, 0, 0];
  let isOver = false;

  function report(): void {
    const label = runsLabel(planned - runs.length + settled - outcome.failed, planned, outcome.failed);
    onProgress?.({ label, fraction: settled / Math.max(1, runs.length) });
  }

  async function recordFailure(run: SweepRun, attempt: string, error: unknown): Promise<void> {
    if (await exists(runFolder(sweep, run))) return discardAttempt(attempt);
    const message = failureMessage(sweep, error);
    onFailure?.({ ...run, message });
    // If even this cannot be written, as on a full disk, the sweep ends with that error.
    await failAttempt(sweep, run, attempt, message);
    outcome.failed++;
  }

  /** Each job has its own worker, since a shared pool cannot replace the worker of a run that failed. */
  async function work(): Promise<void> {
    let worker = String(workerCount++);
    while (taken < queue.length && !isOver) {
      const { run, force } = queue[taken++];
      const attempt = newAttempt(sweep, run);
      try {
        const result = await tasks.run('sweepRun', { sweep, run, attempt, force }, { worker });
        if (result === 'busy-elsewhere') {
          queue.push({ run, force: true });
          continue;
        }
        if (result === 'ran') outcome.ran++;
      } catch (error) {
        // The worker may write until it has ended.
        if (isOver) return stop().then(() => discardAttempt(attempt));
        await recordFailure(run, attempt, error);
        // A failure may leave the physics engine in any state, so the next run gets a new worker.
        worker = String(workerCount++);
      }
      settled++;
      report();
    }
  }

  function stop(): Promise<void> {
    isOver = true;
    return tasks.dispose();
  }

  if (signal?.aborted) return outcome;
  signal?.addEventListener('abort', stop);
  report();
  try {
    await Promise.all(Array.from({ length: Math.min(jobs, runs.length) }, work));
  } finally {
    signal?.removeEventListener('abort', stop);
    if (!options.tasks || isOver) await stop();
  }
  await clearAbandonedAttempts(sweep);
  return outcome;
}
