// What is counted of every session, whatever its scenario.
import { createDistribution, type Distribution } from '../../analysis/distribution';
import { createNumberRows, type NumberRows } from '../../analysis/number-rows';
import type { LogEvent, SessionEvent, SettingEvent } from '../events';
import type { SessionHeader } from '../header';
import type { Config, SettingGroups } from '../settings';
import { ticksToSeconds } from '../time';
import { addFrames, createFrameTally, type FrameTally } from './frames';

/** How far a log goes. Without an `end` event, that is as far as its last chunk. */
export interface Progress {
  /** A log without an `end` event is `interrupted`, unless its reader knows that it is still `recording`. */
  status: 'complete' | 'interrupted' | 'recording';
  endReason: string | null;
  /** What went wrong, if `endReason` is `error`. */
  endMessage: string | null;
  /** Null if the log was cut within its first second. */
  digest: string | null;
  distance: number;
  seconds: number;
}

/** The preset that a session's settings are compared with. */
export interface Baseline {
  preset: string;
  /** The scenario that the preset alone would run. */
  presetScenario: string;
  /** The preset's values for the session's scenario. */
  config: Config;
  settings: SettingGroups;
}

export interface SessionTally {
  readonly baseline: Baseline;
  readonly header: SessionHeader;
  readonly progress: Progress;
  readonly changes: SettingEvent[];
  /** Microseconds, for each tick from 1 on. */
  readonly ticks: NumberRows<'micros'>;
  readonly tickCost: Distribution;
  /** Null for a headless session. */
  readonly frames: FrameTally | null;
  apply(event: LogEvent): void;
}

export function createSessionTally(header: SessionHeader, baseline: Baseline): SessionTally {
  const progress: Progress = {
    status: 'interrupted',
    endReason: null,
    endMessage: null,
    digest: null,
    distance: 0,
    seconds: 0,
  };
  const changes: SettingEvent[] = [];
  const ticks = createNumberRows(['micros']);
  const tickCost = createDistribution(10);
  const frames = header.display && createFrameTally(header.display.refreshHz);

  function apply(event: SessionEvent): void {
    if (event.type === 'chunk' || event.type === 'end') {
      progress.digest = event.digest;
      progress.distance = event.distance;
      progress.seconds = ticksToSeconds(event.tick);
    }
    if (event.type === 'chunk') {
      const { tickMicros } = event.timing;
      // Tick 0 has a row, but no step was taken in it.
      for (let i = event.firstTick === 0 ? 1 : 0; i < tickMicros.length; i++) ticks.push(tickCost.add(tickMicros[i]));
    } else if (event.type === 'end') {
      progress.status = 'complete';
      progress.endReason = event.reason;
      progress.endMessage = event.message ?? null;
    } else if (event.type === 'setting') changes.push(event);
    else if (event.type === 'frames' && frames) addFrames(frames, event);
  }

  return {
    header,
    baseline,
    progress,
    changes,
    ticks,
    tickCost,
    frames,
    apply: (event) => apply(event as SessionEvent),
  };
}
