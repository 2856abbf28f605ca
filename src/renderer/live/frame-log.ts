// One row for every frame. A row runs from one frame's start to the next's, so its interval follows from its work.
import { roundToMilli } from '../../core/math/portable';
import type { FrameState, FramesEvent, Unstamped } from '../../core/session/events';
import { WORK_PARTS } from '../../core/session/results/frames';

const WARM_UP_MS = 2000;

type Rows = Unstamped<FramesEvent>;

/** The frame in progress. Work is in milliseconds. */
export interface Frame extends Record<(typeof WORK_PARTS)[number], number> {
  atTick: number;
  gpu: number | null;
  held: boolean;
  dashboardsShown: boolean;
  /** Why the frame is not measured, if that was so at any moment of it. */
  excluded: Exclude<FrameState, 'measured' | 'warm-up'> | null;
}

export interface FrameLog {
  readonly frame: Frame;
  /** Closes the frame in progress and opens the next. Returns the time since the last call. */
  next(nowMs: number): number;
  /** The rows closed since the last call; null if there are none. */
  take(): Rows | null;
}

function emptyFrame(): Frame {
  const work = { physics: 0, scans: 0, scenery: 0, drawing: 0, dashboards: 0 };
  return { ...work, atTick: 0, gpu: null, held: false, dashboardsShown: false, excluded: null };
}

function emptyRows(): Rows {
  const work = { physics: [], scans: [], scenery: [], drawing: [], dashboards: [] };
  return { type: 'frames', atTick: [], interval: [], ...work, gpu: [], state: [], held: [], dashboardsShown: [] };
}

export function createFrameLog(): FrameLog {
  let rows = emptyRows();
  let frame = emptyFrame();
  let startMs: number | null = null;
  let playedMs = 0;

  function close(intervalMs: number): void {
    rows.atTick.push(frame.atTick);
    rows.interval.push(roundToMilli(intervalMs));
    for (const part of WORK_PARTS) rows[part].push(roundToMilli(Math.max(0, frame[part])));
    rows.gpu.push(frame.gpu === null ? null : roundToMilli(frame.gpu));
    rows.state.push(frame.excluded ?? (playedMs < WARM_UP_MS ? 'warm-up' : 'measured'));
    rows.held.push(frame.held);
    rows.dashboardsShown.push(frame.dashboardsShown);
    if (!frame.excluded) playedMs += intervalMs;
  }

  return {
    get frame() {
      return frame;
    },
    next(nowMs) {
      const intervalMs = nowMs - (startMs ?? nowMs);
      if (startMs !== null) close(intervalMs);
      startMs = nowMs;
      frame = emptyFrame();
      return intervalMs;
    },
    take() {
      const taken = rows;
      rows = emptyRows();
      return taken.state.length > 0 ? taken : null;
    },
  };
}
