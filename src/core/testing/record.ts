// Real sessions, recorded in memory, for tests and benchmarks.
// biome-ignore-all lint/suspicious/noExplicitAny: tests read events of every kind without narrowing them

import { resolveConfig } from '../registry/presets';
import { scenarioNamed } from '../registry/scenarios';
import { createHeader } from '../registry/sessions';
import { builtInCatalogue, runnerContent } from '../runner/model/content';
import { parseCourse } from '../runner/model/course';
import { buildShapeLibrary } from '../runner/model/shapes';
import { runJobsHere } from '../session/jobs';
import { advanceTo, startSession } from '../session/session';

export const clock = { now: () => performance.now(), wallClock: () => new Date().toISOString() };
export const services = { clock, offload: runJobsHere(clock) };

export const TRACK: [number, number] = [-9.14, 12.36];

/** A course from a course file's `ground` and `obstacles`; by default, 200 m of level track. */
export function courseOf({ ground = [{ x: TRACK, z: [0, 200] }], ...rest }: any = {}) {
  const file = { format: 'outrider-course', version: 1, ground, ...rest };
  return parseCourse(file, 'test.json', buildShapeLibrary(builtInCatalogue()));
}

export function headerOf({
  preset = 'default',
  set = {},
  seed = 1,
  distance = null,
  duration = null,
  course,
}: any = {}) {
  const config = resolveConfig(preset, set);
  const content = course ? runnerContent(course) : scenarioNamed(config.scenario).defaultContent();
  return createHeader(
    { preset, seed, config, content, limits: { distance, duration } },
    {
      sessionId: `test-${seed}`,
      appVersion: '0.0.0',
      startedAt: '2026-01-01T00:00:00.000Z',
      hardware: { cpu: 'Test CPU', cores: 2, memoryGiB: 8, os: 'Test OS', runtime: 'Node' },
      display: null,
    },
  );
}

/**
 * Takes the options of `headerOf`, and: `inputs`, lists of inputs by the tick they take effect in;
 * `stopAt`, a tick at which to press Stop; `offload`, to run jobs another way.
 */
export async function recordSession({ inputs = {}, stopAt = Infinity, offload = services.offload, ...plan }: any = {}) {
  const header: any = headerOf(plan);
  const events: any[] = [];
  const session = await startSession(scenarioNamed(header.scenario), header, { clock, offload }, (event) =>
    events.push(event),
  );
  try {
    for (const [tick, list] of Object.entries<any[]>(inputs)) {
      await advanceTo(session, Number(tick) - 1);
      for (const input of list) session.input(input);
    }
    await advanceTo(session, stopAt);
    session.stop('stopped');
  } finally {
    session.dispose();
  }
  const ofType = (type: string) => events.filter((event) => event.type === type);
  return {
    header,
    events,
    ofType,
    end: events.at(-1),
    /** One pose column, indexed by tick. */
    column: (name: string): number[] => ofType('chunk').flatMap((chunk) => chunk.poses[name]),
  };
}
