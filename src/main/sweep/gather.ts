// Writes a sweep's outputs from its finished runs: runs.csv, cells.csv, the charts and the report.
// A tuning's folder gets the tuning's charts and report, its trials and its answer.
import type { OnProgress } from '../../bridge/wire';
import { toLatex } from '../../core/analysis/latex';
import type { Cell } from '../../core/analysis/table';
import { sweepCharts } from '../../core/sweep/charts';
import { cellsTable, gridColumns } from '../../core/sweep/estimate-tables';
import { cellSettings, cellsOf, runName, runsOf } from '../../core/sweep/grid';
import type { SweepResults } from '../../core/sweep/results';
import { addColumns, type ColumnTree, resultCells, resultPaths } from '../../core/sweep/run-columns';
import { sweepReport } from '../../core/sweep/sweep-report';
import { tuningCharts } from '../../core/tuning/charts';
import { stepsTable } from '../../core/tuning/findings';
import { answerOf, type Tuning } from '../../core/tuning/record';
import { tuningReport } from '../../core/tuning/tuning-report';
import { configText } from '../../formats/config-file';
import { csvChunks, csvLines } from '../export/csv';
import { ensureFolder, saveFile } from '../storage/files';
import { refreshResult } from './attempts';
import { inSweep, type Sweep } from './folder';
import { listFinished, readCellRuns, readSweepResults } from './read';
import { readTuning } from './tuning-folder';

/** By cell, then by seed, whatever the order in which they finished. */
async function* runLines(sweep: Sweep, finished: ReadonlySet<string>, tree: ColumnTree): AsyncGenerator<string> {
  const grid = gridColumns(sweep.plan);
  const paths = resultPaths(tree);
  yield csvLines([[...Object.keys(grid), 'seed', 'digest', ...paths.map((path) => path.join('.'))]]);
  for (const cell of cellsOf(sweep.plan)) {
    const place: Cell[] = Object.values(grid).map((read) => read(cell));
    for await (const { summary } of readCellRuns(sweep, cell, finished)) {
      yield csvLines([[...place, summary.seed, summary.digest, ...resultCells(summary, paths)]]);
    }
  }
}

async function saveTrials(sweep: Sweep, tuning: Tuning): Promise<void> {
  await saveFile(inSweep(sweep, 'trialsTable'), csvChunks(stepsTable(tuning)));
  const answer = answerOf(tuning);
  const cell = answer && cellsOf(sweep.plan)[answer.trial - 1];
  if (cell) await saveFile(inSweep(sweep, 'settings'), configText(cellSettings(sweep.plan, cell), 'json'));
}

/** The libraries that draw take a while to load, so they load here, and never in a worker that only runs sessions. */
async function saveDrawings(
  sweep: Sweep,
  results: SweepResults,
  tuning: Tuning | null,
  onProgress: OnProgress,
): Promise<void> {
  const [{ chartSvg }, { renderPdf }] = await Promise.all([import('../export/svg'), import('../report/pdf')]);
  const charts = tuning ? tuningCharts({ plan: sweep.plan, tuning }) : sweepCharts(results);
  if (charts.length > 0) await ensureFolder(inSweep(sweep, 'charts'));
  for (const [i, { name, chart, table, display }] of charts.entries()) {
    onProgress({ label: 'Drawing the charts', fraction: i / charts.length });
    await saveFile(inSweep(sweep, 'charts', `${name}.svg`), chartSvg(chart));
    await saveFile(inSweep(sweep, 'charts', `${name}.csv`), csvChunks(table));
    await saveFile(inSweep(sweep, 'charts', `${name}.tex`), toLatex(display));
  }
  onProgress({ label: 'Writing the PDF', fraction: null });
  await saveFile(
    inSweep(sweep, 'report'),
    await renderPdf(tuning ? tuningReport(results, tuning) : sweepReport(results)),
  );
}

export async function gatherSweep(sweep: Sweep, onProgress: OnProgress = () => {}): Promise<SweepResults> {
  // Listed once, so that the files agree even while another process finishes more runs.
  const finished = await listFinished(sweep);
  const runs = runsOf(sweep.plan).filter((run) => finished.has(runName(run)));
  for (const [i, run] of runs.entries()) {
    onProgress({ label: 'Bringing the runs up to date', fraction: i / runs.length });
    await refreshResult(sweep, run);
  }
  const tree: ColumnTree = new Map();
  const onRun = ({ summary }: { summary: object }): void => addColumns(tree, summary);
  const results = await readSweepResults(sweep, { finished, onProgress, onRun });
  onProgress({ label: 'Writing the tables', fraction: null });
  await saveFile(inSweep(sweep, 'runsTable'), runLines(sweep, finished, tree));
  await saveFile(inSweep(sweep, 'cellsTable'), csvChunks(cellsTable(results)));
  const tuning = await readTuning(sweep.folder);
  if (tuning) await saveTrials(sweep, tuning);
  await saveDrawings(sweep, results, tuning, onProgress);
  return results;
}
