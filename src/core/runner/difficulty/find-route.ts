// Finds a stretch's most forgiving route, by ever dearer means for as long as the best one is tight or missing.
import { roundToMilli } from '../../math/portable';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { judgeArena } from '../oracle/judge';
import { createTrial } from '../oracle/trial';
import type { Witness } from '../oracle/verdict';
import { type ConfirmedRoute, confirm, confirmWitness } from './confirm';
import type { MoveOptions } from './moves';
import { usualStart } from './places';
import { type Playground, singleAttempt } from './playground';
import { refine } from './refine';
import type { Change, Route } from './route';
import { searchRoutes } from './route-search';
import { narrowestTicks } from './windows';

/** Each search runs unless a window of more than `upToTicks` is known, which it would be unlikely to beat. */
const SEARCHES = [
  { upToTicks: Infinity, stride: 3, triesRareMoves: false },
  { upToTicks: 3, stride: 1, triesRareMoves: false },
  { upToTicks: 4, stride: 2, triesRareMoves: true },
];

/** A search is repeated if an exact trial refutes its route, but only so often. */
const MAX_ROUNDS = 3;

/** The search's risks are rough, and centring can halve a large one. A route under this may still turn out the best. */
const mayBeat = (risk: number): number => 2 * risk - 0.1;

async function routeOfWitness({ arena, sidestep }: Playground, { start: [x, y, z], keys }: Witness): Promise<Route> {
  const start: Vec3 = [x, y, roundToMilli(z - arena.zOffset)];
  const trial = await createTrial(arena, start);
  const { startAt, step } = singleAttempt(trial);
  const states = [startAt(start)];
  const aside = x - (usualStart(arena, arena.entrances[0])?.[0] ?? x);
  const linesUp = sidestep > 0 && Math.abs(aside) > sidestep;
  const changes: Change[] = linesUp ? [{ key: aside > 0 ? KEY.right : KEY.left, isPress: false, tick: 0 }] : [];
  let before: number = KEY.run;
  for (const [tick, held] of keys.flatMap(([held, ticks]) => Array<number>(ticks).fill(held)).entries()) {
    for (const isPress of [false, true])
      for (const key of [KEY.run, KEY.left, KEY.right])
        if (key & (isPress ? held & ~before : before & ~held)) changes.push({ key, isPress, tick });
    if (held & KEY.jump && states[tick].isGrounded) changes.push({ key: KEY.jump, isPress: true, tick });
    states.push(step(states[tick], held));
    before = held;
  }
  trial.dispose();
  return { states, changes };
}

/** The best route that one search leads to, or else `known`. */
async function improve(
  ground: Playground,
  start: Vec3,
  known: ConfirmedRoute | null,
  options: MoveOptions,
): Promise<ConfirmedRoute | null> {
  let best = known;
  for (let round = 0, wasMisled = true; round < MAX_ROUNDS && wasMisled; round++) {
    wasMisled = false;
    for (const { route, risk } of searchRoutes(ground, start, best?.risk ?? Infinity, options)) {
      if (best && risk >= mayBeat(best.risk)) break;
      const refined = refine(ground, route);
      if (!refined || (best && refined.risk >= best.risk)) continue;
      const confirmed = await confirm(ground, refined);
      best = confirmed ?? best;
      wasMisled ||= !confirmed;
    }
  }
  return best;
}

export async function findRoute(ground: Playground, isOutOfTime: () => boolean): Promise<ConfirmedRoute | null> {
  const { arena } = ground;
  // The way may need a height that only the earlier stretches give.
  for (const entrance of arena.entrances) {
    const start = usualStart(arena, entrance);
    if (!start) continue;
    const justRunning = await confirm(ground, { states: [ground.startAt(start)], changes: [], windows: [], risk: 0 });
    if (justRunning) return { ...justRunning, states: justRunning.exact.states };
    let best: ConfirmedRoute | null = null;
    for (const { upToTicks, ...options } of SEARCHES)
      if (!best || narrowestTicks(best) <= upToTicks)
        best = await improve(ground, start, best, { ...options, mayLineUp: !entrance.start });
    if (best) return best;
  }
  // The oracle's random moves find ways that no listed move does.
  const { witness } = await judgeArena(arena, { isOutOfTime });
  return witness && confirmWitness(ground, await routeOfWitness(ground, witness));
}
