// Finds a stretch's most forgiving route, by ever dearer means for as long as the best one is tight or missing.
import { roundToMilli } from '../../math/portable';
import { KEY } from '../model/events';
import { judgeArena } from '../oracle/judge';
import type { Witness } from '../oracle/verdict';
import { usualStart } from './places';
import type { Playground } from './playground';
import type { Change, Route } from './route';
import { searchRoutes } from './route-search';
import { type ConfirmedRoute, confirm, narrowestTicks, refineWitness } from './windows';

/** Each search runs unless a window of more than `upToTicks` is known, which it would be unlikely to beat. */
const SEARCHES = [
  { upToTicks: Infinity, stride: 3, triesRareMoves: false },
  { upToTicks: 3, stride: 1, triesRareMoves: false },
  { upToTicks: 5, stride: 2, triesRareMoves: true },
];

function routeOfWitness(ground: Playground, { start: [x, y, z], keys }: Witness): Route {
  const { arena, sidestep } = ground;
  const states = [ground.startAt([x, y, roundToMilli(z - arena.zOffset)])];
  const aside = x - (usualStart(arena, arena.entrances[0])?.[0] ?? x);
  const linesUp = sidestep > 0 && Math.abs(aside) > sidestep;
  const changes: Change[] = linesUp ? [{ key: aside > 0 ? KEY.right : KEY.left, isPress: false, tick: 0 }] : [];
  let before: number = KEY.run;
  for (const [tick, held] of keys.flatMap(([held, ticks]) => Array<number>(ticks).fill(held)).entries()) {
    for (const isPress of [false, true])
      for (const key of [KEY.run, KEY.left, KEY.right])
        if (key & (isPress ? held & ~before : before & ~held)) changes.push({ key, isPress, tick });
    if (held & KEY.jump && states[tick].isGrounded) changes.push({ key: KEY.jump, isPress: true, tick });
    states.push(ground.step(states[tick], held));
    before = held;
  }
  return { states, changes };
}

export async function findRoute(ground: Playground): Promise<ConfirmedRoute | null> {
  const { arena } = ground;
  // The way may need a height that only the earlier stretches give.
  for (const entrance of arena.entrances) {
    const start = usualStart(arena, entrance);
    let best: ConfirmedRoute | null = null;
    for (const { upToTicks, ...options } of SEARCHES)
      if (start && (!best || narrowestTicks(best) <= upToTicks))
        best = await searchRoutes(ground, start, best, { ...options, mayLineUp: !entrance.start });
    if (best) return best;
  }
  // The oracle's random moves find ways that no listed move does, such as one that scrapes along a wall.
  const { witness } = await judgeArena(arena);
  return confirm(ground, witness && refineWitness(ground, routeOfWitness(ground, witness)));
}
