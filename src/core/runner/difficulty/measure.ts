// Measures a stretch that running, or one jump, gets through.
import { wilsonRate } from '../../analysis/statistics';
import { roundToMilli } from '../../math/portable';
import { randomStream } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { arenaFor, startingPlaces } from '../oracle/arena';
import type { Question } from '../oracle/question';
import { atRest, createTrial, type Trial, witnessOf } from '../oracle/trial';
import type { Witness } from '../oracle/verdict';
import { type Difficulty, unmeasured } from './result';

const ATTEMPTS = 1000;
const NO_ROUTE = 'No route of key changes cued by position was found.';

export interface DifficultyRequest {
  question: Question;
  /** The oracle's, for the track. It may begin before the stretch and end after it. */
  witness: Witness;
  /** The standard deviation of each key change's error, in seconds. */
  timingError: number;
}

export async function measureDifficulty({ question, timingError }: DifficultyRequest): Promise<Difficulty> {
  const arena = arenaFor(question, 'track');
  const [start] = startingPlaces(arena, arena.entrances[0]).sort((a, b) => a[2] - b[2]);
  if (!start) return unmeasured(NO_ROUTE);
  const length = Math.ceil((arena.goalZ[1] - start[2]) / (arena.player.runSpeed * TICK_SECONDS));

  function play(trial: Trial, jumpTick: number) {
    const ticks = [];
    for (let tick = 0; tick < 2 * length; tick++) {
      const keys = KEY.run | (tick === jumpTick ? KEY.jump : 0);
      const outcome = trial.press(keys);
      ticks.push({ keys, moment: trial.moment() });
      if (outcome !== 'going') return outcome === 'through' ? ticks : null;
    }
    return null;
  }

  const quick = await createTrial(arena, start, 'quick');
  function passes(jumpTick: number): boolean {
    quick.resume(atRest(start), true);
    return play(quick, jumpTick) !== null;
  }
  const isPlain = passes(-1);
  const good = isPlain ? [] : Array.from({ length }, (_, tick) => tick).filter(passes);
  quick.dispose();
  const tick = good[good.length >> 1] ?? -1;
  const exact = await createTrial(arena, start);
  const ticks = play(exact, tick);
  exact.dispose();
  if (!ticks) return unmeasured(NO_ROUTE);

  const run = witnessOf(arena, start, ticks);
  const window = isPlain ? null : roundToMilli(good.length * TICK_SECONDS);
  const random = randomStream(0, 'difficulty', question.stretch.id);
  const error = (): number => timingError * Array.from({ length: 12 }, random).reduce((a, b) => a + b, -6);
  const errors = Array.from({ length: ATTEMPTS }, error);
  const count = errors.filter((seconds) => window === null || Math.abs(seconds) < window / 2).length;
  const position = (tick > 0 ? run.path.slice(3 * tick - 3, 3 * tick) : run.start) as Vec3;
  return {
    window,
    successRate: { ...wilsonRate(count, ATTEMPTS), method: 'wilson' },
    reason: null,
    keyChanges: isPlain ? 0 : 1,
    tightest: isPlain ? null : { key: 'jump', action: 'press', tick, position },
    run,
  };
}
