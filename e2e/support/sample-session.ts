import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { runOutrider } from './cli';
import { test as base, makeScratchFolder } from './scratch';

export interface SampleSession {
  /** What `run --json` printed. */
  summary: Record<string, never>;
  /** Copies the session to `target`, changing its log's text on the way. Returns the log's path. */
  copyTo(target: string, edit?: (text: string) => string): string;
}

/** Adds `sample`: 300 m of the dense preset with seed 7, run once for all the tests that use it. */
export const test = base.extend<object, { sample: SampleSession }>({
  sample: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { folder, remove } = makeScratchFolder();
      const run = runOutrider([
        'run',
        '--preset',
        'dense',
        '--seed',
        '7',
        '--distance',
        '300',
        '--out',
        folder,
        '--json',
      ]);
      expect(run.status, run.stderr).toBe(0);
      await use({
        summary: JSON.parse(run.stdout),
        copyTo(target, edit = (text) => text) {
          cpSync(folder, target, { recursive: true });
          const log = path.join(target, 'session.jsonl');
          writeFileSync(log, edit(readFileSync(log, 'utf8')));
          return log;
        },
      });
      remove();
    },
    { scope: 'worker' },
  ],
});

export { expect };
