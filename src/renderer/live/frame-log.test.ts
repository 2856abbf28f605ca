import { expect, test } from 'vitest';
import { SESSION_EVENTS } from '../../core/session/events';
import { createFrameLog } from './frame-log';

test("a frame's work shares a row with the interval that follows it", () => {
  const log = createFrameLog();
  log.next(1000);
  expect(log.take()).toBeNull();
  Object.assign(log.frame, { atTick: 3, physics: 1.23456, drawing: 30, gpu: 2, held: true });
  expect(log.next(1040)).toBe(40);
  log.next(1056);
  const rows = log.take();
  expect(rows).toMatchObject({
    atTick: [3, 0],
    interval: [40, 16],
    physics: [1.235, 0],
    drawing: [30, 0],
    gpu: [2, null],
    held: [true, false],
  });
  expect(SESSION_EVENTS.frames.schema.safeParse({ ...rows, tick: 3 }).success).toBe(true);
  expect(log.take()).toBeNull();
});

test('warm-up is two seconds of play, however long a pause within it lasts', () => {
  const log = createFrameLog();
  log.next(0);
  log.next(1500);
  log.frame.excluded = 'hidden';
  for (const nowMs of [9000, 9500, 9516]) log.next(nowMs);
  expect(log.take().state).toEqual(['warm-up', 'hidden', 'warm-up', 'measured']);
});
