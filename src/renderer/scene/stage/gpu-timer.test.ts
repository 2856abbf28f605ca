import { expect, test } from 'vitest';
import { createGpuTimer } from './gpu-timer';

/** The extension's protocol, with the GPU's part played by the test. */
function fakeContext() {
  const gpu = { queries: [], begun: [], disjoint: false };
  const gl = {
    QUERY_RESULT_AVAILABLE: 'available',
    QUERY_RESULT: 'nanoseconds',
    getExtension: () => ({}),
    createQuery: () => gpu.queries[gpu.queries.push({}) - 1],
    beginQuery: (_, query) => gpu.begun.push(Object.assign(query, { available: false })),
    endQuery() {},
    getParameter: () => gpu.disjoint,
    getQueryParameter: (query, name) => query[name],
  };
  const finish = (frame, nanoseconds) => Object.assign(gpu.begun[frame], { available: true, nanoseconds });
  return { gpu, finish, timer: createGpuTimer(gl) };
}

test('without the extension there is no timer', () => {
  expect(createGpuTimer({ getExtension: () => null })).toBeNull();
});

test('each time is given once, in milliseconds, when it is ready', () => {
  const { timer, finish } = fakeContext();
  timer.measure(() => {});
  timer.measure(() => {});
  expect(timer.take()).toBeNull();
  finish(0, 2_500_000);
  finish(1, 4_000_000);
  expect([timer.take(), timer.take(), timer.take()]).toEqual([2.5, 4, null]);
});

test('times in flight when the GPU was disturbed are dropped', () => {
  const { timer, finish, gpu } = fakeContext();
  timer.measure(() => {});
  finish(0, 1e9);
  gpu.disjoint = true;
  expect(timer.take()).toBeNull();
  gpu.disjoint = false;
  expect(timer.take()).toBeNull();
});

test('every frame is drawn, and queries do not pile up, when no time is taken', () => {
  const { timer, gpu } = fakeContext();
  let drawn = 0;
  for (let frame = 0; frame < 100; frame++) timer.measure(() => drawn++);
  expect(drawn).toBe(100);
  expect(gpu.queries.length).toBeLessThan(10);
});
