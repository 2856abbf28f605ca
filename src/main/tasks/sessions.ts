import type { Notes, OpenedSession, PlayedSession, SessionOverview } from '../../bridge/calls/library';
import type { OnProgress } from '../../bridge/wire';
import { stretchFingerprint } from '../../core/runner/evaluation/truth/attempts';
import { runnerQueriesOf } from '../../core/runner/report/results';
import { readSetting } from '../../core/session/config';
import type { RecordPage, RecordQuery } from '../../core/session/results';
import { openLog, reduceEvents, reduceLog } from '../storage/log-reader';
import { reduceOnce } from './latest-log';

export const SESSION_TASKS = {
  /** `name` is what errors call the log. */
  async overview({ log, name }: { log: string; name?: string }, onProgress: OnProgress): Promise<SessionOverview> {
    const { header, results } = await reduceLog(log, { name, onProgress });
    const { sessionId, scenario, startedAt, preset, seed, participant } = header;
    const { status, distance, seconds } = results.progress;
    const records = results.records({ limit: 0 }).total;
    return { sessionId, scenario, startedAt, preset, seed, participant, status, distance, seconds, records };
  },

  async attempts({ log }: { log: string }): Promise<PlayedSession> {
    const { sessionId, participant, config } = (await openLog(log)).header;
    const isPlayed = participant !== undefined || readSetting(config, 'player.driver') === 'keyboard';
    const tried = (isPlayed && runnerQueriesOf((await reduceEvents(log)).results)?.attempts()) || [];
    return { sessionId, at: Object.fromEntries([...tried].map(([one, counts]) => [stretchFingerprint(one), counts])) };
  },

  async dashboard({ log }: { log: string }, onProgress: OnProgress): Promise<Omit<OpenedSession, 'key' | keyof Notes>> {
    const { header, results } = await reduceOnce(log, onProgress);
    return {
      header,
      changes: [...results.changes],
      summary: results.summary(),
      dashboard: results.dashboard({ intervals: true }),
    };
  },

  async records({ log, query }: { log: string; query: RecordQuery }, onProgress: OnProgress): Promise<RecordPage> {
    return (await reduceOnce(log, onProgress)).results.records(query);
  },
};
