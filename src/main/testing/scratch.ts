import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'outrider-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
