import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { checkReportTarget } from './report-file';

test.skipIf(process.platform === 'win32')('a report never takes the place of a pipe or a device', async () => {
  const pipe = path.join(scratchFolder(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  await expect(checkReportTarget(pipe)).rejects.toThrow('is not a PDF, so it was left as it is');
});
