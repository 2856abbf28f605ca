import type { OnProgress } from '../../bridge/wire';
import { reduceAndAnalyse } from '../analysis';
import { logRevision, type ReducedLog } from '../storage/log-reader';
import { isRecording } from '../storage/recording-marker';
import { readSideFiles, sideFileRevision } from '../storage/side-files';

let latest: { key: string; reduced: ReducedLog; sideRevisions: Map<string, string> } | null = null;

/**
 * Reduces a log, or reuses this thread's last result if the log is unchanged: paging records must not read it again.
 * A side file that has changed is read again, unless it is derived: this thread can work out what that lacks.
 */
export async function reduceOnce(log: string, onProgress: OnProgress): Promise<ReducedLog> {
  const key = `${await isRecording(log)}:${await logRevision(log)}:${log}`;
  if (latest?.key !== key) {
    // Let the old results go before the new ones grow.
    latest = null;
    latest = { key, reduced: await reduceAndAnalyse(log, { onProgress }), sideRevisions: new Map() };
  }
  const { reduced, sideRevisions } = latest;
  for (const side of reduced.results.sideFiles.filter(({ isDerived }) => !isDerived)) {
    const revision = await sideFileRevision(side, log);
    if (sideRevisions.get(side.name) !== revision) await readSideFiles([side], log);
    sideRevisions.set(side.name, revision);
  }
  return reduced;
}
