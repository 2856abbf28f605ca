// The scenario-neutral loop: inputs in, one fixed tick at a time, events out.

import { InputError, messageOf } from '../input-error';
import { roundToMilli } from '../math/portable';
import { checkSetting, withSetting } from './config';
import { createLogDigests } from './digest';
import type { ChunkEvent, LogEvent, SettingEvent } from './events';
import type { SessionHeader } from './header';
import { eventKindsOf } from './log';
import type { Playback, Scenario, Services, Simulation } from './scenario';
import { settingsWith } from './scenario';
import type { Config } from './settings';
import { KEYFRAME_TICKS, microsSince, secondsToTicks, TICKS_PER_SECOND } from './time';

/** A `setting` change, or one of the scenario's own input events, without its tick. */
export type Input = { type: string } & Record<string, unknown>;

export interface Session {
  readonly header: SessionHeader;
  /** The settings in force. */
  readonly config: Config;
  readonly tick: number;
  /** Null until the session has ended. */
  readonly endReason: string | null;
  readonly simulation: Simulation;
  readonly playback: Playback;
  /** Takes effect, and is logged, on the next tick. Throws an InputError for a setting that cannot be changed so. */
  input(input: Input): void;
  /** Runs one tick. Call it only while `simulation.waiting()` is null. */
  step(): void;
  /** Logs the end, unless the session has ended already. */
  stop(reason: 'stopped' | 'error', message?: string): void;
  dispose(): void;
}

/** `onEvent` receives every event in log order, those of tick 0 before this resolves. */
export async function startSession(
  scenario: Scenario,
  header: SessionHeader,
  services: Services,
  onEvent: (event: LogEvent) => void,
): Promise<Session> {
  const kinds = eventKindsOf(scenario);
  const playback = scenario.createPlayback(header);
  const digests = createLogDigests(scenario.digestOf, services.createSha256);
  const context = { ...services, header, config: header.config, tick: 0, emit };
  let queuedInputs: Input[] = [];
  let endReason: string | null = null;
  let rows = emptyRows();

  function emptyRows(): Pick<ChunkEvent, 'poses' | 'timing'> {
    return { poses: Object.fromEntries(scenario.poseColumns.map((name) => [name, []])), timing: { tickMicros: [] } };
  }

  function emit({ type, ...fields }: Input): LogEvent {
    const event: LogEvent = { type, tick: context.tick, ...fields };
    digests.add(event, kinds.get(type)?.role);
    if (type === 'chunk' || type === 'end') Object.assign(event, digests.current());
    playback.apply(event);
    onEvent(event);
    return event;
  }

  function addRow(tickMicros: number): void {
    const { pose } = simulation;
    for (const name of scenario.poseColumns) rows.poses[name].push(roundToMilli(pose[name]));
    rows.timing.tickMicros.push(tickMicros);
  }

  function flushRows(): void {
    const count = rows.timing.tickMicros.length;
    if (count === 0) return;
    emit({ type: 'chunk', firstTick: context.tick - count + 1, distance: roundToMilli(simulation.distance), ...rows });
    rows = emptyRows();
  }

  function end(reason: string, message?: string): void {
    if (endReason) return;
    endReason = reason;
    flushRows();
    emit({ type: 'end', reason, message, distance: roundToMilli(simulation.distance) });
  }

  function limitReached(): string | null {
    const { distance, duration } = header.limits;
    if (distance !== null && simulation.distance >= distance) return 'distance';
    return duration !== null && context.tick >= secondsToTicks(duration) ? 'duration' : null;
  }

  function step(): void {
    const startMs = services.clock.now();
    context.tick++;
    const inputs = queuedInputs.map(emit);
    queuedInputs = [];
    for (const { key, value } of inputs.filter((input): input is SettingEvent => input.type === 'setting')) {
      context.config = withSetting(context.config, key, value);
    }
    try {
      simulation.step(inputs);
    } finally {
      // Even a tick that failed has a row, so that the log can still be ended and read.
      addRow(microsSince(services.clock, startMs));
    }
    if (context.tick % TICKS_PER_SECOND === 0) flushRows();
    if (context.tick % KEYFRAME_TICKS === 0) emit({ type: 'keyframe', state: playback.snapshot() });
    const reason = simulation.endReason ?? limitReached();
    if (reason) end(reason);
  }

  const simulation = await scenario.start(context).catch((error: unknown) => {
    // Logs why the session could not start.
    emit({
      type: 'end',
      reason: 'error',
      message: messageOf(error),
      distance: 0,
    });
    throw error;
  });
  addRow(0);

  return {
    header,
    simulation,
    playback,
    get config() {
      return context.config;
    },
    get tick() {
      return context.tick;
    },
    get endReason() {
      return endReason;
    },
    input(input) {
      if (
        input.type === 'setting' &&
        !checkSetting(settingsWith(scenario, header.content), String(input.key), input.value).live
      ) {
        throw new InputError(`Setting ${input.key} cannot change while a session runs.`);
      }
      queuedInputs.push(input);
    },
    step,
    stop: end,
    dispose: () => simulation.dispose(),
  };
}

/** Steps until `tick` or the session's end, waiting for workers as needed. */
export async function advanceTo(session: Session, tick: number): Promise<void> {
  while (session.tick < tick && !session.endReason) {
    const waiting = session.simulation.waiting();
    if (waiting) await waiting;
    else session.step();
  }
}
