import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test as base } from '@playwright/test';

export function makeScratchFolder() {
  // With a space and an accent, as users' folders have.
  const folder = realpathSync.native(mkdtempSync(path.join(os.tmpdir(), 'outrider tést-')));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Gives each test an empty `folder`. */
export const test = base.extend<{ folder: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async folder({}, use) {
    const { folder, remove } = makeScratchFolder();
    await use(folder);
    remove();
  },
});

export { expect } from '@playwright/test';
