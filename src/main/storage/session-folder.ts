// Where a session's files are.
import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { SESSION_FILES } from '../../bridge/calls/import';
import { InputError } from '../../core/input-error';
import type { SessionHeader } from '../../core/session/header';
import { ensureFolder, errorCode, exists, onFile } from './files';

export const REPORT_FILE = 'report.pdf';

export function logIn(folder: string): string {
  return path.join(folder, SESSION_FILES.log);
}

export function besideLog(log: string, name: string): string {
  return path.join(path.dirname(log), name);
}

/** The log that a SESSION argument means: the folder's, or the file itself. */
export async function findLog(session: string): Promise<string> {
  const found = await onFile('open the session', session, () => stat(session));
  if (!found.isDirectory()) return session;
  if (await exists(logIn(session))) return logIn(session);
  throw new InputError(`${session}: found a folder without ${SESSION_FILES.log}, expected a session's folder or log.`);
}

/** Sorts by date, and is a valid name on every system: `2026-03-14-093005`, in local time. */
export function localStamp(isoTime: string): string {
  const time = new Date(isoTime);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString();
  return `${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(':', '')}`;
}

/** `2026-03-14-093005-default-seed-1`. */
export function folderNameFor({
  startedAt,
  preset,
  seed,
}: Pick<SessionHeader, 'startedAt' | 'preset' | 'seed'>): string {
  return `${localStamp(startedAt)}-${preset.replace(/[^\w-]+/g, '_').slice(0, 40)}-seed-${seed}`;
}

/** Makes a folder that did not exist, numbering `name` if it is taken. */
export async function makeNewFolder(parent: string, name: string): Promise<string> {
  await ensureFolder(parent);
  return onFile('make a folder in', path.resolve(parent), async () => {
    for (let copy = 1; ; copy++) {
      const folder = path.join(parent, copy === 1 ? name : `${name}-${copy}`);
      try {
        await mkdir(folder);
        return folder;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') throw error;
      }
    }
  });
}
