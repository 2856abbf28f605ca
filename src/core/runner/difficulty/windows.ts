// How far each key change of a route can move, and how to make a route more forgiving.
import { sum } from '../../analysis/statistics';
import { KEY } from '../model/events';
import { createTrial } from '../oracle/trial';
import { type Playground, singleAttempt } from './playground';
import { cueOf, earliestTick, fingerOf, isLineUp, isThrough, playFrom, playShifted, type Route, replay } from './route';

/** Ticks. A window is followed this far, or to `widest` if no other is narrower. */
export const WINDOW_LIMIT = { ample: 25, widest: 100 };
const MAX_CENTRING_ROUNDS = 5;
/** A share of a route's risk that is too small to move a change for, or to keep one for. */
const MIN_RISK_SHARE = 0.01;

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

/** Follows a window outward to at most `limit` ticks. A `stride` above 1 is faster, but can step over a gap in it. */
export function windowOf(
  route: Route,
  index: number,
  passes: (shifts: number[]) => boolean,
  limit: number,
  stride = 1,
): Window {
  const change = route.changes[index];
  const maxEarly = isLineUp(change) ? Infinity : change.tick - earliestTick(route, index);
  function margin(direction: number, known: number, max: number): number {
    let ticks = known;
    for (const step of new Set([stride, 1]))
      while (ticks + step <= max && passes(shiftOnly(route, index, direction * (ticks + step)))) ticks += step;
    return ticks;
  }
  const half = (limit - 1) >> 1;
  const late = margin(1, 0, half);
  const early = margin(-1, 0, Math.min(maxEarly, limit - 1 - late));
  return { early, late: late < half ? late : margin(1, late, limit - 1 - early) };
}

export const shiftToCentre = ({ early, late }: Window): number => Math.trunc((late - early) / 2);

/** Whether it gets through, and its cues bring each change on the very same tick. */
function isRepeatable(ground: Playground, route: Route): boolean {
  if (!isThrough(route)) return false;
  const again = replay(ground, route);
  return isThrough(again) && route.changes.every(({ tick }, i) => again.changes[i]?.tick === tick);
}

function rate(ground: Playground, route: Route, limit: number): RatedRoute {
  function passes(shifts: number[]): boolean {
    const attempt = playShifted(ground, route, shifts);
    return attempt !== null && isThrough(attempt);
  }
  const windows = route.changes.map((_, index) => windowOf(route, index, passes, limit));
  return { ...route, windows, risk: sum(windows.map(riskOf)) };
}

/** Moves one change toward the middle of its window, if that makes the whole route safer. */
function centreChange(ground: Playground, route: RatedRoute, index: number, limit: number): RatedRoute {
  const window = route.windows[index];
  if (riskOf(window) < MIN_RISK_SHARE * route.risk) return route;
  // The very middle may narrow another window, or have no cue because a wall holds the player up there.
  for (let shift = shiftToCentre(window); shift !== 0; shift = Math.trunc(shift / 2)) {
    const moved = playShifted(ground, route, shiftOnly(route, index, shift));
    const rated = moved && isRepeatable(ground, moved) ? rate(ground, moved, limit) : route;
    if (rated.risk < route.risk) return rated;
  }
  return route;
}

function centre(ground: Playground, route: Route, limit = WINDOW_LIMIT.ample): RatedRoute {
  let best = rate(ground, route, limit);
  for (let round = 0, before = null; round < MAX_CENTRING_ROUNDS && best !== before; round++) {
    before = best;
    for (let index = 0; index < best.changes.length; index++) best = centreChange(ground, best, index, limit);
  }
  const isAmple = best.windows.every((window) => ticksIn(window) >= limit);
  return isAmple && limit < WINDOW_LIMIT.widest ? centre(ground, best, WINDOW_LIMIT.widest) : best;
}

/** Drops every jump, and every two successive changes of one key, that the route can do without. */
function simplify(ground: Playground, route: Route): Route {
  for (const [index, change] of route.changes.entries()) {
    const next = route.changes.findIndex((other, i) => i > index && fingerOf(other) === fingerOf(change));
    if (isLineUp(change) || (change.key !== KEY.jump && route.changes[next]?.key !== change.key)) continue;
    const kept = route.changes.filter((_, i) => i !== index && (i !== next || change.key === KEY.jump));
    const cues = kept.map((one) => cueOf(route, one));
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
  const simpler = shorter === centred ? null : refine(ground, shorter);
  return simpler && simpler.risk <= (1 + MIN_RISK_SHARE) * centred.risk ? simpler : centred;
}

/** As `refine`, for a route that is full of needless changes, which would be slow to centre. */
export function refineWitness(ground: Playground, witness: Route): RatedRoute | null {
  const route = replay(ground, witness);
  return isThrough(route) ? refine(ground, simplify(ground, route)) : null;
}

/** The playground only predicts, so a route counts once it has got through in an exact trial. */
export async function confirm({ arena }: Playground, route: RatedRoute | null): Promise<ConfirmedRoute | null> {
  if (!route) return null;
  const trial = await createTrial(arena, route.states[0].position);
  const exact = replay(singleAttempt(trial), route);
  trial.dispose();
  return isThrough(exact) && exact.changes.length === route.changes.length ? { ...route, exact } : null;
}
