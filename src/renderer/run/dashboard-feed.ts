// Brings a live session's figures to the screen in small, evenly spread pieces, all within the frame that pays for them.
import { flushSync } from 'react-dom';
import { ticksToSeconds } from '../../core/session/time';
import { drawNextChart } from '../components/chart-queue';
import type { LiveSession } from '../live/live-session';
import { type Readout, useRun } from '../stores/run';

/** One piece of work is done in each turn. A turn also lasts some frames, so that a slow machine does less. */
const TURN_MS = 80;
const LEAST_FRAMES_PER_TURN = 2;
const TURNS = ['figures', 'chart', 'readout', 'chart'] as const;

export function readoutOf({ session }: LiveSession, isHeld = false): Readout {
  const { distance, pose } = session.simulation;
  return { distance, seconds: ticksToSeconds(session.tick), pose, isHeld };
}

/** Returns the live session's `onFrame`. */
export function createDashboardFeed(): (nowMs: number, isHeld: boolean) => void {
  let turn = 0;
  let turnEndsMs = 0;
  let frames = 0;
  let heldFrames = 0;

  return (nowMs, isHeld) => {
    const { live, phase } = useRun.getState();
    if (!live || phase !== 'running') return;
    heldFrames = isHeld ? heldFrames + 1 : 0;
    if (++frames < LEAST_FRAMES_PER_TURN || nowMs < turnEndsMs) return;
    const work = TURNS[turn++ % TURNS.length];
    if (work === 'chart') drawNextChart();
    else {
      const readout = readoutOf(live, heldFrames >= frames);
      flushSync(() => useRun.setState({ readout, ...(work === 'figures' && { dashboard: live.results.dashboard() }) }));
    }
    // Forces the style and layout that would follow the frame, so that they are measured too.
    document.body.getBoundingClientRect();
    frames = 0;
    turnEndsMs = nowMs + TURN_MS;
  };
}
