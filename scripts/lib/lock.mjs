import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 200;
/** Longer than any install. It frees a lock whose owner is on another machine, where its process cannot be checked. */
const MAX_HOLD_MS = 15 * 60_000;

function isAbandoned(file) {
  try {
    if (Date.now() - statSync(file).mtimeMs > MAX_HOLD_MS) return true;
    const [pid, host] = readFileSync(file, 'utf8').split(' ');
    // Signal 0 sends nothing: it only asks whether the process exists.
    if (host === hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

function tryToTake(file) {
  try {
    writeFileSync(file, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    if (isAbandoned(file)) rmSync(file, { force: true });
    return false;
  }
}

/** Runs `action` while no other process that asks for `file` does. */
export async function withLock(file, action) {
  for (let attempt = 0; !tryToTake(file); attempt++) {
    if (attempt === 1) console.error(`Waiting for another process to finish building (it holds ${file})…`);
    await sleep(POLL_MS);
  }
  const release = () => rmSync(file, { force: true });
  process.once('exit', release);
  try {
    return await action();
  } finally {
    process.off('exit', release);
    release();
  }
}
