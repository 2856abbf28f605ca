// Makes a route more forgiving: centres its key changes, and drops needless ones.
import { KEY } from '../model/events';
import type { Playground } from './playground';
import { type Change, cuesOf, fingerOf, isLineUp, isThrough, playFrom, playShifted, type Route, replay } from './route';
import {
  FINE_TICKS,
  limitFor,
  narrowestTicks,
  type RatedRoute,
  rate,
  riskOf,
  shiftOnly,
  shiftToCentre,
  WINDOW_LIMIT,
  type Window,
} from './windows';

const MAX_CENTRING_ROUNDS = 5;
/** A neighbour of the riskiest change gives way by this many ticks at a time. */
const ROOM_TICKS = 2;
/** Moving a change seldom alters the window of one that is more than this many jumps' time away. */
const NEAR_JUMPS = 1.5;
/** A share of a route's risk that is too small to move a change for, or to keep one for. */
const MIN_RISK_SHARE = 0.03;

/** Whether it gets through, and its cues bring each change on the very same tick. */
function isRepeatable(ground: Playground, route: Route): boolean {
  if (!isThrough(route)) return false;
  const again = replay(ground, route);
  return isThrough(again) && route.changes.every(({ tick }, i) => again.changes[i]?.tick === tick);
}

/** The route with one change moved, and the windows around it measured again. Null if it no longer gets through. */
function moveChange(ground: Playground, route: RatedRoute, index: number, shift: number): RatedRoute | null {
  const { changes, windows } = route;
  const moved = playShifted(ground, route, shiftOnly(route, index, shift));
  if (moved?.changes.length !== changes.length || !isRepeatable(ground, moved)) return null;
  const kept = windows.map((window, i) => {
    const isFar = Math.abs(changes[i].tick - changes[index].tick) > NEAR_JUMPS * ground.jump.ticks;
    const isRoomy = i !== index && Math.min(window.early, window.late) - Math.abs(shift) > FINE_TICKS.final;
    return isFar || isRoomy ? window : null;
  });
  return rate(ground, moved, limitFor(route), kept);
}

/** Moves one change toward the middle of its window, if that makes the route safer as a whole. */
function centreChange(ground: Playground, route: RatedRoute, index: number): RatedRoute {
  if (riskOf(route.windows[index]) < MIN_RISK_SHARE * route.risk) return route;
  // The very middle may narrow another window.
  for (let shift = shiftToCentre(route.windows[index]); shift !== 0; shift = Math.trunc(shift / 2)) {
    const moved = moveChange(ground, route, index, shift);
    if (moved && moved.risk < route.risk) return moved;
  }
  return route;
}

/** Gives the riskiest change more room, by moving the same key's previous change earlier or its next one later. */
function makeRoom(ground: Playground, route: RatedRoute): RatedRoute {
  const { changes, windows } = route;
  const risks = windows.map(riskOf);
  const index = risks.indexOf(Math.max(...risks));
  if (narrowestTicks(route) >= WINDOW_LIMIT.ample) return route;
  const isAlike = (other: Change): boolean =>
    fingerOf(other) === fingerOf(changes[index]) &&
    Math.abs(other.tick - changes[index].tick) <= NEAR_JUMPS * ground.jump.ticks;
  const neighbours = [
    [changes.findLastIndex((other, i) => i < index && isAlike(other)), -ROOM_TICKS],
    [changes.findIndex((other, i) => i > index && isAlike(other)), ROOM_TICKS],
  ];
  for (const [neighbour, shift] of neighbours) {
    const moved = neighbour >= 0 && moveChange(ground, route, neighbour, shift);
    const centred = moved && centreChange(ground, moved, index);
    if (centred && centred.risk < route.risk) return makeRoom(ground, centred);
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
      best = centreChange(ground, best, index);
    }
  best = makeRoom(ground, best);
  // A move can also alter a window that lies far away.
  if (best !== first) best = rate(ground, best, limit);
  return first.risk < best.risk ? first : best;
}

/** Drops every jump, last change of a key, and two successive changes of one key that the route can do without. */
export function simplify(ground: Playground, route: Route): Route {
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
