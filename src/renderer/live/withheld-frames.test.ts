import { expect, onTestFinished, test, vi } from 'vitest';
import { watchForWithheldFrames } from './withheld-frames';

test.each([
  { what: 'steady frames', gaps: Array(100).fill(16), gpuBusyMs: 0, expected: 0 },
  { what: 'short hitches', gaps: [400, 400, 400], gpuBusyMs: 0, expected: 0 },
  { what: 'frames that the GPU takes 3 s to draw', gaps: [3100, 3100], gpuBusyMs: 3000, expected: 0 },
  { what: 'a window covered twice', gaps: [16, 5000, 16, 700, 16], gpuBusyMs: 10, expected: 2 },
])('$what: $expected gaps are left out', ({ gaps, gpuBusyMs, expected }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let drawnAt = 0;
  const onWithheld = vi.fn();
  const watch = watchForWithheldFrames(() => Date.now() < drawnAt, onWithheld);
  for (const gap of gaps) {
    watch.onFrame();
    drawnAt = Date.now() + gpuBusyMs;
    vi.advanceTimersByTime(gap);
  }
  watch.stop();
  vi.advanceTimersByTime(5000);
  expect(onWithheld).toHaveBeenCalledTimes(expected);
});
