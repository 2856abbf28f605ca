// Reading a sweep's results, one run at a time. It may still be running.

import path from 'node:path';
import type { OnProgress } from '../../bridge/wire';
import { ANSWERS_FILE } from '../../core/runner/evaluation/truth/answers/answer-line';
import type { ScorersSummary } from '../../core/runner/evaluation/truth/answers/scoring';
import { mergeScorers } from '../../core/runner/report/scorer-views';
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
import { createVersionFilter, scorersOf } from '../../core/sweep/scorers';
import { oracleWarnings, sweepWarnings } from '../../core/sweep/warnings';
import { exists, namesIn } from '../storage/files';
import { oracleVersionOf, readFailures, readRunResult } from './attempts';
import { inSweep, runFolder, type Sweep } from './folder';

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

/** `outrider score` adds scorers to finished runs, so the plan need not name them all. */
async function readScorers(sweep: Sweep, finished: ReadonlySet<string>): Promise<ScorersSummary | null> {
  let scorers: ScorersSummary | null = null;
  for (const run of runsOf(sweep.plan).filter((one) => finished.has(runName(one)))) {
    if (!(await exists(path.join(runFolder(sweep, run), ANSWERS_FILE)))) continue;
    scorers = mergeScorers(scorers, scorersOf((await readRunResult(sweep, run)).summary));
  }
  return scorers;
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
  const scorers = await readScorers(sweep, finished);
  const versions = createVersionFilter(scorers);
  let read = 0;
  for (const cell of cellsOf(plan)) {
    const tally = createCellTally(plan, cell, scorers);
    for await (const result of readCellRuns(sweep, cell, finished)) {
      const { summary, ...machine } = result;
      tally.add(versions.admit(summary, cell.number));
      if (summary.scenario === 'runner') oracleVersions.push(oracleVersionOf(summary));
      machines.set(JSON.stringify([machine.hardware, machine.display?.renderer]), machine);
      options.onRun?.(result);
      options.onProgress?.({ label: 'Reading the runs', fraction: ++read / finished.size });
    }
    cells.push(tally.results());
  }
  const measures = measuresOf(plan, scorers).map(measureInfo);
  const failures = await readFailures(sweep);
  const warnings = [...sweepWarnings(plan, cells), ...oracleWarnings(oracleVersions), ...versions.warnings()];
  const effects = findEffects(plan, measures, cells);
  const hasScorerFailed = versions.hasFailed();
  return {
    plan,
    measures,
    cells,
    effects,
    machines: [...machines.values()],
    failures,
    scorers,
    hasScorerFailed,
    warnings,
  };
}
