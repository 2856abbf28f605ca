// Reading a session, or the runs of a cell, for a comparison or an expressive range.

import { LRUCache } from 'lru-cache';
import type { Coverage } from '../../bridge/calls/studies';
import type { OnProgress } from '../../bridge/wire';
import type { HistogramChart } from '../../core/analysis/chart';
import { groupBy } from '../../core/group-by';
import { InputError } from '../../core/input-error';
import { createResults } from '../../core/registry/sessions';
import { tileMeasuresWith } from '../../core/runner/evaluation/truth/answers/metrics';
import type { ScorersSummary } from '../../core/runner/evaluation/truth/answers/scoring';
import { lacksTileMeasures } from '../../core/runner/measures/measure-tile';
import type { RunnerHeader } from '../../core/runner/model/content';
import type { TileEvent } from '../../core/runner/model/events';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { DIFFICULTY_TILE_MEASURES, difficultyByTile } from '../../core/runner/report/difficulty-tiles';
import type { TileSet } from '../../core/runner/report/expressive-range';
import { groundTruthOf, scoringOf } from '../../core/runner/report/results';
import { listScorers, mergeScorers } from '../../core/runner/report/scorer-views';
import type { SettingEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import type { SessionSummary } from '../../core/session/results';
import { describeValues, type GridCell } from '../../core/sweep/grid';
import { areRepeats } from '../../core/sweep/measures';
import { createVersionFilter, scorersOf } from '../../core/sweep/scorers';
import { exists } from '../storage/files';
import { logRevision, openLog, reduceLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';
import { readSideFiles } from '../storage/side-files';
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
  /** The added detectors and metrics, and what their figures leave out. */
  scorers: ScorersSummary | null;
  warnings: string[];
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

function emptyTileSet(header: SessionHeader, scorers: ScorersSummary | null, hasDifficulty: boolean): TileSet | null {
  if (header.scenario !== 'runner') return null;
  const { config, content } = header as RunnerHeader;
  return {
    config,
    shapes: buildShapeLibrary(content.catalogue),
    measures: [...tileMeasuresWith(scorers?.metrics), ...(hasDifficulty ? DIFFICULTY_TILE_MEASURES : [])],
    tiles: [],
  };
}

export function hasDifficulty(summary: SessionSummary): boolean {
  return 'difficulty' in summary && summary.difficulty !== null;
}

async function addLog(
  reading: LoadedSubject,
  log: string,
  summary: SessionSummary,
  onProgress: OnProgress,
): Promise<void> {
  const { tileSet, timings, coverage } = reading;
  const { header, batches } = await openLog(log, { onProgress });
  const results = createResults(header);
  const scoring = scoringOf(results);
  if (scoring) await readSideFiles([scoring.store.file], log);
  // A metric that the summary has lost is another version, whose values must not be pooled.
  const dropped = scoring?.store.scorers('metric').filter(({ name }) => !scorersOf(summary)?.metrics[name]) ?? [];
  const firstTile = tileSet?.tiles.length;
  const blanks = Object.fromEntries(dropped.map(({ name }) => [name, null]));
  for await (const batch of batches()) {
    for (const { event } of batch) {
      results.apply(event);
      const tile = event as TileEvent;
      if (!tileSet || !scoring || tile.type !== 'tile' || tile.leadIn) continue;
      const measures = { ...scoring.tileValues(tile), ...blanks };
      tileSet.tiles.push({ seed: header.seed, event: tile, measures });
    }
  }
  const truth = groundTruthOf(results);
  if (tileSet && truth?.analysis && hasDifficulty(summary)) {
    await readSideFiles([truth.analysis.file], log);
    const valuesOf = difficultyByTile(truth.stretches());
    for (const { event, measures } of tileSet.tiles.slice(firstTile)) Object.assign(measures, valuesOf(event.index));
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
  const key = JSON.stringify([logs, await logRevision(logs[0]), summaries.map((one) => listScorers(scorersOf(one)))]);
  let reading = readings.get(key);
  if (!reading) {
    for (const [i, log] of logs.entries()) {
      if (lacksTileMeasures(summaries[i]) && (await exists(log)))
        summaries[i] = (await reduceLog(log)).results.summary();
    }
    const { header } = await openLog(logs[0]);
    const coverage = { runs: logs.length, sampled: 0, isRepeated: false };
    const scorers = summaries.map(scorersOf).reduce(mergeScorers, null);
    const versions = createVersionFilter(scorers);
    const admitted = summaries.map((summary) => versions.admit(summary, 0));
    const [tileSet, warnings] = [emptyTileSet(header, scorers, hasDifficulty(summaries[0])), versions.warnings()];
    reading = { header, summaries: admitted, changes: [], tileSet, timings: [], coverage, scorers, warnings };
    const wanted = logs.slice(0, MAX_SAMPLED.runs);
    for (const [i, log] of wanted.entries()) {
      if ((reading.tileSet?.tiles.length ?? 0) >= MAX_SAMPLED.tiles) break;
      await addLog(reading, log, admitted[i], ({ fraction }) =>
        onProgress({ label: 'Reading the logs', fraction: (i + (fraction ?? 0)) / wanted.length }),
      );
    }
    dropRepeatedTiles(reading);
    readings.set(key, reading);
  }
  return reading;
}
