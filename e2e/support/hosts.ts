// Starts the built workbench in either host, behind one interface.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { _electron, type Browser, type ElectronApplication, expect, type Page } from '@playwright/test';
import { findElectron, hasVirtualDisplays } from '../../scripts/lib/browsers.mjs';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { LAUNCH_VARIABLE } from '../../src/main/launch-protocol';
import { startBrowserHost } from './cli';

const VIEWPORT = { width: 1280, height: 720 };

export interface HostOptions {
  library: string;
  /** A scratch folder. */
  folder: string;
  /** The log of a session to open. */
  log?: string;
  /** Called before the page loads, where the host allows that. */
  watch(page: Page): Promise<void>;
}

export interface RunningHost {
  page: Page;
  /** Only in Electron. */
  app?: ElectronApplication;
  /** Does `action`, which makes the page save a file, and has the file put in `folder`. */
  saveFile(action: () => Promise<unknown>, folder: string): Promise<string>;
  /** As a crash would. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

export async function startInBrowser(browser: Browser, options: HostOptions): Promise<RunningHost> {
  const { library, folder, log, watch } = options;
  // A host that is killed cannot remove its temporary files.
  const server = await startBrowserHost(library, log ? [log] : [], { TMPDIR: folder, TEMP: folder });
  const context = await browser.newContext({ viewport: VIEWPORT });
  const page = await context.newPage();
  const stop = async (signal: NodeJS.Signals) => {
    await context.close();
    expect((await server.stop(signal)).stderr, 'what the host printed on standard error').toBe('');
  };
  try {
    await watch(page);
    await page.goto(server.url);
  } catch (error) {
    await server.stop();
    throw error;
  }
  return {
    page,
    async saveFile(action, target) {
      const [download] = await Promise.all([page.waitForEvent('download', { timeout: 90_000 }), action()]);
      const file = path.join(target, download.suggestedFilename());
      await download.saveAs(file);
      return file;
    },
    kill() {
      void server.stop('SIGKILL');
      return stop('SIGKILL');
    },
    close: () => stop('SIGTERM'),
  };
}

export async function startInElectron({ library, folder, log, watch }: HostOptions): Promise<RunningHost> {
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [ROOT, `--user-data-dir=${path.join(folder, 'outrider')}`],
    env: {
      ...process.env,
      // With the folder above, a command that is given this variable finds the same profile on Linux.
      XDG_CONFIG_HOME: folder,
      ...(hasVirtualDisplays() && { HOME: folder }),
      [LAUNCH_VARIABLE]: JSON.stringify({ libraryFolder: library, open: log && { kind: 'session', path: log } }),
    },
  });
  const page = await app.firstWindow();
  // Electron answers `beforeunload` itself, and Playwright fails if it then tries to.
  page.on('dialog', () => {});
  // Says yes when the window asks before reloading.
  await app.evaluate(({ dialog }) => {
    dialog.showMessageBoxSync = () => 1;
  });
  await page.waitForLoadState();
  await watch(page);
  await page.setViewportSize(VIEWPORT);
  // The first load was under way before anything could watch it.
  await page.reload();
  let hasClosed = false;
  app.on('close', () => {
    hasClosed = true;
  });
  return {
    page,
    app,
    async saveFile(action, target) {
      await app.evaluate(({ dialog }, prefix) => {
        globalThis.savedFile = '';
        dialog.showSaveDialog = async (_window, { defaultPath }) => {
          globalThis.savedFile = prefix + defaultPath.split(/[\\/]/).pop();
          return { canceled: false, filePath: globalThis.savedFile };
        };
      }, target + path.sep);
      await action();
      const savedFile = () => app.evaluate(() => globalThis.savedFile);
      await expect.poll(async () => existsSync(await savedFile()), { timeout: 90_000 }).toBe(true);
      return savedFile();
    },
    async kill() {
      if (hasClosed) return;
      // On Windows, `app.process()` is a shell and not Electron itself.
      const pid = await app.evaluate(() => process.pid);
      await Promise.all([app.waitForEvent('close'), process.kill(pid, 'SIGKILL')]);
    },
    async close() {
      // A failed test may leave one of GTK's own questions open, which holds back the quit.
      const timer = setTimeout(() => app.process().kill('SIGKILL'), 30_000);
      await app.close().finally(() => clearTimeout(timer));
    },
  };
}
