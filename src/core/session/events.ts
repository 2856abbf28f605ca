// Lines 2 onward of session.jsonl: the events that every scenario has.
//
// Two keys of any event hold measurements and stay out of the digest:
//   cost    counts of work done, such as rays. They depend on the method, yet repeat exactly, so `verify` checks them.
//   timing  clock readings, which never repeat.
import { z } from 'zod';

/**
 * `input` and `simulation` events make the digest, and `scenery` events make one of their own.
 * A `derived` one follows from them, and `verify` checks it. A `measurement` is neither hashed nor checked.
 */
export type EventRole = 'input' | 'simulation' | 'scenery' | 'derived' | 'measurement';

export interface LogEvent {
  type: string;
  /** The tick it happened in. Tick 0 is the state before the first step. */
  tick: number;
}

export interface EventKind<E extends LogEvent = LogEvent> {
  role: EventRole;
  schema: z.ZodType<E>;
  /** An input that the simulation asks for and logs itself, unlike one that is given to `Session.input`. */
  isRequested?: boolean;
}

export type EventKinds = Record<string, EventKind>;

/** The union of the events that a table of kinds declares. */
export type EventOf<Kinds extends EventKinds> = z.infer<Kinds[keyof Kinds]['schema']>;

/** An event before the session has stamped it with the tick. */
export type Unstamped<E extends LogEvent> = E extends unknown ? Omit<E, 'tick'> : never;

type EventSchema<Type extends string, Shape extends z.ZodRawShape> = z.ZodObject<
  { type: z.ZodLiteral<Type>; tick: z.ZodInt } & Shape
>;

export function eventSchema<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): EventSchema<Type, Shape> {
  return z.object({ type: z.literal(type), tick: z.int().nonnegative(), ...shape }) as EventSchema<Type, Shape>;
}

const column = z.array(z.number());

/** Only `measured` frames enter the statistics. */
export const FRAME_STATES = ['measured', 'warm-up', 'paused', 'hidden', 'context-lost'] as const;
export type FrameState = (typeof FRAME_STATES)[number];

/** The digests of the log so far. Only a session with scenery has the second. */
const digests = { digest: z.string(), sceneryDigest: z.string().optional() };

const settingEvent = eventSchema('setting', { key: z.string(), value: z.unknown() });

/** One second of play: ticks `firstTick` to `tick`, a row each. It follows those ticks' other events. */
const chunkEvent = eventSchema('chunk', {
  firstTick: z.int().nonnegative(),
  distance: z.number(),
  poses: z.record(z.string(), column),
  timing: z.object({ tickMicros: column }),
  ...digests,
});

/** Frames drawn since the last such event, a row each. Times are in milliseconds. */
const framesEvent = eventSchema('frames', {
  /** The latest tick when the frame was drawn. */
  atTick: column,
  interval: column,
  physics: column,
  scans: column,
  scenery: column,
  drawing: column,
  dashboards: column,
  /** Null where the GPU timer is unavailable. */
  gpu: z.array(z.number().nullable()),
  state: z.array(z.enum(FRAME_STATES)),
  /** The frame was drawn while a tick waited for a late worker. */
  held: z.array(z.boolean()),
  dashboardsShown: z.array(z.boolean()),
});

/** The whole playback state, so that a seek need not read the log from its start. */
const keyframeEvent = eventSchema('keyframe', { state: z.unknown() });

const endEvent = eventSchema('end', {
  /** `distance`, `duration`, `stopped`, `error`, or one of the scenario's own. */
  reason: z.string(),
  message: z.string().optional(),
  distance: z.number(),
  ...digests,
});

export const SESSION_EVENTS = {
  setting: { role: 'input', schema: settingEvent },
  chunk: { role: 'simulation', schema: chunkEvent },
  frames: { role: 'measurement', schema: framesEvent },
  keyframe: { role: 'derived', schema: keyframeEvent },
  end: { role: 'derived', schema: endEvent },
} satisfies EventKinds;

export type SettingEvent = z.infer<typeof settingEvent>;
export type ChunkEvent = z.infer<typeof chunkEvent>;
export type FramesEvent = z.infer<typeof framesEvent>;
export type KeyframeEvent = z.infer<typeof keyframeEvent>;
export type EndEvent = z.infer<typeof endEvent>;
export type SessionEvent = EventOf<typeof SESSION_EVENTS>;
