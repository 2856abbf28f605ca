import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Check } from '../../bridge/calls/app';
import { BUILT } from '../installation';
import { LAUNCH_VARIABLE, STATUS_PREFIX, type WindowLaunch, type WindowStatus } from '../launch-protocol';
import { findElectron } from './electron-binary';
import type { Terminal } from './terminal';

const START_TIMEOUT_MS = 60_000;
const KEPT_ERROR_CHARACTERS = 2000;

export interface WindowExit {
  /** Null after a clean quit. */
  problem: string | null;
  /** What the window found, if it was asked to check itself. */
  checks: Check[] | null;
}

export type WindowStart = { unavailable: string } | { closed: Promise<WindowExit>; quit(): void };

/** Resolves once the window has loaded, or Electron has failed to get that far. */
export async function startElectron(launch: WindowLaunch, terminal: Terminal): Promise<WindowStart> {
  const binary = await findElectron(terminal.note);
  if ('unavailable' in binary) return binary;
  // Editors built on Electron pass this variable down, and even an empty one makes Electron plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const child = spawn(binary.file, [BUILT.root, ...binary.args], {
    env: { ...env, [LAUNCH_VARIABLE]: JSON.stringify(launch) },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let checks: Check[] | null = null;
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  const closed = new Promise<WindowExit>((resolve) => {
    child.on('error', (error) => resolve({ problem: `it could not be run (${error.message}).`, checks }));
    child.on('close', (code, signal) => {
      const problem = `it ended with ${signal ?? `exit code ${code}`}.\n${errors}`.trim();
      resolve({ problem: code === 0 ? null : problem, checks });
    });
  });

  let timer: NodeJS.Timeout | undefined;
  return new Promise<WindowStart>((resolve) => {
    timer = setTimeout(() => {
      child.kill('SIGKILL');
      resolve({ unavailable: `it showed no window within ${START_TIMEOUT_MS / 1000} s.` });
    }, START_TIMEOUT_MS);
    void closed.then(({ problem }) => resolve({ unavailable: problem ?? 'it quit without showing a window.' }));
    createInterface(child.stdout).on('line', (line) => {
      if (!line.startsWith(STATUS_PREFIX)) return;
      const message: WindowStatus = JSON.parse(line.slice(STATUS_PREFIX.length));
      if (message.status === 'checked') checks = message.checks;
      resolve({ closed, quit: () => void child.kill() });
    });
  }).finally(() => clearTimeout(timer));
}
