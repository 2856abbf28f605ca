// The built window, with a library of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { _electron, chromium, type Locator, type Page } from 'playwright';
import { startDisplay } from '../../e2e/support/display';
import { findChromium, findElectron, hasVirtualDisplays, whyNoElectron } from '../../scripts/lib/browsers.mjs';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { LAUNCH_VARIABLE } from '../../src/main/launch-protocol';

const TIMEOUT_MS = 180_000;

interface WindowOptions {
  library: string;
  /** Runs before the page loads. */
  prepare(page: Page): Promise<unknown>;
}

type Use<Result> = (page: Page) => Promise<Result>;

/** An uncaught error in the page fails the benchmark. */
async function drive<Result>(page: Page, url: string, { prepare }: WindowOptions, use: Use<Result>): Promise<Result> {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.setViewportSize({ width: 1280, height: 720 });
  await prepare(page);
  await page.goto(url);
  const result = await use(page);
  if (errors.length > 0) throw errors[0];
  return result;
}

export async function inChromium<Result>(options: WindowOptions, use: Use<Result>): Promise<Result> {
  const { library } = options;
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--enable-unsafe-swiftshader'],
  });
  const args = [path.join(ROOT, 'bin/outrider.js'), 'open', '--browser', '--json', '--library', library];
  const host = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(host, 'close');
  try {
    const [announcement] = await once(host.stdout, 'data');
    return await drive(await browser.newPage(), JSON.parse(announcement).url, options, use);
  } finally {
    await browser.close();
    host.kill();
    await closed;
  }
}

export async function inElectron<Result>(options: WindowOptions, use: Use<Result>): Promise<Result> {
  const { library } = options;
  const obstacle = whyNoElectron();
  if (obstacle) throw new Error(`This benchmark cannot run in Electron: ${obstacle}.`);
  const stopDisplay = process.env.DISPLAY || !hasVirtualDisplays() ? null : await startDisplay();
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [ROOT, `--user-data-dir=${library}-profile`],
    env: { ...process.env, [LAUNCH_VARIABLE]: JSON.stringify({ libraryFolder: library }) },
  });
  try {
    const page = await app.firstWindow();
    await page.waitForLoadState();
    return await drive(page, page.url(), options, use);
  } finally {
    await app.close();
    stopDisplay?.();
    if (stopDisplay) delete process.env.DISPLAY;
  }
}

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

/** Waits with no handle on the element, which would keep it alive. */
export function until(locator: Locator): Promise<void> {
  return locator.first().waitFor();
}

export async function startSession(page: Page): Promise<void> {
  await button(page, 'Start').click();
  await until(page.locator('.run-status[data-phase=running]'));
}

/** Stops the session, and puts it away once it is saved. */
export async function endSession(page: Page): Promise<void> {
  await button(page, 'Stop').click();
  await button(page, 'Clear').click();
}

/** Draws the same scene into 64 × 36 pixels, which spares a software renderer most of its work. */
export function shrinkPictures(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.stage canvas { width: 64px !important; height: 36px !important }');
    document.adoptedStyleSheets = [sheet];
  });
}

/** As on a display of that rate. From 5 frames a second, a session still runs in real time. */
export function limitFrameRate(page: Page, perSecond: number): Promise<unknown> {
  return page.addInitScript((periodMs) => {
    window.requestAnimationFrame = (callback) =>
      window.setTimeout(() => callback(performance.now()), periodMs - (performance.now() % periodMs) + 1);
    window.cancelAnimationFrame = (request) => clearTimeout(request);
  }, 1000 / perSecond);
}
