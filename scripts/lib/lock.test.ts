import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../src/main/testing/scratch';
import { withLock } from './lock.mjs';

test('holders take turns, even after one has died holding the lock', async () => {
  const file = path.join(scratchFolder(), 'lock');
  writeFileSync(file, `${spawnSync(process.execPath, ['--version']).pid} ${hostname()}`);
  const steps = [];
  const work = async () => {
    steps.push('start');
    await sleep(300);
    steps.push('end');
  };
  await Promise.all([withLock(file, work), withLock(file, work)]);
  expect(steps).toEqual(['start', 'end', 'start', 'end']);
  expect(existsSync(file)).toBe(false);
});
