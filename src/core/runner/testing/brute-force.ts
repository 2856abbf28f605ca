// Known answers for difficulty, from trying every tick of every key change. Each attempt gets a new Rapier world and the
// session's controller, and shares nothing with the oracle or the route search.
import jStat from 'jstat';
import { sum } from '../../analysis/statistics';
import { TICK_SECONDS } from '../../session/time';
import { fatalTouch, isGrounded, movePlayer, placePlayer, pressKeys } from '../engine/player/controller';
import { createWorld } from '../engine/world';
import { KEY } from '../model/events';
import type { Interval } from '../model/geometry';
import type { Question } from '../oracle/question';

const MAX_TICKS = 400;

/** `start` is the x to start at. `jump`, `left` and `right` come at a z, and `straight` ends a sidestep at an x. */
export interface PlannedChange {
  action: 'start' | 'jump' | 'left' | 'right' | 'straight';
  /** Every place in it is tried that the player passes on a tick. */
  range: Interval;
}

export interface BruteForceResult {
  /** Seconds, for the tightest change of the timing that is best to aim at. It is 0 if none gets through. */
  window: number;
  /** The exact chance of getting through, for that timing. */
  successRate: number;
}

/** Says whether the attempt got through, and how many of its changes it lived to make. */
async function attempt(
  { stretch, player: settings, shapes }: Question,
  plan: readonly PlannedChange[],
  places: readonly number[],
  [startX, startZ]: Interval,
): Promise<{ isThrough: boolean; made: number }> {
  const world = await createWorld(settings, shapes, startZ);
  world.setGround(stretch.ground);
  for (const object of stretch.objects) world.addObject(object);
  let made = plan[0].action === 'start' ? 1 : 0;
  const player = placePlayer(world.physics, [made ? places[0] : startX, 0, startZ]);
  world.physics.refreshQueries();
  let [side, isThrough] = [0, false];
  for (let tick = 0; tick < MAX_TICKS && !isThrough && player.position[1] > -1; tick++) {
    const [x, , z] = player.position;
    const next = plan.at(made)?.action;
    const isDue = next === 'straight' ? x > places[made] === (side === KEY.right) : z > places[made];
    if (next && isDue) made++;
    if (next && isDue && next !== 'jump') side = next === 'left' || next === 'right' ? KEY[next] : 0;
    pressKeys(player, world.physics, KEY.run | side | (isDue && next === 'jump' ? KEY.jump : 0), settings);
    movePlayer(player, world.physics);
    if (fatalTouch(world.physics, settings) || (player.grounded && !player.jumping && player.speed < 0.01)) break;
    isThrough = player.position[2] >= stretch.zEnd + settings.radius && isGrounded(player, world.physics, settings);
  }
  world.dispose();
  return { isThrough, made };
}

/** The player starts in the middle of the track, at the back of the run-up. */
export async function bruteForce(
  question: Question,
  plan: readonly PlannedChange[],
  timingError: number,
): Promise<BruteForceResult> {
  const { stretch, player } = question;
  const start: Interval = [(stretch.trackX[0] + stretch.trackX[1]) / 2, stretch.zStart - stretch.runUp + player.radius];
  const axes = plan.map(({ action, range: [from, to] }) => {
    const isAcross = action === 'start' || action === 'straight';
    const step = (isAcross ? player.sideSpeed : player.runSpeed) * TICK_SECONDS;
    // A cue lies midway between two ticks.
    const origin = start[isAcross ? 0 : 1] + (action === 'start' ? 0 : step / 2);
    const first = Math.ceil((from - origin) / step);
    return Array.from({ length: Math.floor((to - origin) / step) - first + 1 }, (_, i) => origin + (first + i) * step);
  });

  const passed: number[][] = [];
  /** Returns the most changes that any attempt made. */
  async function tryFrom(chosen: number[]): Promise<number> {
    const depth = chosen.length;
    if (depth === axes.length) {
      const { isThrough, made } = await attempt(
        question,
        plan,
        chosen.map((i, axis) => axes[axis][i]),
        start,
      );
      if (isThrough) passed.push(chosen);
      return isThrough ? depth : made;
    }
    let most = 0;
    for (const i of axes[depth].keys()) {
      const made = await tryFrom([...chosen, i]);
      most = Math.max(most, made);
      // An attempt that ended before this cue would also end before any later one.
      if (made <= depth && plan[depth].action !== 'straight') break;
    }
    return most;
  }
  await tryFrom([]);

  const known = new Set(passed.map(String));
  function widthAt(timing: number[], axis: number): number {
    const passes = (shift: number): boolean => known.has(String(timing.with(axis, timing[axis] + shift)));
    let [early, late] = [0, 0];
    while (passes(-early - 1)) early++;
    while (passes(late + 1)) late++;
    return early + 1 + late;
  }
  const below = (ticks: number): number => jStat.normal.cdf(ticks * TICK_SECONDS, 0, timingError);
  const chanceOf = (timing: number[], aim: number[]): number =>
    timing.reduce((chance, i, axis) => chance * (below(i + 0.5 - aim[axis]) - below(i - 0.5 - aim[axis])), 1);
  let best = { window: 0, successRate: 0 };
  for (const timing of passed) {
    const aims = axes.reduce((all, _, axis) => all.flatMap((aim) => [aim, aim.with(axis, aim[axis] + 0.5)]), [timing]);
    const successRate = Math.max(...aims.map((aim) => sum(passed.map((other) => chanceOf(other, aim)))));
    if (successRate <= best.successRate) continue;
    best = { window: Math.min(...axes.map((_, axis) => widthAt(timing, axis))) * TICK_SECONDS, successRate };
  }
  return best;
}
