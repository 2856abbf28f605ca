// `outrider sweep` on a rendered plan: opens the workbench on the sweep, and returns once the page has played it.
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../core/input-error';
import { runsOf } from '../../core/sweep/grid';
import type { Launch } from '../backend';
import { startBrowserHost } from '../browser/server';
import { findLibraryFolder } from '../library/location';
import { makeScratchFolder } from '../storage/files';
import { missingRuns, type Sweep } from '../sweep/folder';
import { listFinished } from '../sweep/read';
import { startElectron } from './electron-process';
import type { Terminal } from './terminal';

/** How often progress is read from the folder. Reading more often could disturb the frame times. */
const PROGRESS_INTERVAL_MS = 2000;

interface Playing {
  /** Resolves to why the sweep could not be played, or to null. */
  ended: Promise<string | null>;
  close(): Promise<void>;
}

async function playInElectron(launch: Launch, terminal: Terminal): Promise<Playing | null> {
  // With a profile of its own, this window does not hand the sweep to one that is already open.
  const playerProfile = await makeScratchFolder();
  const removeProfile = (): Promise<void> => rm(playerProfile, { recursive: true, force: true, maxRetries: 3 });
  const window = await startElectron({ ...launch, playerProfile }, terminal);
  if ('unavailable' in window) {
    terminal.note(`Electron cannot start: ${window.unavailable}`);
    await removeProfile();
    return null;
  }
  return {
    ended: window.closed.then(({ problem }) => problem && `Electron failed: ${problem}`),
    async close() {
      window.quit();
      await window.closed;
      await removeProfile();
    },
  };
}

async function playInBrowser(launch: Launch, terminal: Terminal): Promise<Playing> {
  let onSweepPlayed: (problem: string | null) => void = () => {};
  const ended = new Promise<string | null>((resolve) => {
    onSweepPlayed = resolve;
  });
  const { url, close } = await startBrowserHost({ ...launch, port: 0, onSweepPlayed });
  terminal.note(`To play the sweep, open this address in a browser and keep it in view:\n\n  ${url}\n`);
  return { ended, close };
}

export interface PlayOptions {
  /** Does not try Electron. */
  browser?: boolean;
  signal: AbortSignal;
}

export async function playInWindow(sweep: Sweep, options: PlayOptions, terminal: Terminal): Promise<void> {
  if ((await missingRuns(sweep)).length === 0) return;
  const planned = runsOf(sweep.plan).length;
  const launch: Launch = {
    libraryFolder: await findLibraryFolder(),
    open: { kind: 'sweep', path: path.resolve(sweep.folder) },
  };
  const playing =
    (options.browser ? null : await playInElectron(launch, terminal)) ?? (await playInBrowser(launch, terminal));
  const stopped = options.signal.aborted ? Promise.resolve() : once(options.signal, 'abort');
  const ended = Promise.race([playing.ended, stopped.then(() => null)]);
  let problem: string | null | undefined;
  try {
    while (problem === undefined) {
      const { size } = await listFinished(sweep);
      terminal.onProgress({ label: `Played ${size} of ${planned} runs`, fraction: size / planned });
      problem = await Promise.race([ended, delay(PROGRESS_INTERVAL_MS, undefined, { ref: false })]);
    }
  } finally {
    await playing.close();
  }
  if (problem) throw new InputError(problem);
}
