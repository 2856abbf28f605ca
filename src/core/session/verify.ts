// Simulates a session again from its seed and inputs, and compares the result with its log as both stream by.
import { InputError, quote } from '../input-error';
import { canonicalJson } from './digest';
import type { ChunkEvent, EndEvent, LogEvent } from './events';
import type { SessionHeader } from './header';
import { eventKindsOf } from './log';
import type { Scenario, Services } from './scenario';
import { advanceTo, type Session, startSession } from './session';

export type Verification =
  /** An interrupted log is verified as far as its last whole second. */
  | { outcome: 'match'; ticks: number; digest: string | null; complete: boolean }
  | { outcome: 'mismatch'; tick: number; message: string }
  | { outcome: 'other-version'; logged: number; current: number };

type Mismatch = Extract<Verification, { outcome: 'mismatch' }>;

const UNREPEATABLE_KEYS = ['timing', 'message'];

/** The path to the first difference between two JSON values, and what each of the two `places` holds there. */
export function firstDifference(
  logged: unknown,
  simulated: unknown,
  places = ['the log', 'the simulation'],
  path = '',
): string {
  if (typeof logged === 'object' && typeof simulated === 'object' && logged && simulated) {
    const [a, b] = [logged as Record<string, unknown>, simulated as Record<string, unknown>];
    const key = Object.keys({ ...a, ...b }).find(
      (name) => !UNREPEATABLE_KEYS.includes(name) && canonicalJson(a[name]) !== canonicalJson(b[name]),
    );
    if (key !== undefined) return firstDifference(a[key], b[key], places, path ? `${path}.${key}` : key);
  }
  return `${path} is ${quote(logged)} in ${places[0]} and ${quote(simulated)} in ${places[1]}`;
}

function compareEvents(logged: readonly LogEvent[], simulated: readonly LogEvent[]): Mismatch | null {
  for (let i = 0; i < Math.max(logged.length, simulated.length); i++) {
    const [a, b] = [logged.at(i), simulated.at(i)];
    if (canonicalJson(a, UNREPEATABLE_KEYS) === canonicalJson(b, UNREPEATABLE_KEYS)) continue;
    const tick = Math.min(a?.tick ?? Infinity, b?.tick ?? Infinity);
    const message =
      a?.type === b?.type && a?.tick === b?.tick
        ? `in a ${a?.type} event, ${firstDifference(a, b)}`
        : `the log has ${describe(a, tick)} where the simulation has ${describe(b, tick)}`;
    return { outcome: 'mismatch', tick, message };
  }
  return null;
}

function describe(event: LogEvent | undefined, tick: number): string {
  return event?.tick === tick ? `a ${event.type} event` : 'no further event';
}

/** A chunk is logged at its last tick, but its rows may differ earlier. */
function comparePoses(logged: readonly LogEvent[], simulated: readonly LogEvent[]): Mismatch | null {
  const [a, b] = [logged, simulated].map((events) =>
    events.find((event): event is ChunkEvent => event.type === 'chunk'),
  );
  if (!a || !b) return null;
  for (let row = 0; row <= Math.min(a.tick, b.tick) - b.firstTick; row++) {
    const name = Object.keys(b.poses).find((column) => a.poses[column]?.[row] !== b.poses[column][row]);
    if (name) {
      const message = firstDifference({ [name]: a.poses[name]?.[row] }, { [name]: b.poses[name][row] });
      return { outcome: 'mismatch', tick: b.firstTick + row, message };
    }
  }
  return null;
}

/** Bad input stops the new simulation where it stopped the logged one, and the events are then compared as usual. */
function ignoreInputError(error: unknown): null {
  if (error instanceof InputError) return null;
  throw error;
}

/** An error is compared as a stop, since both come from outside the simulation. */
function asStopped(event: LogEvent): LogEvent {
  return event.type === 'end' && (event as EndEvent).reason === 'error'
    ? ({ ...event, reason: 'stopped' } as EndEvent)
    : event;
}

/** A log of an earlier simulation version is tried too, because most sessions are unaffected by the changes since. */
export async function verifySession(
  scenario: Scenario,
  header: SessionHeader,
  events: AsyncIterable<LogEvent> | Iterable<LogEvent>,
  services: Services,
): Promise<Verification> {
  const [logged, current] = [header.simulationVersion, scenario.simulationVersion];
  const isKnown = logged >= 1 && logged <= current;
  const result = isKnown ? await simulateAgain(scenario, header, events, services) : null;
  return result && (logged === current || result.outcome === 'match')
    ? result
    : { outcome: 'other-version', logged, current };
}

async function simulateAgain(
  scenario: Scenario,
  header: SessionHeader,
  events: AsyncIterable<LogEvent> | Iterable<LogEvent>,
  services: Services,
): Promise<Verification> {
  const kinds = eventKindsOf(scenario);
  const simulated: LogEvent[] = [];
  let logged: LogEvent[] = [];
  let verified: Verification = { outcome: 'match', ticks: 0, digest: null, complete: false };
  const session = await startSession(scenario, header, services, (event) => simulated.push(event)).catch(
    ignoreInputError,
  );

  async function simulate(session: Session, last: ChunkEvent | EndEvent): Promise<Mismatch | null> {
    const isGiven = ({ type }: LogEvent): boolean => kinds.get(type)?.role === 'input' && !kinds.get(type)?.isRequested;
    for (const { tick, ...input } of logged.filter(isGiven)) {
      await advanceTo(session, tick - 1);
      try {
        session.input(input);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { outcome: 'mismatch', tick, message: `the log has an input that no session accepts. ${error.message}` };
      }
    }
    await advanceTo(session, last.tick);
    return null;
  }

  /** Checks what was logged up to and including `last`, a chunk or the end. */
  async function check(last: ChunkEvent | EndEvent): Promise<Mismatch | null> {
    const refused = session && (await simulate(session, last).catch(ignoreInputError));
    if (refused) return refused;
    // Only a stop writes a chunk in mid-second, or an end that the simulation did not reach by itself.
    if (!simulated.some((event) => event.type === last.type)) session?.stop('stopped');
    const cut = simulated.findIndex((event) => event.type === last.type) + 1;
    const expected = simulated.splice(0, cut || simulated.length).map(asStopped);
    const actual = logged.map(asStopped);
    const [inPoses, inEvents] = [comparePoses(actual, expected), compareEvents(actual, expected)];
    return inPoses && inEvents && inPoses.tick <= inEvents.tick ? inPoses : inEvents;
  }

  try {
    for await (const event of events) {
      if (kinds.get(event.type)?.role === 'measurement') continue;
      logged.push(event);
      if (event.type !== 'chunk' && event.type !== 'end') continue;
      const last = event as ChunkEvent | EndEvent;
      const mismatch = await check(last);
      if (mismatch) return mismatch;
      verified = { outcome: 'match', ticks: last.tick, digest: last.digest, complete: last.type === 'end' };
      logged = [];
    }
    return verified;
  } finally {
    session?.dispose();
  }
}
