// What people did in the library's sessions. Each log is read once, and the counts are cached beside it.
import type { PlayedSession } from '../../bridge/calls/library';
import type { CallContext } from '../handlers/context';
import { cacheRevision, readCache, writeCache } from '../storage/cache';
import { listEntries } from './entries';

const CACHE_FILE = '.attempts.json';

/** Damaged sessions are left out. */
export async function listAttempts(context: CallContext): Promise<PlayedSession[]> {
  const { library, tasks, signal } = context;
  const played = new Map<string, PlayedSession>();
  for (const { key, overview } of await listEntries(context)) {
    if (overview?.scenario !== 'runner') continue;
    const { log, external } = await library.find(key);
    const revision = await cacheRevision(log);
    const cached = (await readCache(log, CACHE_FILE, revision)) as PlayedSession | undefined;
    const session = cached ?? (await tasks.run('attempts', { log }, { worker: 'library', signal }));
    if (!cached && !external) await writeCache(log, CACHE_FILE, revision, session);
    if (Object.keys(session.at).length > 0) played.set(session.sessionId, session);
  }
  return [...played.values()];
}
