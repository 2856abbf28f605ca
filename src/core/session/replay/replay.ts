// Any moment of a logged session, from a few windows of its log. It never runs the simulation.

import { lowerBound } from '../../math/lower-bound';
import { clamp } from '../../math/portable';
import type { SessionHeader } from '../header';
import type { Playback, Pose, Scenario } from '../scenario';
import type { LogIndex, LogSpan } from './log-index';
import { createWindowPlayer, type LogWindow, poseAt } from './log-window';

/** Enough for the current window, its neighbours, a loop's start and two recent ones: three minutes of play. */
export const WINDOWS_KEPT = 6;

/** Everything needed to draw one instant, in the form that a live session has. */
export interface Moment {
  header: SessionHeader;
  /** Valid until the next moment is requested. */
  playback: Playback;
  /** The tick of `playback` and `pose`. */
  tick: number;
  pose: Pose;
  previous: Pose;
  /** The moment lies this share of the way from `previous` to `pose`. */
  alpha: number;
}

export interface Replay {
  readonly lastTick: number;
  /** `time` is in ticks, and need not be whole. Null while its window is not in memory. */
  peek(time: number): Moment | null;
  seek(time: number): Promise<Moment>;
  /** Brings the window of `time` into memory. */
  load(time: number): Promise<unknown>;
  /** The first tick at which the position was `metres` or more; the last tick if it never was. */
  tickAt(metres: number): Promise<number>;
}

interface Loaded {
  window: LogWindow;
  playbackAt(tick: number): Playback;
}

/** The index must have a span. */
export function createReplay(
  scenario: Scenario,
  header: SessionHeader,
  { spans, reach }: LogIndex,
  readWindow: (span: LogSpan) => Promise<LogWindow>,
): Replay {
  const { lastTick } = spans[spans.length - 1];
  /** Least recently used first. */
  const kept = new Map<LogSpan, { loading: Promise<Loaded>; loaded: Loaded | null }>();
  const clamped = (time: number): number => clamp(time, 0, lastTick);
  // A keyframe's tick goes to the span before it, which also has the pose to blend from.
  const spanAt = (time: number): LogSpan => spans[lowerBound(spans, (span) => span.lastTick >= clamped(time))];

  async function read(span: LogSpan): Promise<Loaded> {
    try {
      const window = await readWindow(span);
      const loaded = { window, playbackAt: createWindowPlayer(scenario, header, window) };
      const entry = kept.get(span);
      if (entry) entry.loaded = loaded;
      return loaded;
    } catch (error) {
      kept.delete(span);
      throw error;
    }
  }

  function load(time: number): Promise<Loaded> {
    const span = spanAt(time);
    const entry = kept.get(span) ?? { loading: read(span), loaded: null };
    kept.delete(span);
    kept.set(span, entry);
    for (const old of [...kept.keys()].slice(0, -WINDOWS_KEPT)) kept.delete(old);
    return entry.loading;
  }

  function momentIn({ window, playbackAt }: Loaded, time: number): Moment {
    const tick = Math.ceil(time);
    const previous = poseAt(window, Math.max(tick - 1, 0));
    return { header, playback: playbackAt(tick), tick, pose: poseAt(window, tick), previous, alpha: 1 - (tick - time) };
  }

  return {
    lastTick,
    load,
    peek(time) {
      const loaded = kept.get(spanAt(time))?.loaded;
      return loaded ? momentIn(loaded, clamped(time)) : null;
    },
    seek: async (time) => momentIn(await load(time), clamped(time)),
    async tickAt(metres) {
      const chunk = lowerBound(reach.metres, (reached) => reached >= metres);
      if (chunk === reach.ticks.length) return lastTick;
      const { window } = await load(reach.ticks[chunk]);
      const positions = window.poses[scenario.timeline.positionColumn];
      return window.firstTick + positions.findIndex((position) => position >= metres);
    },
  };
}
