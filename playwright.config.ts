import { defineConfig } from '@playwright/test';
import { hasVirtualDisplays, whyNoElectron } from './scripts/lib/browsers.mjs';

/** Specs directly in e2e/ drive the window in either host. */
const WINDOW_SPECS = /e2e[\\/][^\\/]+\.spec\.ts$/;
const ELECTRON_SPECS = /e2e[\\/]electron[\\/].+\.spec\.ts$/;

export default defineConfig<object, { host: 'browser' | 'electron' }>({
  testDir: 'e2e',
  globalSetup: './e2e/support/build.ts',
  // A session plays in real time, on software WebGL if need be, so more windows than cores would starve it.
  // On a shared display, Electron's windows would also take the keyboard's focus from each other.
  workers: whyNoElectron() || hasVirtualDisplays() ? 2 : 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  // A real-time session on a starved machine can miss its cue. One that passes only then is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  projects: [
    { name: 'node', testDir: 'e2e/node' },
    // Without Electron, Chromium takes all of them. With it, only those that test the browser host itself.
    { name: 'browser', testMatch: WINDOW_SPECS, grep: whyNoElectron() ? /./ : /@browser/, use: { host: 'browser' } },
    { name: 'electron', testMatch: [WINDOW_SPECS, ELECTRON_SPECS], use: { host: 'electron' } },
  ],
});
