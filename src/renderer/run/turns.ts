// When a live session's dashboards may be updated. The more a turn cost, the longer the wait: a slow machine does less.

/** What turns may cost on average: a share of the time, and milliseconds for each frame, however few the frames are. */
const SHARE_OF_TIME = 0.07;
const MS_PER_FRAME = 1.2;

const MIN_WAIT_MS = 70;
/** Whatever it costs, neither waits longer than this. */
const MAX_WAIT_MS = { readout: 400, full: 1000 };

/** A full turn updates the readout and one thing more. */
export type Turn = keyof typeof MAX_WAIT_MS;

/** Call the result once a frame. It calls `take` if a turn is due, which returns the milliseconds that it took. */
export function createTurns(): (nowMs: number, take: (turn: Turn) => number) => void {
  const lastMs = { readout: -Infinity, full: -Infinity };
  let earliestMs = 0;
  let owedMs = 0;

  return (nowMs, take) => {
    owedMs -= MS_PER_FRAME;
    const isOverdue = (turn: Turn): boolean => nowMs - lastMs[turn] >= MAX_WAIT_MS[turn];
    const isFull = (owedMs <= 0 && nowMs >= earliestMs) || isOverdue('full');
    if (!isFull && !isOverdue('readout')) return;
    const costMs = take(isFull ? 'full' : 'readout');
    lastMs.readout = nowMs;
    if (isFull) {
      lastMs.full = nowMs;
      earliestMs = nowMs + Math.max(MIN_WAIT_MS, costMs / SHARE_OF_TIME);
      owedMs = 0;
    }
    owedMs += costMs;
  };
}
