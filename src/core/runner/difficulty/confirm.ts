// Checks the playground's predictions in Rapier alone.
import { createTrial } from '../oracle/trial';
import { type Playground, singleAttempt } from './playground';
import { refine, simplify } from './refine';
import { isThrough, keysAt, playShifted, type Route, replay } from './route';
import {
  createTester,
  FINE_TICKS,
  type RatedRoute,
  rate,
  shiftOnly,
  ticksIn,
  WINDOW_LIMIT,
  type Window,
  windowOf,
} from './windows';

/** One tick of a wider window moves the success rate by less than half a point. */
const MAX_CHECKED_TICKS = 12;

export interface ConfirmedRoute extends RatedRoute {
  /** The same cues, played in Rapier alone as a witness is. */
  exact: Route;
}

export interface FinalWindow extends Window {
  /** Shifts just outside it, which get through in the playground but not in an exact trial. */
  refuted: number[];
}

async function playExactly({ arena }: Playground, route: Route): Promise<Route> {
  const trial = await createTrial(arena, route.states[0].position);
  const exact = replay(singleAttempt(trial), route);
  trial.dispose();
  return exact;
}

/** Makes the playground follow a run that an exact trial has played. */
function learn(ground: Playground, exact: Route): void {
  const states = exact.states.with(0, ground.startAt(exact.states[0].position));
  for (const [tick, state] of states.slice(1).entries()) states[tick].next[keysAt(exact, tick)] = state;
}

/** The playground only predicts, so a route counts once it gets through an exact trial. If not, the playground learns why. */
export async function confirm(ground: Playground, route: RatedRoute | null): Promise<ConfirmedRoute | null> {
  if (!route) return null;
  const exact = await playExactly(ground, route);
  if (isThrough(exact) && exact.changes.length === route.changes.length) return { ...route, exact };
  learn(ground, exact);
  return null;
}

/** `witness` comes from an exact trial. It is full of needless changes, which would be slow to centre. */
export async function confirmWitness(ground: Playground, witness: Route): Promise<ConfirmedRoute | null> {
  learn(ground, witness);
  const refined = await confirm(ground, refine(ground, simplify(ground, replay(ground, witness))));
  if (refined) return refined;
  learn(ground, witness);
  return confirm(ground, rate(ground, witness, WINDOW_LIMIT.ample));
}

/** The playground can miss a graze, since Rapier remembers its contacts. So a window's ends are played exactly. */
async function confirmEnds(
  ground: Playground,
  route: Route,
  index: number,
  { early, late }: Window,
): Promise<FinalWindow> {
  const refuted: number[] = [];
  async function marginOf(direction: number, ticks: number): Promise<number> {
    const attempt = ticks > 0 && playShifted(ground, route, shiftOnly(route, index, direction * ticks));
    if (!attempt || isThrough(await playExactly(ground, attempt))) return ticks;
    refuted.push(direction * ticks);
    return marginOf(direction, ticks - 1);
  }
  return { early: await marginOf(-1, early), late: await marginOf(1, late), refuted };
}

/** The windows as they are reported, and null before change `first`. Each is followed until it is not the narrowest. */
export async function finalWindows(
  ground: Playground,
  route: RatedRoute,
  first: number,
): Promise<(FinalWindow | null)[]> {
  const passes = createTester(ground, route);
  const windows = route.windows.map((): FinalWindow | null => null);
  const estimate = (index: number): number => ticksIn(route.windows[index]);
  let narrowest = Infinity;
  for (const index of [...windows.keys()].slice(first).sort((a, b) => estimate(a) - estimate(b))) {
    const limit = Math.min(WINDOW_LIMIT.widest, Math.max(2 * FINE_TICKS.final, narrowest) + 1);
    const predicted = windowOf(ground, route, index, (shift) => passes(index, shift), limit, FINE_TICKS.final);
    const isChecked = ticksIn(predicted) < narrowest && ticksIn(predicted) <= MAX_CHECKED_TICKS;
    const window = isChecked ? await confirmEnds(ground, route, index, predicted) : { ...predicted, refuted: [] };
    windows[index] = window;
    narrowest = Math.min(narrowest, ticksIn(window));
  }
  return windows;
}
