import { createHash, randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { copyModelFiles, keepModelFile } from './model-files';

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function openModel(): Promise<{ sha256: string; memory: WeakRef<ArrayBufferLike> }> {
  const bytes = randomBytes(1 << 20);
  await keepModelFile(bytes);
  return { sha256: hashOf(bytes), memory: new WeakRef(bytes.buffer) };
}

test('an opened model leaves memory, and a session still gets its copy', async () => {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'outrider-test-'));
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await rm(folder, { recursive: true });
  });
  const { sha256, memory } = await openModel();

  // A weak reference holds its target until the current task ends.
  await setImmediate();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(memory.deref()).toBeUndefined();

  await copyModelFiles({ catalogue: { files: [{ path: 'props/crate.glb', sha256 }] } }, folder);
  expect(hashOf(await readFile(path.join(folder, 'models/props/crate.glb')))).toBe(sha256);
});
