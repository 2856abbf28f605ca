import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { createTaskRunner } from './task-runner';

const WORKER = `
const { threadId } = require('node:worker_threads');
module.exports = ({ name, progressPort }) => {
  progressPort.postMessage({ label: name, fraction: null });
  if (name === 'crash') return new Promise(() => setImmediate(() => { throw new Error('out of luck'); }));
  while (name === 'hang');
  return { ok: true, value: threadId };
};`;

function start() {
  const file = path.join(scratchFolder(), 'worker.cjs');
  writeFileSync(file, WORKER);
  const tasks = createTaskRunner(file);
  onTestFinished(tasks.dispose);
  const run = (name, worker, options = {}) => tasks.run(name, null, { worker, ...options });
  return Object.assign(run, { dispose: tasks.dispose });
}

test('a worker is kept until two others have been used since', async () => {
  const run = start();
  const [first, second] = await Promise.all([run('thread', 'a'), run('thread', 'a')]);
  expect(second).toBe(first);
  expect(await run('thread', 'b')).not.toBe(first);
  expect(await run('thread', 'a')).toBe(first);
  await run('thread', 'b');
  await run('thread', 'c');
  expect(await run('thread', 'a')).not.toBe(first);
});

test('a task that hangs can be cancelled, one that crashes is reported, and the next in line runs', async () => {
  const run = start();
  const controller = new AbortController();
  const outcomes = await Promise.allSettled([
    run('hang', 'a', { signal: controller.signal, onProgress: () => controller.abort() }),
    run('crash', 'a'),
    run('thread', 'a'),
  ]);
  expect(outcomes).toMatchObject([
    { reason: { name: 'AbortError' } },
    { reason: { message: 'A worker thread failed: out of luck. What was saved before is unharmed, so try again.' } },
    { status: 'fulfilled' },
  ]);
});

test('closing cancels a task under way, which is no fault', async () => {
  const run = start();
  await expect(run('hang', 'a', { onProgress: run.dispose })).rejects.toMatchObject({ name: 'AbortError' });
});
