// How hard is a passable stretch? Finds its most forgiving route, and plays that with timing errors.
import { roundToMilli } from '../../math/portable';
import { randomStream } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { type Arena, arenaFor } from '../oracle/arena';
import type { Question } from '../oracle/question';
import { witnessOf } from '../oracle/trial';
import { findRoute } from './find-route';
import { createPlayground } from './playground';
import { type Difficulty, type KeyChange, unmeasured } from './result';
import { type Change, keysAt, type Route } from './route';
import { successRateOf } from './success-rate';
import { narrowestTicks, ticksIn } from './windows';

const NO_ROUTE = 'No route was found whose key changes can all be cued by where the player is.';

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

export async function measureDifficulty({ question, timingError }: DifficultyRequest): Promise<Difficulty> {
  const arena = arenaFor(question, 'track');
  const ground = await createPlayground(arena);
  try {
    const route = await findRoute(ground);
    if (!route) return unmeasured(NO_ROUTE);
    const { exact, changes, windows } = route;
    const tightest = exact.changes[windows.findIndex((window) => ticksIn(window) === narrowestTicks(route))];
    const ticks = exact.states.slice(1).map((moment, tick) => ({ keys: keysAt(exact, tick), moment }));
    return {
      window: tightest ? roundToMilli(narrowestTicks(route) * TICK_SECONDS) : null,
      successRate: successRateOf(ground, route, timingError, randomStream(0, 'difficulty', question.stretch.id)),
      reason: null,
      keyChanges: changes.length,
      tightest: tightest ? describeChange(arena, exact, tightest) : null,
      run: witnessOf(arena, exact.states[0].position, ticks),
    };
  } finally {
    ground.dispose();
  }
}
