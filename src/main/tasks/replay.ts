import type { DashboardAt, OpenedReplay } from '../../bridge/calls/replay';
import type { OnProgress } from '../../bridge/wire';
import type { DifficultyView, RouteView } from '../../core/runner/report/difficulty-views';
import type { ScoreboardView, StretchView } from '../../core/runner/report/oracle-views';
import { type RunnerQueries, runnerQueriesOf } from '../../core/runner/report/results';
import type { WitnessedStretch } from '../../core/runner/report/witness-run';
import type { Dashboard, RecordPage, RecordQuery, Results } from '../../core/session/results';
import { openReplay } from '../replay/open-replay';
import { openResultsCursor, type ResultsCursor } from '../replay/results-cursor';
import { witnessesBetween } from '../replay/witnesses';
import { logRevision } from '../storage/log-reader';
import { reduceOnce } from './latest-log';

interface AtTick {
  log: string;
  tick: number;
}

let latest: { key: string; cursor: ResultsCursor } | null = null;

async function resultsAt({ log, tick }: AtTick): Promise<Results> {
  const key = `${await logRevision(log)}:${log}`;
  if (latest?.key !== key) latest = { key, cursor: await openResultsCursor(log) };
  return latest.cursor(tick);
}

type UpToTick = { log: string; tick?: number };

async function runnerQueriesUpTo({ log, tick }: UpToTick, onProgress: OnProgress): Promise<RunnerQueries | null> {
  return runnerQueriesOf(
    tick === undefined ? (await reduceOnce(log, onProgress)).results : await resultsAt({ log, tick }),
  );
}

export const REPLAY_TASKS = {
  openReplay({ log, mayCache }: { log: string; mayCache: boolean }, onProgress: OnProgress): Promise<OpenedReplay> {
    return openReplay(log, { mayCache, onProgress });
  },

  async dashboardAt({ intervals, ...at }: AtTick & { intervals: boolean }): Promise<Dashboard> {
    return (await resultsAt(at)).dashboard({ intervals });
  },

  async recordsAt({ query, ...at }: AtTick & { query: RecordQuery }): Promise<RecordPage> {
    return (await resultsAt(at)).records(query);
  },

  async scoreboard(upTo: UpToTick, onProgress: OnProgress): Promise<ScoreboardView | null> {
    return (await runnerQueriesUpTo(upTo, onProgress))?.scoreboard() ?? null;
  },

  async stretch({ id, ...upTo }: UpToTick & { id: string }, onProgress: OnProgress): Promise<StretchView | null> {
    return (await runnerQueriesUpTo(upTo, onProgress))?.stretch(id) ?? null;
  },

  async difficulty(upTo: UpToTick, onProgress: OnProgress): Promise<DifficultyView | null> {
    return (await runnerQueriesUpTo(upTo, onProgress))?.difficulty() ?? null;
  },

  async route({ id, ...upTo }: UpToTick & { id: string }, onProgress: OnProgress): Promise<RouteView | null> {
    return (await runnerQueriesUpTo(upTo, onProgress))?.route(id) ?? null;
  },

  async checkpoints({ log, ticks }: { log: string; ticks: number[] }): Promise<DashboardAt[]> {
    const cursor = await openResultsCursor(log);
    const checkpoints: DashboardAt[] = [];
    for (const tick of ticks)
      checkpoints.push({ tick, dashboard: (await cursor(tick)).dashboard({ intervals: false }) });
    return checkpoints;
  },

  async fillVerdicts({ log }: { log: string }, onProgress: OnProgress): Promise<null> {
    await reduceOnce(log, onProgress);
    return null;
  },

  async witnesses(
    { log, from, to }: { log: string; from: number; to: number },
    onProgress: OnProgress,
  ): Promise<WitnessedStretch[]> {
    return witnessesBetween((await reduceOnce(log, onProgress)).results, from, to);
  },
};
