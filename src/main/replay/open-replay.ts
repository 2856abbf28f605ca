// Opens a log for replay. One pass checks and indexes it, and the index is cached beside the log.
import type { OpenedReplay } from '../../bridge/calls/replay';
import type { OnProgress } from '../../bridge/wire';
import { scenarioNamed } from '../../core/registry/scenarios';
import { createIndexer, type LogIndex, logIndexSchema } from '../../core/session/replay/log-index';
import { cacheRevision, readCache, writeCache } from '../storage/cache';
import { openLog } from '../storage/log-reader';

export const INDEX_FILE = '.replay-index.json';

export interface OpenOptions {
  /** False for a log outside the library, so that nothing is written beside it. */
  mayCache: boolean;
  onProgress?: OnProgress;
}

function hasLanesOf(blank: LogIndex, cached: LogIndex | undefined): cached is LogIndex {
  return Object.keys(blank.marks).every((lane) => cached?.marks[lane]);
}

export async function openReplay(log: string, { mayCache, onProgress }: OpenOptions): Promise<OpenedReplay> {
  const revision = await cacheRevision(log);
  const { header, batches } = await openLog(log, { onProgress });
  const { index, add } = createIndexer(scenarioNamed(header.scenario), header);
  const cached = logIndexSchema.safeParse(await readCache(log, INDEX_FILE, revision)).data;
  if (hasLanesOf(index, cached)) return { header, index: cached };
  for await (const batch of batches()) for (const { event, offset, line } of batch) add(event, offset, line);
  if (mayCache) await writeCache(log, INDEX_FILE, revision, index);
  return { header, index };
}
