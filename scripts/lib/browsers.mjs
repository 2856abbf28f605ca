// The programs that the end-to-end tests drive.
import { existsSync, readFileSync } from 'node:fs';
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

/** Whether each test worker can have an X display and a window manager of its own. */
export function hasVirtualDisplays() {
  return process.platform === 'linux' && ['Xvfb', 'openbox', 'xdotool'].every(onPath);
}

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** From OUTRIDER_ELECTRON or Electron's own package. Undefined if there is none; it never starts a download. */
export function findElectron() {
  if (process.env.OUTRIDER_ELECTRON) return process.env.OUTRIDER_ELECTRON;
  const folder = path.join(ROOT, 'node_modules/electron');
  const pointer = path.join(folder, 'path.txt');
  return existsSync(pointer) ? path.join(folder, 'dist', readFileSync(pointer, 'utf8')) : undefined;
}

/** Null if the tests can run in Electron. */
export function whyNoElectron() {
  if (!findElectron()) return 'its program is missing (run "npx install-electron", or set OUTRIDER_ELECTRON)';
  return hasVirtualDisplays() || hasDisplay() ? null : 'there is no display (install xvfb, openbox and xdotool)';
}
