// Throttles a live session's dashboard updates. A slower update is followed by a longer wait.

/** The average budget for updates: a share of the elapsed time, and milliseconds per frame. */
const SHARE_OF_TIME = 0.025;
const MS_PER_FRAME = 0.4;

const MIN_WAIT_MS = 70;
/** Each kind of update happens at least this often, whatever it costs. */
const MAX_WAIT_MS = { readout: 400, full: 1000 };

/** A full update refreshes the readout, and either the figures or one chart. */
export type UpdateKind = keyof typeof MAX_WAIT_MS;

/** Call the result once a frame. It calls `update` when one is due, and `update` returns the milliseconds it took. */
export function createUpdateThrottle(): (nowMs: number, update: (kind: UpdateKind) => number) => void {
  const lastMs = { readout: -Infinity, full: -Infinity };
  let earliestMs = 0;
  let owedMs = 0;

  return (nowMs, update) => {
    owedMs -= MS_PER_FRAME;
    const isOverdue = (kind: UpdateKind): boolean => nowMs - lastMs[kind] >= MAX_WAIT_MS[kind];
    const isFull = (owedMs <= 0 && nowMs >= earliestMs) || isOverdue('full');
    if (!isFull && !isOverdue('readout')) return;
    const costMs = update(isFull ? 'full' : 'readout');
    lastMs.readout = nowMs;
    if (isFull) {
      lastMs.full = nowMs;
      earliestMs = nowMs + Math.max(MIN_WAIT_MS, costMs / SHARE_OF_TIME);
      owedMs = 0;
    }
    owedMs += costMs;
  };
}
