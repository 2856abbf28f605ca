import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { killOnStop, trackLeftovers } from './leftovers';
import { withFileLock } from './storage/file-lock';
import { makeScratchFolder, saveFile, writeAtomically } from './storage/files';
import { scratchFolder } from './testing/scratch';

test('a stop clears a half-written file, a lock, a scratch folder and a process, and keeps what is whole', async () => {
  const clear = trackLeftovers();
  const folder = scratchFolder();
  const scratch = await makeScratchFolder();
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)']);
  killOnStop(child);
  const exited = once(child, 'exit');
  await saveFile(path.join(folder, 'whole.csv'), 'a');
  const seen = [];
  const file = path.join(folder, 'half.csv');
  const writing = withFileLock(file, () =>
    writeAtomically(file, async (temporary) => {
      writeFileSync(temporary, 'a');
      seen.push(readdirSync(folder).length);
      clear();
      seen.push(readdirSync(folder), existsSync(scratch));
    }),
  );
  await expect(writing).rejects.toThrow('no such file');
  expect(seen).toEqual([3, ['whole.csv'], false]);
  expect((await exited)[0]).not.toBe(0);
});
