import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/scratch';

// The library takes `fs.rename` as it loads, so the spy comes first.
const systemRename = vi.spyOn(fs, 'rename');
vi.resetModules();
const { rename, saveFile } = await import('./files');
afterAll(() => {
  systemRename.mockRestore();
  vi.resetModules();
});

/** What Windows answers while antivirus software is reading the file. */
function refuseOnce(code) {
  systemRename.mockImplementationOnce((_from, _to, done) => done(Object.assign(new Error(code), { code })));
}

test.each(['EPERM', 'EACCES', 'EBUSY'])('a rename that fails with %s for a moment is tried again', async (code) => {
  const [attempt, run] = ['attempt', 'run'].map((name) => path.join(scratchFolder(), name));
  const file = path.join(run, 'report.pdf');
  fs.mkdirSync(attempt);
  fs.writeFileSync(path.join(attempt, 'report.pdf'), 'old');
  systemRename.mockClear();
  refuseOnce(code);
  await rename(attempt, run);
  refuseOnce(code);
  await saveFile(file, 'new');
  expect([systemRename.mock.calls.length, fs.readdirSync(run), fs.readFileSync(file, 'utf8')]).toEqual([
    4,
    ['report.pdf'],
    'new',
  ]);
});

test('any other failure is reported, and leaves no temporary file', async () => {
  const folder = scratchFolder();
  refuseOnce('ENOSPC');
  await expect(saveFile(path.join(folder, 'a.csv'), 'a')).rejects.toThrow('the disk is full');
  expect(fs.readdirSync(folder)).toEqual([]);
});
