import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import type { Check } from '../../../bridge/calls/app';
import { createBridge } from '../../../bridge/client/bridge';
import { createHttpTransport } from '../../../bridge/client/http-transport';
import { toFailure } from '../../../bridge/wire';
import { startBrowserHost } from '../../browser/server';
import { APP_VERSION, BUILT, describeHardware } from '../../installation';
import { findLibraryFolder } from '../../library/location';
import { exists, makeScratchFolder, onFile } from '../../storage/files';
import { createTaskRunner } from '../../tasks/task-runner';
import { startElectron } from '../electron-process';
import { EXIT, examples, formatColumns, stopSignal, type Terminal } from '../terminal';

const WINDOW_TIMEOUT_MS = 180_000;

async function checkWorker(folder: string): Promise<Check[]> {
  const tasks = createTaskRunner(BUILT.worker);
  return tasks.run('trialSession', { folder: path.join(folder, 'node') }, { worker: 'doctor' }).finally(tasks.dispose);
}

/** Writes where the first session would: in the library, or in the nearest folder above it that exists. */
async function checkLibrary(): Promise<Check[]> {
  const library = await findLibraryFolder();
  let folder = library;
  while (!(await exists(folder)) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  await onFile('write in', folder, async () => rm(await mkdtemp(path.join(folder, '.outrider-')), { recursive: true }));
  return [{ name: 'Library', outcome: 'ok', detail: `${library} can be written` }];
}

async function checkBrowserHost(libraryFolder: string): Promise<Check[]> {
  const { url, close } = await startBrowserHost({ libraryFolder, port: 0 });
  try {
    const page = await fetch(url);
    if (!page.ok) throw new Error(`The page is missing from ${BUILT.renderer}.`);
    await createBridge(createHttpTransport(url)).call('appInfo', null);
    return [{ name: 'Browser host', outcome: 'ok', detail: 'served the page and answered a call' }];
  } finally {
    await close();
  }
}

async function checkElectron(doctorFolder: string, libraryFolder: string, terminal: Terminal): Promise<Check[]> {
  const window = await startElectron({ doctorFolder, libraryFolder }, terminal);
  if ('unavailable' in window) {
    const detail = `not checked, as it cannot start: ${window.unavailable} "outrider doctor --browser" checks the page in a browser.`;
    return [{ name: 'Electron', outcome: 'warning', detail }];
  }
  const timer = setTimeout(window.quit, WINDOW_TIMEOUT_MS);
  const { problem, checks } = await window.closed.finally(() => clearTimeout(timer));
  const failure = problem ?? (checks ? null : 'it closed before its checks were done.');
  const detail = failure ?? 'opened its window and quit cleanly';
  return [...(checks ?? []), { name: 'Electron', outcome: failure ? 'failed' : 'ok', detail }];
}

async function checkPageInBrowser(libraryFolder: string, terminal: Terminal): Promise<Check[]> {
  let onChecks = (_checks: Check[]): void => {};
  const reported = new Promise<Check[]>((resolve) => {
    onChecks = resolve;
  });
  const { url, close } = await startBrowserHost({ libraryFolder, port: 0, onChecks });
  const stopped = once(stopSignal(), 'abort').then((): Check[] => [
    { name: 'Page', outcome: 'failed', detail: 'stopped before a browser had reported' },
  ]);
  terminal.note(`Open this address in the browser to be checked:\n  ${url}`);
  return Promise.race([reported, stopped]).finally(close);
}

async function examine(inBrowser: boolean, terminal: Terminal): Promise<Check[]> {
  const folder = await makeScratchFolder();
  const library = path.join(folder, 'library');
  const parts: Record<string, () => Promise<Check[]>> = {
    'Worker threads': () => checkWorker(folder),
    Library: checkLibrary,
    'Browser host': () => checkBrowserHost(library),
    Window: () => (inBrowser ? checkPageInBrowser(library, terminal) : checkElectron(folder, library, terminal)),
  };
  const checks: Check[] = [];
  for (const [name, check] of Object.entries(parts)) {
    terminal.onProgress({ label: `Checking: ${name}`, fraction: null });
    const failed = (error: unknown): Check[] => [{ name, outcome: 'failed', detail: toFailure(error).message }];
    checks.push(...(await check().catch(failed)));
  }
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  return checks;
}

export function doctorCommand(terminal: Terminal): Command {
  return new Command('doctor')
    .description('test this installation end to end, inside Electron where it can start')
    .option('--browser', 'check the page in a browser that you open, instead of in Electron')
    .addHelpText('after', examples('doctor', 'doctor --json > doctor.json'))
    .action(async ({ browser = false }: { browser?: boolean }) => {
      const checks = await examine(browser, terminal);
      const ok = checks.every((check) => check.outcome !== 'failed');
      const hardware = describeHardware();
      const rows = formatColumns(checks.map(({ outcome, name, detail }) => [outcome, name, detail]));
      terminal.print(
        { ok, appVersion: APP_VERSION, hardware, checks },
        `Outrider ${APP_VERSION} on ${hardware.runtime}, ${hardware.os}\n\n${rows}\n\n${ok ? 'No check failed.' : 'A check failed.'}`,
        ok ? EXIT.done : EXIT.checkFailed,
      );
    });
}
