// A sweep on a Slurm cluster. The only state is the folder, and Slurm is asked each time what is queued.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnProgress } from '../../../bridge/wire';
import { clamp } from '../../../core/math/portable';
import { cellsOf, runName } from '../../../core/sweep/grid';
import { namesIn } from '../../storage/files';
import { inSweep, missingRuns, type Sweep } from '../folder';
import { runsLabel } from '../pool';
import { jobCommand, readBatch, removeBatch, splitIntoTasks, writeBatch } from './batch';
import { maxArrayTasks, queuedTasks, submit } from './client';

/** However large an array the cluster allows, more tasks than this only burden its scheduler. */
const MAX_TASKS = 1000;
/** The queue is polled after a tenth of the time waited so far, within these limits. */
const POLL_MS = { min: 1000, max: 30_000 };
/** A busy controller fails to answer now and then. */
const MAX_FAILED_POLLS = 5;

export interface SlurmOptions {
  sbatchOptions: readonly string[];
  /** Raised where the runs would not otherwise fit into one array. */
  runsPerTask: number;
  /** The most tasks to run at once. */
  jobs?: number;
}

export interface Submission {
  /** Null if nothing needed submitting. */
  jobId: string | null;
  tasks: number;
  submitted: number;
  /** Missing runs that earlier jobs, still in the queue, will make. */
  alreadyQueued: number;
  /** The ids of the new job and of those earlier jobs. */
  jobIds: string[];
}

async function ownQueuedTasks(sweep: Sweep): Promise<{ jobId: string; index: number; batch: string }[]> {
  const scripts = (await namesIn(inSweep(sweep, 'slurm'))).filter((name) => name.endsWith('.sh'));
  return (await queuedTasks()).flatMap(({ command, ...task }) => {
    const script = scripts.find((name) => command.includes(`/${name}`));
    return script ? [{ ...task, batch: path.basename(script, '.sh') }] : [];
  });
}

/** Slurm expands `%` in this path, unless it holds a backslash: then it only drops one of each pair. */
function logPattern(sweep: Sweep, batch: string): string {
  const stem = path.resolve(inSweep(sweep, 'slurm', batch));
  return stem.includes('\\') ? `${stem.replaceAll('\\', '\\\\')}.log` : `${stem.replaceAll('%', '%%')}-%a.log`;
}

/** Submits the runs that are neither finished nor queued, as one job array. */
export async function submitMissing(sweep: Sweep, options: SlurmOptions): Promise<Submission> {
  // The queue is read before the folder, so that a task which ends in between is seen in one of them.
  const queued = await ownQueuedTasks(sweep);
  const missing = await missingRuns(sweep);
  const queuedRuns = new Set<string>();
  for (const batch of new Set(queued.map((task) => task.batch))) {
    const tasks = await readBatch(sweep, batch);
    for (const { index } of queued.filter((task) => task.batch === batch)) {
      for (const run of tasks[index] ?? []) queuedRuns.add(runName(run));
    }
  }
  const runs = missing.filter((run) => !queuedRuns.has(runName(run)));
  const jobIds = [...new Set(queued.map(({ jobId }) => jobId))];
  const counts = { submitted: runs.length, alreadyQueued: missing.length - runs.length };
  if (runs.length === 0) return { jobId: null, tasks: 0, ...counts, jobIds };

  const tasks = splitIntoTasks(runs, options.runsPerTask, Math.min(MAX_TASKS, await maxArrayTasks()));
  const batch = await writeBatch(sweep, tasks);
  // The user's options follow ours, and so win.
  const defaults = ['--job-name=outrider', `--output=${logPattern(sweep, batch)}`, '--open-mode=append'];
  const array = `--array=0-${tasks.length - 1}${options.jobs ? `%${options.jobs}` : ''}`;
  try {
    const jobId = await submit(jobCommand(sweep, batch), [array, ...defaults, ...options.sbatchOptions]);
    return { jobId, tasks: tasks.length, ...counts, jobIds: [...jobIds, jobId] };
  } catch (error) {
    // After a time-out the job may be queued all the same, and then needs its files.
    const isQueued = await ownQueuedTasks(sweep).then(
      (now) => now.some((task) => task.batch === batch),
      () => true,
    );
    if (!isQueued) await removeBatch(sweep, batch);
    throw error;
  }
}

/** Resolves once none of the sweep's tasks is in the queue, or on the signal, which leaves them there. */
export async function waitForQueue(sweep: Sweep, signal: AbortSignal, onProgress: OnProgress): Promise<void> {
  const planned = cellsOf(sweep.plan).length * sweep.plan.seeds;
  const atFirst = (await missingRuns(sweep)).length;
  const startMs = performance.now();
  for (let failedPolls = 0; !signal.aborted; ) {
    try {
      if ((await ownQueuedTasks(sweep)).length === 0) return;
      failedPolls = 0;
    } catch (error) {
      if (++failedPolls === MAX_FAILED_POLLS) throw error;
    }
    const missing = (await missingRuns(sweep)).length;
    onProgress({ label: runsLabel(planned - missing, planned, 0), fraction: 1 - missing / Math.max(1, atFirst) });
    const pauseMs = clamp((performance.now() - startMs) / 10, POLL_MS.min, POLL_MS.max);
    await sleep(pauseMs, null, { signal }).catch(() => {});
  }
}
