import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSbatchOptions, JOB_SCRIPT, splitIntoTasks } from './batch';

test('every run goes to one task, and no array is too large', () => {
  const size = (max) => fc.integer({ min: 1, max });
  const property = fc.property(size(500), size(20), size(50), (count, runsPerTask, maxTasks) => {
    const runs = Array.from({ length: count }, (_, i) => i);
    const tasks = splitIntoTasks(runs, runsPerTask, maxTasks);
    expect(tasks.flat()).toEqual(runs);
    expect(tasks.length).toBeLessThanOrEqual(maxTasks);
    expect(tasks).not.toContainEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test.skipIf(process.platform === 'win32')('a shell reads each argument of the job script as it is', () => {
  const words = ["it's", 'a "b"', '$HOME `echo x` $(echo y)', 'two\nlines; *', '~', '', 'é\\'];
  const output = execFileSync('/bin/sh', ['-c', JOB_SCRIPT, 'job.sh', 'printf', '%s\\0', ...words], {
    env: { PATH: process.env.PATH, SLURM_ARRAY_TASK_ID: '3' },
  });
  expect(String(output).split('\0')).toEqual([...words, '3', '--jobs', '1', '']);
});

test('options that would replace the array are refused, and their namesakes are not', () => {
  expect(() => checkSbatchOptions(['-p', 'short', '--array=1-3'])).toThrow(/"--array=1-3"/);
  expect(() => checkSbatchOptions(['other.sh'])).toThrow(/expected an option/);
  expect(() => checkSbatchOptions(['--account=lab', '-A', 'lab', '--wait-all-nodes=1'])).not.toThrow();
});
