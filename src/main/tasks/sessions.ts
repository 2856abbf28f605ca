import type { Notes, OpenedSession, SessionOverview } from '../../bridge/calls/library';
import type { OnProgress } from '../../bridge/wire';
import type { RecordPage, RecordQuery } from '../../core/session/results';
import { reduceLog } from '../storage/log-reader';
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
