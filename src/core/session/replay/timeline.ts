// What a replay's timeline marks: a scenario's own events, and the slow frames or ticks that any session may have.
import type { Tone } from '../../analysis/chart-basics';
import type { ChunkEvent, FramesEvent, LogEvent } from '../events';
import type { SessionHeader } from '../header';
import { BUDGETS, lateSlack, WORK_PARTS } from '../results/frames';
import { TICK_SECONDS } from '../time';

export interface TimelineLane {
  name: string;
  label: string;
  tone: Tone;
  definition: string;
}

export interface Timeline {
  /** The pose column that tells how far along the track the session is, in metres. */
  positionColumn: string;
  lanes: readonly TimelineLane[];
  /** The name of the lane on which an event is marked, if any. */
  laneOf(event: LogEvent): string | null;
  /** For marks that no single event shows. What it returns is given every event, in order. */
  watch?(header: SessionHeader, mark: (lane: string, tick: number) => void): (event: LogEvent) => void;
}

export const SLOW_LANE = 'slow';

export function slowLane({ display }: SessionHeader): TimelineLane {
  const text = display
    ? {
        label: 'Slow frames',
        definition: `Measured frames whose work passed ${BUDGETS.over60} ms, or whose interval was late for that budget.`,
      }
    : { label: 'Slow ticks', definition: 'Ticks that cost more than the 20 ms which they simulate.' };
  return { name: SLOW_LANE, tone: 'secondary', ...text };
}

export type OnSlow = (tick: number, ms: number) => void;

/** A frame's time is its interval or its work, whichever is the longer. */
export function findSlowFrames(frames: FramesEvent, refreshHz: number, onSlow: OnSlow): void {
  const late = BUDGETS.over60 + lateSlack(refreshHz);
  const parts = WORK_PARTS.map((part) => frames[part]);
  for (let i = 0; i < frames.state.length; i++) {
    if (frames.state[i] !== 'measured') continue;
    let work = 0;
    for (const part of parts) work += part[i];
    const interval = frames.interval[i];
    const ms = Math.max(interval, work);
    if ((interval > late || work > BUDGETS.over60) && !Number.isNaN(ms)) onSlow(frames.atTick[i], ms);
  }
}

export function findSlowTicks({ firstTick, timing: { tickMicros } }: ChunkEvent, onSlow: OnSlow): void {
  for (let i = 0; i < tickMicros.length; i++) {
    if (tickMicros[i] > TICK_SECONDS * 1e6) onSlow(firstTick + i, tickMicros[i] / 1000);
  }
}
