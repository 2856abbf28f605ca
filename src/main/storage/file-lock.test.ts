import { statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { withFileLock } from './file-lock';

test('a lock that is held for long keeps changing, so that nobody takes it for abandoned', async () => {
  const folder = scratchFolder();
  const changedAt = () => statSync(path.join(folder, '.labels.lock')).mtimeMs;
  await withFileLock(path.join(folder, 'labels'), () =>
    expect.poll(changedAt, { timeout: 10_000 }).toBeGreaterThan(changedAt()),
  );
});
