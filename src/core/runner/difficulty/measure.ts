// How hard is a passable stretch? Finds its most forgiving route, and plays that with timing errors.
import { roundToMilli } from '../../math/portable';
import { randomStream } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { type Arena, arenaFor } from '../oracle/arena';
import { OUT_OF_TIME } from '../oracle/judge';
import type { Question } from '../oracle/question';
import { witnessOf } from '../oracle/trial';
import { finalWindows } from './confirm';
import { findRoute } from './find-route';
import { createPlayground, type Playground } from './playground';
import { type Difficulty, type KeyChange, unmeasured } from './result';
import { type Change, keysAt, type Route } from './route';
import { successRateOf } from './success-rate';
import { ticksIn } from './windows';

const NO_ROUTE = 'No route was found whose key changes can all be cued by where the player is.';

class OutOfTime extends Error {}

const KEY_NAMES = Object.keys(KEY) as KeyChange['key'][];

export interface DifficultyRequest {
  question: Question;
  /** The standard deviation of each key change's error, in seconds. */
  timingError: number;
}

function describeChange({ zOffset }: Arena, { states }: Route, { key, isPress, tick }: Change): KeyChange {
  const [x, y, z] = states[tick].position;
  return {
    key: KEY_NAMES.find((name) => KEY[name] === key) as KeyChange['key'],
    action: isPress ? 'press' : 'release',
    tick,
    position: [x, y, z + zOffset].map(roundToMilli) as Vec3,
  };
}

/**
 * A route may have to begin in an earlier stretch, whose difficulty is not this one's. This stretch's changes are those
 * from the last floor that the player reaches before its run-up.
 */
function firstOwnChange({ entrances }: Arena, { states, changes }: Route): number {
  const landing = states.findLastIndex(
    ({ position, isGrounded }, tick) => isGrounded && !states[tick - 1]?.isGrounded && position[2] < entrances[0].z[0],
  );
  return changes.filter(({ tick }) => tick < landing).length;
}

async function measure(
  ground: Playground,
  { question, timingError }: DifficultyRequest,
  isOutOfTime: () => boolean,
): Promise<Difficulty> {
  const { arena } = ground;
  const route = await findRoute(ground, isOutOfTime);
  if (!route) return unmeasured(isOutOfTime() ? OUT_OF_TIME : NO_ROUTE);
  const { exact } = route;
  const windows = await finalWindows(ground, route, firstOwnChange(arena, route));
  const widths = windows.map((window) => (window ? ticksIn(window) : Infinity));
  const narrowest = Math.min(...widths);
  const hasWindow = narrowest < Infinity;
  const ticks = exact.states.slice(1).map((moment, tick) => ({ keys: keysAt(exact, tick), moment }));
  return {
    window: hasWindow ? roundToMilli(narrowest * TICK_SECONDS) : null,
    successRate: successRateOf(ground, route, windows, timingError, randomStream(0, 'difficulty', question.stretch.id)),
    reason: null,
    keyChanges: windows.filter(Boolean).length,
    tightest: hasWindow ? describeChange(arena, exact, exact.changes[widths.indexOf(narrowest)]) : null,
    run: witnessOf(arena, exact.states[0].position, ticks),
  };
}

/** Once `isOutOfTime` returns true, the stretch is left unmeasured. */
export async function measureDifficulty(
  request: DifficultyRequest,
  isOutOfTime = (): boolean => false,
): Promise<Difficulty> {
  const ground = await createPlayground(arenaFor(request.question, 'track'), () => {
    if (isOutOfTime()) throw new OutOfTime();
  });
  try {
    return await measure(ground, request, isOutOfTime);
  } catch (error) {
    if (error instanceof OutOfTime) return unmeasured(OUT_OF_TIME);
    throw error;
  } finally {
    ground.dispose();
  }
}
