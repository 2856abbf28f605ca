// The library's list. Each log is read once, and what the list needs of it is cached beside it.
import path from 'node:path';
import type { SessionEntry, SessionOverview } from '../../bridge/calls/library';
import { isCancellation, toFailure } from '../../bridge/wire';
import type { CallContext } from '../handlers/context';
import { cacheRevision, readCache, writeCache } from '../storage/cache';
import { NO_NOTES, readNotes } from '../storage/notes';
import { isRecording } from '../storage/recording-marker';
import type { LibrarySession } from './library';

const CACHE_FILE = '.overview.json';

async function overviewOf({ log, external }: LibrarySession, { tasks, signal }: CallContext): Promise<SessionOverview> {
  const revision = await cacheRevision(log);
  const cached = await readCache(log, CACHE_FILE, revision);
  if (cached) return cached as SessionOverview;
  const overview = await tasks.run('overview', { log }, { worker: 'library', signal });
  if (!external) await writeCache(log, CACHE_FILE, revision, overview);
  return overview;
}

async function entryOf(session: LibrarySession, context: CallContext): Promise<SessionEntry> {
  const entry = { key: session.key, folder: path.dirname(session.log), external: session.external, ...NO_NOTES };
  try {
    Object.assign(entry, await readNotes(session.log));
    const recording = await isRecording(session.log);
    const overview = await overviewOf(session, context);
    // The cache is keyed on the log, which does not change when recording is paused or abandoned.
    if (overview.status !== 'complete') overview.status = recording ? 'recording' : 'interrupted';
    return { ...entry, overview, error: null };
  } catch (error) {
    if (isCancellation(error)) throw error;
    return { ...entry, overview: null, error: toFailure(error).message };
  }
}

/** Newest first, and those that cannot be read last. */
export async function listEntries(context: CallContext): Promise<SessionEntry[]> {
  const sessions = await context.library.list();
  const entries: SessionEntry[] = [];
  for (const session of sessions) {
    context.onProgress({ label: 'Reading the library', fraction: entries.length / sessions.length });
    entries.push(await entryOf(session, context));
  }
  return entries.sort((a, b) => (b.overview?.startedAt ?? '').localeCompare(a.overview?.startedAt ?? ''));
}
