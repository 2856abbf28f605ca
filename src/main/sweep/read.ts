// Reading a sweep's results, one run at a time. It may still be running.
import type { OnProgress } from '../../bridge/wire';
import { findEffects } from '../../core/sweep/effects';
import { cellsOf, type GridCell, runName, runsOf } from '../../core/sweep/grid';
import { measuresOf } from '../../core/sweep/measures';
import {
  type CellResults,
  createCellTally,
  type Machine,
  measureInfo,
  type RunResult,
  type SweepResults,
} from '../../core/sweep/results';
import { oracleWarnings, sweepWarnings } from '../../core/sweep/warnings';
import { namesIn } from '../storage/files';
import { oracleVersionOf, readFailures, readRunResult } from './attempts';
import { inSweep, type Sweep } from './folder';

/** The names of the runs that are finished at this moment. A file manager may have left other names among them. */
export async function listFinished(sweep: Sweep): Promise<ReadonlySet<string>> {
  const names = new Set(await namesIn(inSweep(sweep, 'runs')));
  return new Set(
    runsOf(sweep.plan)
      .map(runName)
      .filter((name) => names.has(name)),
  );
}

/** In the order of their seeds. */
export async function* readCellRuns(
  sweep: Sweep,
  cell: GridCell,
  finished: ReadonlySet<string>,
): AsyncGenerator<RunResult> {
  for (let seed = 1; seed <= sweep.plan.seeds; seed++) {
    if (finished.has(runName({ cell, seed }))) yield await readRunResult(sweep, { cell, seed });
  }
}

export interface SweepReadOptions {
  finished?: ReadonlySet<string>;
  onProgress?: OnProgress;
  onRun?(result: RunResult): void;
}

export async function readSweepResults(sweep: Sweep, options: SweepReadOptions = {}): Promise<SweepResults> {
  const { plan } = sweep;
  const finished = options.finished ?? (await listFinished(sweep));
  const machines = new Map<string, Machine>();
  const cells: CellResults[] = [];
  const oracleVersions: (number | null)[] = [];
  let read = 0;
  for (const cell of cellsOf(plan)) {
    const tally = createCellTally(plan, cell);
    for await (const result of readCellRuns(sweep, cell, finished)) {
      const { summary, ...machine } = result;
      tally.add(summary);
      if (summary.scenario === 'runner') oracleVersions.push(oracleVersionOf(summary));
      machines.set(JSON.stringify([machine.hardware, machine.display?.renderer]), machine);
      options.onRun?.(result);
      options.onProgress?.({ label: 'Reading the runs', fraction: ++read / finished.size });
    }
    cells.push(tally.results());
  }
  const measures = measuresOf(plan).map(measureInfo);
  const failures = await readFailures(sweep);
  const warnings = [...sweepWarnings(plan, cells), ...oracleWarnings(oracleVersions)];
  const effects = findEffects(plan, measures, cells);
  return { plan, measures, cells, effects, machines: [...machines.values()], failures, warnings };
}
