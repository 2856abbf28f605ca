// Reading and writing the lines of session.jsonl. The host handles files and streams.
import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain, quote } from '../input-error';
import { layerConfig } from './config';
import { type ChunkEvent, type EventKind, type LogEvent, SESSION_EVENTS } from './events';
import {
  headerSchema,
  SESSION_FORMAT,
  SESSION_VERSION,
  type SessionHeader,
  type SessionOrigin,
  type SessionPlan,
} from './header';
import type { Scenario } from './scenario';
import { settingsWith } from './scenario';

export function eventKindsOf(scenario: Scenario): ReadonlyMap<string, EventKind> {
  return new Map(Object.entries({ ...SESSION_EVENTS, ...scenario.events }));
}

/** Throws an InputError if the plan cannot be run. */
export function headerFor(scenario: Scenario, plan: SessionPlan, origin: SessionOrigin): SessionHeader {
  const header = checkHeader(
    {
      format: SESSION_FORMAT,
      version: SESSION_VERSION,
      scenario: scenario.name,
      simulationVersion: scenario.simulationVersion,
      engines: scenario.engines,
      ...origin,
      ...plan,
    },
    'The session',
    () => scenario,
  );
  scenario.review(header.config, header.content);
  return header;
}

/** Throws an InputError for a name that it does not know. */
type ScenarioLookup = (name: string) => Scenario;

function checkHeader(json: unknown, subject: string, findScenario: ScenarioLookup): SessionHeader {
  checkFormat(json, SESSION_FORMAT, SESSION_VERSION, subject);
  const header = parseOrExplain(headerSchema, json, subject);
  const scenario = findScenario(header.scenario);
  const content = parseOrExplain(scenario.contentSchema, header.content, `${subject}, content`);
  return {
    ...header,
    // A setting that is newer than the log takes its default.
    config: layerConfig(scenario.name, settingsWith(scenario, content), [header.config]),
    content,
  };
}

function parseJson(line: string, subject: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new InputError(`${subject} is damaged: found ${quote(line)}, expected one JSON value.`);
  }
}

/** `fileName` is named in errors. */
export function parseHeader(line: string, fileName: string, findScenario: ScenarioLookup): SessionHeader {
  const subject = `${fileName}, line 1`;
  return checkHeader(parseJson(line.replace(/^\uFEFF/, ''), subject), subject, findScenario);
}

const compiledSchemas = new WeakMap<EventKind, EventKind['schema']>();

/** Compiles the schema where `eval` is allowed, since validating an event would otherwise take longer than parsing it. */
function compiledSchemaOf(kind: EventKind): EventKind['schema'] {
  let schema = compiledSchemas.get(kind);
  if (!schema) {
    schema = z.config().jitless ? kind.schema : z.compile(kind.schema);
    compiledSchemas.set(kind, schema);
  }
  return schema;
}

/**
 * Returns a parser for the lines after the header, which must be given in order, from any line on.
 * `check` is given each valid event as it was written.
 */
export function createEventParser(
  scenario: Scenario,
  fileName: string,
  check?: (event: LogEvent, line: string, lineNumber: number) => void,
): (line: string, lineNumber: number) => LogEvent {
  const kinds = eventKindsOf(scenario);
  let lastTick = 0;
  let nextPoseTick: number | null = null;
  let hasEnded = false;

  return (line, lineNumber) => {
    const subject = `${fileName}, line ${lineNumber}`;
    const damaged = (found: string, expected: string): InputError =>
      new InputError(`${subject} is damaged: found ${found}, expected ${expected}.`);
    const json = parseJson(line, subject) as Partial<LogEvent> | null;
    if (json?.type === undefined) throw damaged('a line with no event type', 'one header and then only events');
    const kind = kinds.get(json.type);
    if (!kind) throw damaged(`event type ${quote(json.type)}`, `one that the ${scenario.name} scenario logs`);
    const event = parseOrExplain(compiledSchemaOf(kind), json, subject);
    if (hasEnded) throw damaged(`a ${event.type} event`, 'nothing after the end of the session');
    if (event.tick < lastTick) throw damaged(`tick ${event.tick}`, `tick ${lastTick} or later`);
    if (event.type === 'chunk') {
      const { firstTick, poses } = event as ChunkEvent;
      if (firstTick !== (nextPoseTick ?? firstTick))
        throw damaged(`poses from tick ${firstTick}`, `tick ${nextPoseTick}`);
      const rows = event.tick - firstTick + 1;
      const broken = scenario.poseColumns.find((name) => poses[name]?.length !== rows);
      if (broken) throw damaged(`${poses[broken]?.length ?? 0} values of ${broken}`, String(rows));
      nextPoseTick = event.tick + 1;
    }
    check?.(json as LogEvent, line, lineNumber);
    lastTick = event.tick;
    hasEnded = event.type === 'end';
    return event;
  };
}

export function toLine(entry: SessionHeader | LogEvent): string {
  return `${JSON.stringify(entry)}\n`;
}
