// Reading a session, or the runs of a cell, for a comparison or an expressive range.

import { LRUCache } from 'lru-cache';
import type { Coverage } from '../../bridge/calls/studies';
import type { OnProgress } from '../../bridge/wire';
import type { HistogramChart } from '../../core/analysis/chart';
import { groupBy } from '../../core/group-by';
import { InputError } from '../../core/input-error';
import { createResults } from '../../core/registry/sessions';
import { lacksTileMeasures, measureTile } from '../../core/runner/measures/measure-tile';
import type { RunnerHeader } from '../../core/runner/model/content';
import type { TileEvent } from '../../core/runner/model/events';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import type { TileSet } from '../../core/runner/report/expressive-range';
import type { SettingEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import type { SessionSummary } from '../../core/session/results';
import { describeValues, type GridCell } from '../../core/sweep/grid';
import { areRepeats } from '../../core/sweep/measures';
import { exists } from '../storage/files';
import { logRevision, openLog, reduceLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';
import { hasOldVerdicts } from '../sweep/attempts';
import { runFolder, type Sweep } from '../sweep/folder';
import { listFinished, readCellRuns } from '../sweep/read';
import { reduceOnce } from '../tasks/latest-log';

/** A cell's logs are read in the order of their seeds, until either limit is reached. */
const MAX_SAMPLED = { runs: 100, tiles: 5000 };
/** A comparison has two sides. */
const KEPT_READINGS = 2;

/** Where a subject is on disk. */
export type SubjectLocation = { log: string } | { sweep: Sweep; cell: GridCell };

export interface LoadedSubject {
  /** The first run's header. */
  header: SessionHeader;
  summaries: SessionSummary[];
  /** Settings changed while it ran. A sweep's runs have none. */
  changes: SettingEvent[];
  /** Null for a scenario without tiles. */
  tileSet: TileSet | null;
  timings: HistogramChart[];
  coverage: Coverage;
}

const readings = new LRUCache<string, LoadedSubject>({ max: KEPT_READINGS });

async function listRuns(
  source: SubjectLocation,
  onProgress: OnProgress,
): Promise<{ logs: string[]; summaries: SessionSummary[] }> {
  if ('log' in source) {
    const { results } = await reduceOnce(source.log, onProgress);
    return { logs: [source.log], summaries: [results.summary()] };
  }
  const { sweep, cell } = source;
  const summaries: SessionSummary[] = [];
  for await (const { summary } of readCellRuns(sweep, cell, await listFinished(sweep))) summaries.push(summary);
  if (summaries.length === 0) {
    throw new InputError(`The cell ${describeValues(cell.values) || cell.number} has no finished run yet.`);
  }
  const logs = summaries.map(({ seed }) => logIn(runFolder(sweep, { cell, seed })));
  // A single run is compared by its own intervals, which an older result file lacks.
  for (const [i, summary] of summaries.entries()) {
    if (i === 0 || hasOldVerdicts(summary)) summaries[i] = (await reduceOnce(logs[i], onProgress)).results.summary();
  }
  return { logs, summaries };
}

function emptyTileSet(header: SessionHeader): TileSet | null {
  if (header.scenario !== 'runner') return null;
  const { config, content } = header as RunnerHeader;
  return { config, shapes: buildShapeLibrary(content.catalogue), tiles: [] };
}

async function addLog(reading: LoadedSubject, log: string, onProgress: OnProgress): Promise<void> {
  const { tileSet, timings, coverage } = reading;
  const { header, batches } = await openLog(log, { onProgress });
  const results = createResults(header);
  for await (const batch of batches()) {
    for (const { event } of batch) {
      results.apply(event);
      const tile = event as TileEvent;
      if (!tileSet || tile.type !== 'tile' || tile.leadIn) continue;
      const measures = measureTile(tile, header as RunnerHeader, tileSet.shapes);
      tileSet.tiles.push({ seed: header.seed, event: tile, measures });
    }
  }
  timings.push(results.dashboard({ intervals: false }).timing.chart as HistogramChart);
  reading.changes = [...reading.changes, ...results.changes];
  coverage.sampled++;
}

/** If every run has the same tiles, as on a fixed course, only one run's tiles are kept. */
function dropRepeatedTiles({ tileSet, coverage }: LoadedSubject): void {
  if (!tileSet) return;
  const runs = [...groupBy(tileSet.tiles, ({ seed }) => seed).values()];
  coverage.isRepeated = areRepeats(runs.map((tiles) => JSON.stringify(tiles.map(({ measures }) => measures))));
  if (coverage.isRepeated) tileSet.tiles = runs[0];
}

/** The latest results are cached while their logs are unchanged, so that changing an axis is quick. */
export async function readSubject(source: SubjectLocation, onProgress: OnProgress): Promise<LoadedSubject> {
  const { logs, summaries } = await listRuns(source, onProgress);
  const key = JSON.stringify([logs, await logRevision(logs[0])]);
  let reading = readings.get(key);
  if (!reading) {
    for (const [i, log] of logs.entries()) {
      if (lacksTileMeasures(summaries[i]) && (await exists(log)))
        summaries[i] = (await reduceLog(log)).results.summary();
    }
    const { header } = await openLog(logs[0]);
    const coverage = { runs: logs.length, sampled: 0, isRepeated: false };
    reading = { header, summaries, changes: [], tileSet: emptyTileSet(header), timings: [], coverage };
    const wanted = logs.slice(0, MAX_SAMPLED.runs);
    for (const [i, log] of wanted.entries()) {
      if ((reading.tileSet?.tiles.length ?? 0) >= MAX_SAMPLED.tiles) break;
      await addLog(reading, log, ({ fraction }) =>
        onProgress({ label: 'Reading the logs', fraction: (i + (fraction ?? 0)) / wanted.length }),
      );
    }
    dropRepeatedTiles(reading);
    readings.set(key, reading);
  }
  return reading;
}
