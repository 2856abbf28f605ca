import type { ChunkEvent, KeyframeEvent, LogEvent } from '../events';
import type { SessionHeader } from '../header';
import type { Playback, Pose, Scenario } from '../scenario';

/** The events and poses of one span of a log, as plain JSON. */
export interface LogWindow {
  firstTick: number;
  /** The playback's state at `firstTick`; null at the start of the log. */
  keyframe: KeyframeEvent | null;
  events: LogEvent[];
  /** Each column starts at `firstTick`. */
  poses: Record<string, number[]>;
}

export function emptyWindow(firstTick: number): LogWindow {
  return { firstTick, keyframe: null, events: [], poses: {} };
}

/** Takes the events of the window's span, in log order. */
export function addToWindow(window: LogWindow, event: LogEvent): void {
  if (event.type === 'chunk') {
    const { firstTick, poses } = event as ChunkEvent;
    for (const [name, column] of Object.entries(poses)) {
      window.poses[name] ??= [];
      window.poses[name].push(...column.slice(Math.max(0, window.firstTick - firstTick)));
    }
  } else if (event.type === 'keyframe' && event.tick === window.firstTick) {
    window.keyframe = event as KeyframeEvent;
    window.events = [];
  } else if (event.type !== 'frames' && event.type !== 'keyframe') window.events.push(event);
}

export function poseAt({ firstTick, poses }: LogWindow, tick: number): Pose {
  return Object.fromEntries(Object.entries(poses).map(([name, column]) => [name, column[tick - firstTick]]));
}

/** Gives the playback at any tick of a window. Going forward costs only the events between. */
export function createWindowPlayer(
  scenario: Scenario,
  header: SessionHeader,
  window: LogWindow,
): (tick: number) => Playback {
  const { keyframe, events } = window;
  let playback: Playback | null = null;
  let applied = 0;
  return (tick) => {
    if (!playback || (applied > 0 && events[applied - 1].tick > tick)) {
      playback = scenario.createPlayback(header);
      if (keyframe) playback.restore(keyframe.state);
      applied = 0;
    }
    while (applied < events.length && events[applied].tick <= tick) playback.apply(events[applied++]);
    return playback;
  };
}
