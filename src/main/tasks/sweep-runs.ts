import type { RunPage, RunQuery, RunRow } from '../../bridge/calls/sweeps';
import { divide } from '../../core/analysis/statistics';
import { runName, runsOf, type SweepRun } from '../../core/sweep/grid';
import { measuresOf } from '../../core/sweep/measures';
import { reduceAndAnalyse } from '../analysis';
import { logIn } from '../storage/session-folder';
import { finishAttempt, readRunResult } from '../sweep/attempts';
import type { Sweep } from '../sweep/folder';
import { listFinished } from '../sweep/read';

export const SWEEP_RUN_TASKS = {
  async listRuns({ sweep, query }: { sweep: Sweep; query: RunQuery }): Promise<RunPage> {
    const finished = await listFinished(sweep);
    const runs = runsOf(sweep.plan)
      .filter((run) => finished.has(runName(run)) && (query.cell === null || run.cell.number === query.cell))
      .sort((a, b) => a.cell.number - b.cell.number);
    const measures = new Map(measuresOf(sweep.plan).map((measure) => [measure.key, measure]));
    async function rowOf(run: SweepRun): Promise<RunRow> {
      const { summary } = await readRunResult(sweep, run);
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
};
