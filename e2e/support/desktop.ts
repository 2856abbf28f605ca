// Drives what lies outside the page, as a user does: menus, native dialogs and the window itself.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { findElectron, hasVirtualDisplays } from '../../scripts/lib/browsers.mjs';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { test as base, skipWithoutElectron } from './fixture';

export const test = base.extend<{ desktop: Record<string, string> }>({
  /** The environment for a command that starts Electron. It shares its profile with the `workbench`. */
  desktop: [
    async ({ folder }, use) => {
      skipWithoutElectron();
      base.skip(!hasVirtualDisplays(), 'It needs Linux with Xvfb, openbox and xdotool.');
      await use({ OUTRIDER_ELECTRON: findElectron(), XDG_CONFIG_HOME: folder });
    },
    { auto: true },
  ],
});

/** Starts the app without the command line, as a file manager does. The time-out ends one that a failed test leaves. */
export function startApp(args: string[], cwd: string, env: Record<string, string>, root = ROOT) {
  const options = { cwd, env: { ...process.env, ...env }, timeout: 120_000 };
  return spawn(findElectron(), ['--no-sandbox', root, ...args], { ...options, stdio: 'ignore' });
}

export const xdotool = (...args: string[]) => execFileSync('xdotool', args, { encoding: 'utf8' }).trim();

/** The window that has the keyboard's focus. Empty while there is none. */
export const activeTitle = () =>
  spawnSync('xdotool', ['getactivewindow', 'getwindowname'], { encoding: 'utf8' }).stdout.trim();

export const untilActive = (title: string) => expect.poll(activeTitle, { intervals: [100] }).toBe(title);

/** Presses keys in the window of that title, once it has the focus. */
export async function pressIn(title: string, ...keys: string[]) {
  await untilActive(title);
  // A menu misses keys that come while it is opening.
  xdotool('key', '--delay', keys.length > 1 ? '600' : '12', ...keys);
}

/** Presses a key that closes the dialog, again if need be: GTK ignores it while it is completing a name. */
export async function closeDialog(title: string, key: string) {
  await untilActive(title);
  await expect(async () => {
    if (activeTitle() === title) xdotool('key', key);
    await expect.poll(activeTitle, { timeout: 2000, intervals: [100] }).not.toBe(title);
  }).toPass({ timeout: 30_000 });
}

/**
 * Types a path into one of GTK's file dialogs, and accepts it. `~` is the test's folder, whose accent xdotool
 * cannot type reliably.
 */
export async function answerFileDialog(title: string, file: `~/${string}`) {
  await untilActive(title);
  // The dialog has the focus before it is ready for keys, and gives no sign when it is.
  xdotool('sleep', '1.5', 'key', title === 'Save' ? 'ctrl+a' : 'ctrl+l', 'sleep', '0.5', 'type', file);
  // Removes anything that is left of the suggested name.
  xdotool('sleep', '0.8', 'key', 'shift+End', 'Delete');
  await closeDialog(title, title === 'Save' ? 'Return' : 'alt+o');
}

export { expect };
