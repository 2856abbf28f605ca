// Updates a live session's dashboards in small, evenly spread steps, each timed as part of its frame.
import { flushSync } from 'react-dom';
import { ticksToSeconds } from '../../core/session/time';
import { drawNextChart } from '../components/chart-queue';
import type { LiveSession } from '../live/live-session';
import { isGameOnly } from '../participants/participant';
import { type Readout, useRun } from '../stores/run';
import { createUpdateThrottle } from './update-throttle';

/** Full updates take these steps in rotation. */
const STEPS = ['figures', 'chart', 'chart'] as const;

export function readoutOf({ session }: LiveSession, isHeld = false): Readout {
  const { distance, pose } = session.simulation;
  return { distance, seconds: ticksToSeconds(session.tick), pose, isHeld };
}

export function showsDashboards(): boolean {
  return !useRun.getState().hidesDashboards && !isGameOnly();
}

/** Returns the live session's `onFrame`. */
export function createDashboardFeed(): (nowMs: number, isHeld: boolean) => void {
  const throttle = createUpdateThrottle();
  let fullUpdates = 0;
  let wasAlwaysHeld = true;

  return (nowMs, isHeld) => {
    const { live, phase } = useRun.getState();
    if (!live || phase !== 'running') return;
    wasAlwaysHeld &&= isHeld;
    throttle(nowMs, (kind) => {
      const startMs = performance.now();
      const work = kind === 'full' && showsDashboards() ? STEPS[fullUpdates++ % STEPS.length] : null;
      if (work === 'chart') drawNextChart();
      const readout = readoutOf(live, wasAlwaysHeld);
      flushSync(() => useRun.setState({ readout, ...(work === 'figures' && { dashboard: live.results.dashboard() }) }));
      // Forces the style and layout that would follow the frame, so that they are measured too.
      document.body.getBoundingClientRect();
      wasAlwaysHeld = true;
      return performance.now() - startMs;
    });
  };
}
