// This copy of Outrider, and the machine it runs on.
import os from 'node:os';
import path from 'node:path';
import { version } from '../../package.json';
import type { Display, Hardware, SessionOrigin } from '../core/session/header';
import type { Clock } from '../core/session/time';

export const APP_VERSION = version;

/** Two folders up from out/main, and also from where tests and benchmarks run, so that those can start workers too. */
const root = path.join(import.meta.dirname, '../..');

export const BUILT = {
  root,
  worker: path.join(root, 'out/main/worker.js'),
  plugInWorker: path.join(root, 'out/main/plug-in-worker.js'),
  plugInSupervisor: path.join(root, 'out/main/plug-in-supervisor.js'),
  command: path.join(root, 'out/main/command.js'),
  preload: path.join(root, 'out/preload/index.cjs'),
  manual: path.join(root, 'out/manual'),
  renderer: path.join(root, 'out/renderer'),
  pythonHost: path.join(root, 'resources/python/host.py'),
};

export const systemClock: Clock = { now: () => performance.now(), wallClock: () => new Date().toISOString() };

export function describeHardware(): Hardware {
  const { electron, node } = process.versions;
  return {
    cpu: os.cpus()[0]?.model.trim() || 'unknown',
    cores: os.availableParallelism(),
    memoryGiB: Math.round((os.totalmem() / 2 ** 30) * 10) / 10,
    os: `${os.type()} ${os.release()} ${os.arch()}`,
    runtime: electron ? `Electron ${electron}` : `Node ${node}`,
  };
}

/** For a session that starts here and now. */
export function newOrigin(display: Display | null): SessionOrigin {
  return {
    sessionId: crypto.randomUUID(),
    appVersion: APP_VERSION,
    startedAt: systemClock.wallClock(),
    hardware: describeHardware(),
    display,
  };
}
