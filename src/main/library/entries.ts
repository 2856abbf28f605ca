// The library's list. Each log is read once, and what the list needs of it is cached beside it.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { SessionEntry, SessionOverview } from '../../bridge/calls/library';
import { isCancellation, toFailure } from '../../bridge/wire';
import type { CallContext } from '../handlers/context';
import { APP_VERSION } from '../installation';
import { writeAtomically } from '../storage/files';
import { logRevision } from '../storage/log-reader';
import { NO_NOTES, readNotes } from '../storage/notes';
import { besideLog } from '../storage/session-folder';
import type { LibrarySession } from './library';

const CACHE_FILE = '.overview.json';

async function readCache(log: string): Promise<{ revision?: string; overview?: SessionOverview }> {
  try {
    return { ...JSON.parse(await readFile(besideLog(log, CACHE_FILE), 'utf8')) };
  } catch {
    return {};
  }
}

async function overviewOf({ log, external }: LibrarySession, { tasks, signal }: CallContext): Promise<SessionOverview> {
  const revision = `${APP_VERSION}:${await logRevision(log)}`;
  const cache = await readCache(log);
  if (cache.revision === revision && cache.overview) return cache.overview;
  const overview = await tasks.run('overview', { log }, { lane: 'library', signal });
  if (!external) {
    // A read-only library still lists, only more slowly.
    const text = JSON.stringify({ revision, overview });
    await writeAtomically(besideLog(log, CACHE_FILE), (file) => writeFile(file, text)).catch(() => {});
  }
  return overview;
}

async function entryOf(session: LibrarySession, context: CallContext): Promise<SessionEntry> {
  const entry = { key: session.key, folder: path.dirname(session.log), external: session.external, ...NO_NOTES };
  try {
    Object.assign(entry, await readNotes(session.log));
    return { ...entry, overview: await overviewOf(session, context), error: null };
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
