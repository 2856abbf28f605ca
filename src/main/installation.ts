// This copy of Outrider, and the machine it runs on.
import os from 'node:os';
import path from 'node:path';
import { version } from '../../package.json';
import type { Display, Hardware, SessionOrigin } from '../core/session/header';
import type { Clock } from '../core/session/time';

export const APP_VERSION = version;

/** The build puts every chunk of main in out/main, so these paths are right whichever chunk holds this file. */
export const BUILT = {
  root: path.join(import.meta.dirname, '../..'),
  worker: path.join(import.meta.dirname, 'worker.js'),
  plugInWorker: path.join(import.meta.dirname, 'plug-in-worker.js'),
  preload: path.join(import.meta.dirname, '../preload/index.cjs'),
  manual: path.join(import.meta.dirname, '../manual'),
  command: path.join(import.meta.dirname, 'command.js'),
  // By way of the root, so that tests and benchmarks, which run from other folders, can start plug-ins.
  plugInSupervisor: path.join(import.meta.dirname, '../../out/main/plug-in-supervisor.js'),
  pythonHost: path.join(import.meta.dirname, '../../resources/python/host.py'),
  renderer: path.join(import.meta.dirname, '../renderer'),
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
