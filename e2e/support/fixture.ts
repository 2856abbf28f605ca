// The `workbench` fixture: the built window in the project's host, with an empty library.
// Its test fails on any console error, uncaught error or violation of the content security policy.
import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import { type ElectronApplication, expect, type Page } from '@playwright/test';
import { findChromium, hasVirtualDisplays, whyNoElectron } from '../../scripts/lib/browsers.mjs';
import { startDisplay } from './display';
import { type RunningHost, startInBrowser, startInElectron } from './hosts';
import { test as base } from './scratch';

export interface Workbench {
  readonly page: Page;
  /** Only in Electron. */
  readonly app?: ElectronApplication;
  library: string;
  /** Errors seen so far. A test that provokes one takes it out. */
  problems: string[];
  /** Does `action`, such as a click on Save PDF, and returns the path of the saved file. */
  saveFile(action: () => Promise<unknown>): Promise<string>;
  /** Kills the host and starts it again on the same library, with `log` as the session to open. Read `page` anew. */
  restart(log?: string): Promise<void>;
}

export async function watchForProblems(page: Page, problems: string[]) {
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(`Console: ${message.text()} (${message.location().url})`);
  });
  page.on('pageerror', (error) => problems.push(`Uncaught: ${error.stack ?? error.message}`));
  page.on('crash', () => problems.push('The page crashed.'));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`The policy's ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`),
    ),
  );
}

/** Where OUTRIDER_REQUIRE_ELECTRON is set, it fails the test instead. */
export function skipWithoutElectron() {
  const reason = whyNoElectron();
  if (reason && process.env.OUTRIDER_REQUIRE_ELECTRON) throw new Error(`Electron cannot start: ${reason}.`);
  base.skip(reason !== null, `Electron cannot start: ${reason}.`);
}

export const test = base.extend<{ workbench: Workbench }, { host: 'browser' | 'electron'; display: undefined }>({
  host: ['browser', { option: true, scope: 'worker' }],

  // Windows that shared a display would take the keyboard's focus from each other.
  display: [
    async ({ host }, use) => {
      const stop = host === 'electron' && hasVirtualDisplays() ? await startDisplay() : undefined;
      await use(undefined);
      stop?.();
    },
    { scope: 'worker', auto: true },
  ],

  launchOptions: [{ executablePath: await findChromium(), args: ['--enable-unsafe-swiftshader'] }, { scope: 'worker' }],

  async workbench({ host, playwright, launchOptions, folder }, use) {
    if (host === 'electron') skipWithoutElectron();
    const browser = host === 'browser' ? await playwright.chromium.launch(launchOptions) : null;
    const library = path.join(folder, 'library');
    const problems: string[] = [];
    const start = (log?: string): Promise<RunningHost> => {
      const options = { library, folder, log, watch: (page: Page) => watchForProblems(page, problems) };
      return browser ? startInBrowser(browser, options) : startInElectron(options);
    };
    let running = await start();
    await use({
      get page() {
        return running.page;
      },
      get app() {
        return running.app;
      },
      library,
      problems,
      saveFile: (action) => running.saveFile(action, mkdtempSync(path.join(folder, 'saved-'))),
      async restart(log) {
        const seen = problems.length;
        await running.kill();
        // A page whose host has died is right to complain.
        problems.length = seen;
        running = await start(log);
      },
    });
    const seen = [...problems];
    await running.close().finally(() => browser?.close());
    expect(seen, 'errors in the page').toEqual([]);
  },
});

export { expect };
