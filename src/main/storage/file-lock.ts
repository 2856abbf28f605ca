// Lets one process at a time change a file. The lock is a folder, because mkdir is atomic on network disks too.
import { mkdir, rmdir, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { markTemporary, unmarkTemporary } from '../leftovers';
import { errorCode, onFile } from './files';

/** A lock that is seen unchanged for this long was left by a killed process. */
const ABANDONED_MS = 3000;
/** Its holder touches it this often, since a write to a busy network disk can take longer than that. */
const TOUCH_MS = 500;
const RETRY_MS = 10;

/** Null if there is no lock. */
function identityOf(lock: string): Promise<string | null> {
  return stat(lock).then(
    ({ ino, mtimeMs }) => `${ino}:${mtimeMs}`,
    () => null,
  );
}

async function acquire(lock: string): Promise<void> {
  // Timed here and not by the lock's date, since a file server's clock may differ from ours.
  let seen = { identity: null as string | null, at: performance.now() };
  for (;;) {
    try {
      return await mkdir(lock);
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    const identity = await identityOf(lock);
    if (identity !== seen.identity) seen = { identity, at: performance.now() };
    else if (performance.now() - seen.at > ABANDONED_MS) await release(lock);
    await sleep(RETRY_MS);
  }
}

async function release(lock: string): Promise<void> {
  await rmdir(lock).catch((error) => {
    if (errorCode(error) !== 'ENOENT') throw error;
  });
}

export async function withFileLock<T>(file: string, action: () => Promise<T>): Promise<T> {
  const lock = path.join(path.dirname(file), `.${path.basename(file)}.lock`);
  await onFile('write', file, () => acquire(lock));
  markTemporary(lock);
  const touching = setInterval(() => utimes(lock, new Date(), new Date()).catch(() => {}), TOUCH_MS);
  try {
    return await action();
  } finally {
    clearInterval(touching);
    unmarkTemporary(lock);
    await release(lock);
  }
}
