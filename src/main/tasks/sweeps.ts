import type { OnProgress } from '../../bridge/wire';
import { createHeader } from '../../core/session/log';
import { type SweepRun, sessionOf } from '../../core/sweep/grid';
import type { SweepResults } from '../../core/sweep/results';
import { recordSession } from '../headless';
import { newOrigin } from '../installation';
import { ensureFolder, exists } from '../storage/files';
import { finishAttempt, isBeingRun } from '../sweep/attempts';
import { runFolder, type Sweep } from '../sweep/folder';
import { gatherSweep } from '../sweep/gather';
import { admitPlanGenerator } from '../sweep/generator';
import { readSweepResults } from '../sweep/read';

export interface RunRequest {
  sweep: Sweep;
  run: SweepRun;
  /** The folder to record in. */
  attempt: string;
  /** Run it even if another process seems to be at work on it. */
  insist: boolean;
}

export const SWEEP_TASKS = {
  async sweepRun({
    sweep,
    run,
    attempt,
    insist,
  }: RunRequest): Promise<'ran' | 'finished-elsewhere' | 'busy-elsewhere'> {
    if (!insist && (await isBeingRun(sweep, run))) return 'busy-elsewhere';
    if (await exists(runFolder(sweep, run))) return 'finished-elsewhere';
    // At once, so that another process sees the run is taken.
    await ensureFolder(attempt);
    const header = createHeader(sessionOf(sweep.plan, run), newOrigin(null));
    await admitPlanGenerator(sweep.plan);
    await finishAttempt(sweep, run, attempt, { header, results: await recordSession(header, attempt) });
    return 'ran';
  },

  readSweep: (sweep: Sweep, onProgress: OnProgress): Promise<SweepResults> => readSweepResults(sweep, { onProgress }),

  gatherSweep,
};
