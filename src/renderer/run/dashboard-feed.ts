// Brings a live session's figures to the screen in small, evenly spread pieces, all within the frame that pays for them.
import { flushSync } from 'react-dom';
import { clamp } from '../../core/math/portable';
import { ticksToSeconds } from '../../core/session/time';
import { drawNextChart } from '../components/chart-queue';
import type { LiveSession } from '../live/live-session';
import { isGameOnly } from '../participants/participant';
import { type Readout, useRun } from '../stores/run';

/** A turn updates the readout and one thing more. The more it cost, the longer it lasts: a slow machine does less. */
const SHORTEST_TURN_MS = 70;
const LONGEST_TURN_MS = 400;
const SHARE_OF_TIME = 0.07;
const TURNS = ['figures', 'chart', 'chart'] as const;

export function readoutOf({ session }: LiveSession, isHeld = false): Readout {
  const { distance, pose } = session.simulation;
  return { distance, seconds: ticksToSeconds(session.tick), pose, isHeld };
}

export function showsDashboards(): boolean {
  return !useRun.getState().hidesDashboards && !isGameOnly();
}

/** Returns the live session's `onFrame`. */
export function createDashboardFeed(): (nowMs: number, isHeld: boolean) => void {
  let turn = 0;
  let turnEndsMs = 0;
  let wasAlwaysHeld = true;

  return (nowMs, isHeld) => {
    const { live, phase } = useRun.getState();
    if (!live || phase !== 'running') return;
    wasAlwaysHeld &&= isHeld;
    if (nowMs < turnEndsMs) return;
    const startMs = performance.now();
    const work = showsDashboards() ? TURNS[turn++ % TURNS.length] : null;
    if (work === 'chart') drawNextChart();
    const readout = readoutOf(live, wasAlwaysHeld);
    flushSync(() => useRun.setState({ readout, ...(work === 'figures' && { dashboard: live.results.dashboard() }) }));
    // Forces the style and layout that would follow the frame, so that they are measured too.
    document.body.getBoundingClientRect();
    wasAlwaysHeld = true;
    turnEndsMs = nowMs + clamp((performance.now() - startMs) / SHARE_OF_TIME, SHORTEST_TURN_MS, LONGEST_TURN_MS);
  };
}
