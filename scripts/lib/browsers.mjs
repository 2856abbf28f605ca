// The programs that the end-to-end tests drive.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './checkout.mjs';

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function onPath(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, file)).find(existsSync);
}

/** From OUTRIDER_CHROMIUM, the PATH or Playwright's own copy. Undefined if there is none. */
export async function findChromium() {
  const found = process.env.OUTRIDER_CHROMIUM || CHROMIUM_NAMES.map(onPath).find(Boolean);
  if (found) return existsSync(found) ? found : onPath(found);
  const { chromium } = await import('playwright');
  return [chromium.executablePath()].find(existsSync);
}

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Null if the tests can run in real Electron. */
export function whyNoElectron() {
  if (!hasDisplay()) return 'there is no display';
  if (existsSync(path.join(ROOT, 'node_modules/electron/path.txt'))) return null;
  return 'its program has not been downloaded (run "npx install-electron")';
}
