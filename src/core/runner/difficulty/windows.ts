// How far each key change of a route can move.
import { sum } from '../../analysis/statistics';
import { KEY } from '../model/events';
import type { Playground, State } from './playground';
import { cuesOf, earliestTick, isLineUp, isThrough, playShifted, type Route } from './route';

/** Ticks. A window is followed this far, or to `widest` if no other is narrower. */
export const WINDOW_LIMIT = { ample: 19, widest: 100 };
/** Each tick this near to a change is tried. Beyond that every STRIDE-th is, and then each one at the window's ends. */
export const FINE_TICKS = { search: 1, final: 5 };
const STRIDE = 3;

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

/**
 * Returns a test of whether a route gets through with one change shifted. Cues bring such attempts back together, so
 * each ends where it meets an earlier one that had the same cues left.
 */
export function createTester(ground: Playground, route: Route): (index: number, shift: number) => boolean {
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
export function rate(ground: Playground, route: Route, limit: number, known: (Window | null)[] = []): RatedRoute {
  const passes = createTester(ground, route);
  const windows = route.changes.map(
    (_, index) => known[index] ?? windowOf(ground, route, index, (shift) => passes(index, shift), limit),
  );
  return { states: route.states, changes: route.changes, windows, risk: sum(windows.map(riskOf)) };
}
