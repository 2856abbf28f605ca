import { type ChildProcessByStdio, spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Check } from '../../bridge/calls/app';
import { BUILT } from '../installation';
import { LAUNCH_VARIABLE, STATUS_PREFIX, type WindowLaunch, type WindowStatus } from '../launch-protocol';
import { killOnStop } from '../leftovers';
import { type Download, downloadElectron } from './electron-download';
import type { Terminal } from './terminal';

const START_TIMEOUT_MS = 60_000;
const KEPT_ERROR_CHARACTERS = 2000;
/** Chromium's message when it cannot create its sandbox, as on Ubuntu 24.04, which restricts user namespaces. */
const SANDBOX_FAILURE = /FATAL.*(SUID sandbox helper|No usable sandbox)|Failed to move to new namespace/;

export interface WindowExit {
  /** Null after a clean quit. */
  problem: string | null;
  /** The results of the window's self-check, under `outrider doctor`. */
  checks: Check[] | null;
}

export type WindowStart =
  { unavailable: string } | { closed: Promise<WindowExit>; quit(): void; libraryFolder?: string };

async function findElectron(terminal: Terminal): Promise<Download> {
  const { DISPLAY, WAYLAND_DISPLAY, OUTRIDER_ELECTRON } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    return { unavailable: 'there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set).' };
  }
  return OUTRIDER_ELECTRON ? { file: OUTRIDER_ELECTRON } : downloadElectron(terminal.note);
}

function sandboxAdvice(program: string): string {
  const helper = `'${path.resolve(program, '../chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return `this system blocks its sandbox. To allow it, run:

  sudo chown root ${helper} && sudo chmod 4755 ${helper}

Or give ${program} an AppArmor profile, as ${path.join(BUILT.root, 'docs/installation.md')} shows.`;
}

/** Resolves once the window has loaded, or Electron has failed to get that far. */
export async function startElectron(launch: WindowLaunch, terminal: Terminal): Promise<WindowStart> {
  const binary = await findElectron(terminal);
  if ('unavailable' in binary) return binary;
  // Editors built on Electron pass this variable down, and even an empty one makes Electron plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  // Chromium refuses to sandbox root, and checks before any of our code runs.
  const flags = process.platform === 'linux' && process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(binary.file, [BUILT.root, ...flags], {
    env: { ...env, [LAUNCH_VARIABLE]: JSON.stringify(launch) },
    // On Windows, both Ctrl-C and a signal would kill the window before it could end its session's log.
    // So it is kept apart from the terminal, and asked to quit with a message.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  }) as ChildProcessByStdio<null, Readable, Readable>;
  killOnStop(child);
  // Sending fails only if it has already ended, which `closed` reports.
  const quit = (): void => void child.send('quit', () => {});
  let checks: Check[] | null = null;
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  const closed = new Promise<WindowExit>((resolve) => {
    child.on('error', (error) => resolve({ problem: `it could not be run (${error.message}).`, checks }));
    child.on('close', (code, signal) => {
      const problem = SANDBOX_FAILURE.test(errors)
        ? sandboxAdvice(binary.file)
        : `it ended with ${signal ?? `exit code ${code}`}.\n${errors}`.trim();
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
      resolve({ closed, quit, libraryFolder: message.status === 'open' ? message.libraryFolder : undefined });
    });
  }).finally(() => clearTimeout(timer));
}
