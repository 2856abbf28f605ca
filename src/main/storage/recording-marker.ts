// A hidden file beside a log that is being written. It tells any process that the session is not interrupted.
import { readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import os from 'node:os';
import { markTemporary, unmarkTemporary } from '../leftovers';
import { errorCode, onFile } from './files';
import { besideLog } from './session-folder';

const MARKER_FILE = '.recording';
const TOUCH_MS = 10_000;
/** An older marker was left by a crash on another machine, or by a process whose id has been used again. */
const STALE_MS = 5 * 60_000;

/** Returns a function that takes the marker away. */
export async function markRecording(log: string): Promise<() => Promise<void>> {
  const marker = markTemporary(besideLog(log, MARKER_FILE));
  // The inode tells the log from a copy of its folder.
  const { ino } = await onFile('read', log, () => stat(log));
  await onFile('write', marker, () =>
    writeFile(marker, JSON.stringify({ host: os.hostname(), pid: process.pid, ino })),
  );
  const touching = setInterval(() => utimes(marker, new Date(), new Date()).catch(() => {}), TOUCH_MS).unref();
  return async () => {
    clearInterval(touching);
    unmarkTemporary(marker);
    await rm(marker, { force: true }).catch(() => {});
  };
}

export function hasExited(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    // Another user's process refuses the signal with EPERM.
    return errorCode(error) === 'ESRCH';
  }
}

/** Ask before reading the log: a session that ends in between then still reads as complete. */
export async function isRecording(log: string): Promise<boolean> {
  const marker = besideLog(log, MARKER_FILE);
  try {
    const { host, pid, ino } = JSON.parse(await readFile(marker, 'utf8'));
    if (Date.now() - (await stat(marker)).mtimeMs > STALE_MS) return false;
    return host !== os.hostname() || (!hasExited(pid) && ino === (await stat(log)).ino);
  } catch {
    return false;
  }
}
