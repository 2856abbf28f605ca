import type { OnProgress } from '../../bridge/wire';
import { logRevision, type ReducedLog, reduceLog } from '../storage/log-reader';

let latest: { key: string; reduced: ReducedLog } | null = null;

/** Reduces a log, or reuses this thread's last result if the log is unchanged: paging records must not read it again. */
export async function reduceOnce(log: string, onProgress: OnProgress): Promise<ReducedLog> {
  const key = `${await logRevision(log)}:${log}`;
  if (latest?.key !== key) {
    // Let the old results go before the new ones grow.
    latest = null;
    latest = { key, reduced: await reduceLog(log, { onProgress }) };
  }
  return latest.reduced;
}
