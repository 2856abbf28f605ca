// Hidden files beside a log that save reading it again. Any of them may be deleted.
import { readFile } from 'node:fs/promises';
import { APP_VERSION } from '../installation';
import { saveFile } from './files';
import { logRevision } from './log-reader';
import { besideLog } from './session-folder';

/** Raised when reading a log changes, so that what an earlier build cached is worked out again. */
const CACHE_VERSION = 2;

/** Call it before reading the log, so that a log which grows meanwhile is read again next time. */
export async function cacheRevision(log: string): Promise<string> {
  return `${APP_VERSION}:${CACHE_VERSION}:${await logRevision(log)}`;
}

/** Undefined if the cache is missing, unreadable or stale. */
export async function readCache(log: string, name: string, revision: string): Promise<unknown> {
  try {
    const cache = JSON.parse(await readFile(besideLog(log, name), 'utf8'));
    return cache.revision === revision ? cache.value : undefined;
  } catch {
    return undefined;
  }
}

/** It never fails: a read-only library still works, only more slowly. */
export async function writeCache(log: string, name: string, revision: string, value: unknown): Promise<void> {
  const text = JSON.stringify({ revision, value });
  await saveFile(besideLog(log, name), text).catch(() => {});
}
