// How far each key change of a route can move, and how to make a route more forgiving.
import { sum } from '../../analysis/statistics';
import { KEY } from '../model/events';
import { createTrial } from '../oracle/trial';
import { type Playground, type State, singleAttempt } from './playground';
import {
  cuesOf,
  earliestTick,
  fingerOf,
  isLineUp,
  isThrough,
  keysAt,
  playFrom,
  playShifted,
  type Route,
  replay,
} from './route';

/** Ticks. A window is followed this far, or to `widest` if no other is narrower. */
export const WINDOW_LIMIT = { ample: 19, widest: 100 };
/** Each tick this near to a change is tried. Beyond that every STRIDE-th is, and then each one at the window's ends. */
const FINE_TICKS = { search: 1, final: 5 };
const STRIDE = 3;
const MAX_CENTRING_ROUNDS = 5;
/** Moving a change seldom alters the window of one that is more than this many jumps' time away. */
const NEAR_JUMPS = 1.5;
/** A share of a route's risk that is too small to move a change for, or to keep one for. */
const MIN_RISK_SHARE = 0.03;

/** The ticks by which a change can come early or late, while the others keep their cues. */
export interface Window {
  early: number;
  late: number;
}

export interface RatedRoute extends Route {
  /** One for each change. */
  windows: Window[];
  risk: number;
}

export interface ConfirmedRoute extends RatedRoute {
  /** The same cues, played in Rapier alone as a witness is. */
  exact: Route;
}

export const ticksIn = ({ early, late }: Window): number => early + 1 + late;
export const narrowestTicks = ({ windows }: RatedRoute): number => Math.min(...windows.map(ticksIn));

/**
 * What routes are ranked by: a fit to −ln of the chance of hitting the window with the default timing error, so that risks
 * add up. It does not depend on `difficulty.timingError`, so neither do the route and its window.
 */
export function riskOf({ early, late }: Window): number {
  const beyond = (ticks: number): number => (ticks > 0 ? (3 / 8) * beyond(ticks - 1) : 0.8);
  return beyond(early) + beyond(late);
}

export function shiftOnly({ changes }: Route, index: number, shift: number): number[] {
  return changes.map((_, i) => (i === index ? shift : 0));
}

/** Follows a window outward to at most `limit` ticks. `passes` plays the route with this one change shifted. */
export function windowOf(
  { sidestep }: Playground,
  route: Route,
  index: number,
  passes: (shift: number) => boolean,
  limit: number,
  fineTicks = FINE_TICKS.search,
): Window {
  const change = route.changes[index];
  const maxEarly = isLineUp(change) ? Infinity : change.tick - earliestTick(route, index);
  const linedUpTicks = ((change.key === KEY.right ? 1 : -1) * route.states[0].position[0]) / sidestep;
  // Strides are counted from a fixed origin, so that the playground knows them already once the change has moved.
  const origin = isLineUp(change) ? Math.round(linedUpTicks) : change.tick;
  function margin(direction: number, known: number, max: number): number {
    let ticks = known;
    for (let next = known + 1; next <= max; next++) {
      if (next > fineTicks && next < max && (origin + direction * next) % STRIDE !== 0) continue;
      if (passes(direction * next)) ticks = next;
      else {
        while (ticks + 1 < next && passes(direction * (ticks + 1))) ticks++;
        break;
      }
    }
    return ticks;
  }
  const half = (limit - 1) >> 1;
  const late = margin(1, 0, half);
  const early = margin(-1, 0, Math.min(maxEarly, limit - 1 - late));
  return { early, late: late < half ? late : margin(1, late, limit - 1 - early) };
}

/** A lone change is followed in full, so that the easiest way past a lone obstacle is always the one kept. */
export const limitFor = (route: Route): number =>
  route.changes.length === 1 && isThrough(route) ? WINDOW_LIMIT.widest : WINDOW_LIMIT.ample;

export const shiftToCentre = ({ early, late }: Window): number => Math.trunc((late - early) / 2);

/** Whether it gets through, and its cues bring each change on the very same tick. */
function isRepeatable(ground: Playground, route: Route): boolean {
  if (!isThrough(route)) return false;
  const again = replay(ground, route);
  return isThrough(again) && route.changes.every(({ tick }, i) => again.changes[i]?.tick === tick);
}

/**
 * Returns a test of whether a route gets through with one change shifted. Cues bring such attempts back together, so
 * each ends where it meets an earlier one that had the same cues left.
 */
function createTester(ground: Playground, route: Route): (index: number, shift: number) => boolean {
  const onTime = new Set(cuesOf(route).filter(({ delay }) => delay === 0));
  /** By the number of cues left. */
  const outcomes = route.changes.map(() => new Map<State, boolean>());
  return (index, shift) => {
    const met: [cuesLeft: number, state: State][] = [];
    let known: boolean | undefined;
    let cuesBefore: number | undefined;
    const attempt = playShifted(ground, route, shiftOnly(route, index, shift), (state, _, cuesLeft) => {
      if (cuesLeft.length === cuesBefore) return false;
      cuesBefore = cuesLeft.length;
      if (cuesBefore === outcomes.length || !cuesLeft.every((cue) => onTime.has(cue))) return false;
      met.push([cuesBefore, state]);
      known = outcomes[cuesBefore].get(state);
      return known !== undefined;
    });
    const passes = known ?? (attempt !== null && isThrough(attempt));
    for (const [cuesLeft, state] of met) outcomes[cuesLeft].set(state, passes);
    return passes;
  };
}

/** `known` gives the windows that need not be measured again. */
function rate(ground: Playground, route: Route, limit: number, known: (Window | null)[] = []): RatedRoute {
  const passes = createTester(ground, route);
  const windows = route.changes.map(
    (_, index) => known[index] ?? windowOf(ground, route, index, (shift) => passes(index, shift), limit),
  );
  return { states: route.states, changes: route.changes, windows, risk: sum(windows.map(riskOf)) };
}

/** Moves one change toward the middle of its window, if that makes the changes around it safer as a whole. */
function centreChange(ground: Playground, route: RatedRoute, index: number, limit: number): RatedRoute {
  const { changes, windows, risk } = route;
  if (riskOf(windows[index]) < MIN_RISK_SHARE * risk) return route;
  const isFar = (i: number): boolean =>
    Math.abs(changes[i].tick - changes[index].tick) > NEAR_JUMPS * ground.jump.ticks;
  // The very middle may narrow another window, or have no cue because a wall holds the player up there.
  for (let shift = shiftToCentre(windows[index]); shift !== 0; shift = Math.trunc(shift / 2)) {
    const moved = playShifted(ground, route, shiftOnly(route, index, shift));
    const kept = windows.map((window, i) => {
      const isRoomy = i !== index && Math.min(window.early, window.late) - Math.abs(shift) > FINE_TICKS.final;
      return isFar(i) || isRoomy ? window : null;
    });
    const isSame = moved?.changes.length === changes.length;
    const rated = moved && isSame && isRepeatable(ground, moved) ? rate(ground, moved, limit, kept) : route;
    if (rated.risk < risk) return rated;
  }
  return route;
}

function centre(ground: Playground, route: Route): RatedRoute {
  const limit = limitFor(route);
  const first = rate(ground, route, limit);
  let best = first;
  /** Each change's window when it was last centred. */
  const tried: Window[] = [];
  for (let round = 0; round < MAX_CENTRING_ROUNDS; round++)
    for (let index = 0; index < best.changes.length; index++) {
      const { early, late } = best.windows[index];
      if (tried[index]?.early === early && tried[index].late === late) continue;
      tried[index] = { early, late };
      best = centreChange(ground, best, index, limit);
    }
  // A move can also alter a window that lies far away.
  if (best !== first) best = rate(ground, best, limit);
  return first.risk < best.risk ? first : best;
}

/** The windows as they are reported, and null before change `first`. Each is followed until it is not the narrowest. */
export function finalWindows(ground: Playground, route: RatedRoute, first: number): (Window | null)[] {
  const passes = createTester(ground, route);
  const windows = route.windows.map((): Window | null => null);
  const estimate = (index: number): number => ticksIn(route.windows[index]);
  let limit = WINDOW_LIMIT.widest;
  for (const index of [...windows.keys()].slice(first).sort((a, b) => estimate(a) - estimate(b))) {
    const window = windowOf(ground, route, index, (shift) => passes(index, shift), limit, FINE_TICKS.final);
    windows[index] = window;
    limit = Math.min(limit, Math.max(2 * FINE_TICKS.final, ticksIn(window)) + 1);
  }
  return windows;
}

/** Drops every jump, last change of a key, and two successive changes of one key that the route can do without. */
function simplify(ground: Playground, route: Route): Route {
  for (const [index, change] of route.changes.entries()) {
    const next = route.changes.findIndex((other, i) => i > index && fingerOf(other) === fingerOf(change));
    if (isLineUp(change) || (change.key !== KEY.jump && next >= 0 && route.changes[next].key !== change.key)) continue;
    const cues = cuesOf(route).filter((_, i) => i !== index && (i !== next || change.key === KEY.jump));
    const shorter = playFrom(ground, route.states[0].position, cues);
    if (isRepeatable(ground, shorter)) return simplify(ground, shorter);
  }
  return route;
}

/** The most forgiving form of a route that gets through. Null if its cues cannot repeat it. */
export function refine(ground: Playground, route: Route): RatedRoute | null {
  if (!isRepeatable(ground, route)) return null;
  const centred = centre(ground, route);
  const shorter = simplify(ground, centred);
  const simpler = shorter === centred ? null : centre(ground, shorter);
  return simpler && simpler.risk <= (1 + MIN_RISK_SHARE) * centred.risk ? simpler : centred;
}

/** Makes the playground follow a run that an exact trial has played. */
function learn(ground: Playground, exact: Route): void {
  const states = exact.states.with(0, ground.startAt(exact.states[0].position));
  for (const [tick, state] of states.slice(1).entries()) states[tick].next[keysAt(exact, tick)] = state;
}

/** The playground only predicts, so a route counts once it gets through an exact trial. If not, the playground learns why. */
export async function confirm(ground: Playground, route: RatedRoute | null): Promise<ConfirmedRoute | null> {
  if (!route) return null;
  const trial = await createTrial(ground.arena, route.states[0].position);
  const exact = replay(singleAttempt(trial), route);
  trial.dispose();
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
