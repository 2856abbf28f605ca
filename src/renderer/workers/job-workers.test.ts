import { afterEach, expect, test, vi } from 'vitest';
import { MINIMAL_REMOVAL_JOB } from '../../core/runner/simulation/jobs';
import { createJobWorkers } from './job-workers';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['crashes', (worker) => worker.onerror({ message: 'out of memory', preventDefault() {} })],
  ['reports an error', (worker) => worker.onmessage({ data: { error: 'out of memory' } })],
])('a worker that %s is named in plain words', async (_, fail) => {
  const started = [];
  vi.stubGlobal(
    'Worker',
    class {
      postMessage = () => started.push(this);
      terminate() {}
    },
  );
  const { offload, failure, dispose } = createJobWorkers();
  void offload(MINIMAL_REMOVAL_JOB, {});
  fail(started[0]);
  await expect(failure).rejects.toThrow('The minimal removal worker failed: out of memory');
  dispose();
});
