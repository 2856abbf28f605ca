import type { RunPage, RunQuery, RunRow } from '../../bridge/calls/sweeps';
import type { OnProgress } from '../../bridge/wire';
import { divide } from '../../core/analysis/statistics';
import { createHeader } from '../../core/registry/sessions';
import { runName, runsOf, type SweepRun, sessionOf } from '../../core/sweep/grid';
import { measuresOf } from '../../core/sweep/measures';
import type { SweepResults } from '../../core/sweep/results';
import { scorersOf } from '../../core/sweep/scorers';
import { reduceAndAnalyse } from '../analysis';
import { writeCsvZip } from '../documents';
import { recordSession } from '../headless';
import { newOrigin } from '../installation';
import { ensureFolder, exists } from '../storage/files';
import { logIn } from '../storage/session-folder';
import { finishAttempt, isBeingRun, readRunResult } from '../sweep/attempts';
import { withSweepTables } from '../sweep/export';
import { runFolder, type Sweep } from '../sweep/folder';
import { gatherSweep } from '../sweep/gather';
import { switchToPlanPlugIns } from '../sweep/plug-ins';
import { listFinished, readSweepResults } from '../sweep/read';

interface RunRequest {
  sweep: Sweep;
  run: SweepRun;
  /** The folder to record in. */
  attempt: string;
  /** Run it even if another process seems to be at work on it. */
  force: boolean;
}

export const SWEEP_TASKS = {
  async sweepRun({ sweep, run, attempt, force }: RunRequest): Promise<'ran' | 'finished-elsewhere' | 'busy-elsewhere'> {
    if (!force && (await isBeingRun(sweep, run))) return 'busy-elsewhere';
    if (await exists(runFolder(sweep, run))) return 'finished-elsewhere';
    // At once, so that another process sees the run is taken.
    await ensureFolder(attempt);
    const header = createHeader(sessionOf(sweep.plan, run), newOrigin(null));
    await switchToPlanPlugIns(sweep.plan);
    await finishAttempt(sweep, run, attempt, { header, results: await recordSession(header, attempt) });
    return 'ran';
  },

  async listRuns({ sweep, query }: { sweep: Sweep; query: RunQuery }): Promise<RunPage> {
    const finished = await listFinished(sweep);
    const runs = runsOf(sweep.plan)
      .filter((run) => finished.has(runName(run)) && (query.cell === null || run.cell.number === query.cell))
      .sort((a, b) => a.cell.number - b.cell.number);
    async function rowOf(run: SweepRun): Promise<RunRow> {
      const { summary } = await readRunResult(sweep, run);
      const measures = new Map(measuresOf(sweep.plan, scorersOf(summary)).map((measure) => [measure.key, measure]));
      const observations = query.measures.map((key) => measures.get(key)?.observe(summary));
      const values = observations.map((seen) => (seen ? divide(seen.count, seen.total) : null));
      return { ...run, digest: summary.digest, values };
    }
    const page = runs.slice(query.offset, query.offset + query.limit);
    return { total: runs.length, rows: await Promise.all(page.map(rowOf)) };
  },

  async finishPlayedRun({ sweep, run, attempt }: { sweep: Sweep; run: SweepRun; attempt: string }): Promise<void> {
    await finishAttempt(sweep, run, attempt, await reduceAndAnalyse(logIn(attempt)));
  },

  readSweep: (sweep: Sweep, onProgress: OnProgress): Promise<SweepResults> => readSweepResults(sweep, { onProgress }),

  gatherSweep,

  writeSweepZip: ({ sweep, file }: { sweep: Sweep; file: string }, onProgress: OnProgress): Promise<void> =>
    withSweepTables(sweep, file, onProgress, (tables) => writeCsvZip(tables, file, onProgress)),
};
