// The search for the most forgiving route.
//
//              ┌─2─┐           ┌───4───┐
//     ●────1───┴───▼──3─┐      │       ▼────5───▶ goal
//     ───────────┌──────┴──────┴┐    ┌───────────
//                │     step     │pit │
//
// A route grows leg by leg. A leg is a straight run on one floor, which ends at an edge or a crash. From each leg the
// search tries moves (moves.ts), and keeps those that lead farther or higher. In the picture, leg 1 ends at the step.
// Of its jumps, those like 2 lead to leg 3, and the middle one of them is kept. The narrower their window, the more risk
// the route gains. Jump 4 then leads to leg 5, which gets through.
//
// The search always goes on with the least risky route that is ahead of the last one. When none is, it starts again
// from the least risky of all. So a first route turns up early, and the remaining budget goes into better ones.
import { TICK_SECONDS } from '../../session/time';
import type { Vec3 } from '../model/geometry';
import { hasCrashed } from '../oracle/trial';
import { type Leg, type Move, type MoveOptions, movesFrom } from './moves';
import type { Playground, State } from './playground';
import { isLineUp, isThrough, lastState, play, playFrom, playShifted, type Route, type Stop } from './route';
import {
  type ConfirmedRoute,
  confirm,
  refine,
  riskOf,
  shiftOnly,
  shiftToCentre,
  WINDOW_LIMIT,
  windowOf,
} from './windows';

/** Metres. A floor this much higher is another one. */
const FLOOR_STEP = 0.3;
/** Once a move is less risky than this, no other kind is tried from that leg. Each of its windows is about 0.5 s. */
const SAFE_RISK = 3 * riskOf({ early: 12, late: 12 });
/** A move this risky may have passed by luck, so its neighbours are rated too. */
const LUCKY_RISK = riskOf({ early: 1, late: 1 });
/** Physics steps to find a first route in. Once there is one, the search may spend its risk's share of `toImprove`. */
const BUDGET = { toFind: 30_000, toImprove: 10_000 };
/** A route is followed up only while its risk is below this share of the best one's. */
const MIN_GAIN = 0.9;

interface Candidate {
  leg: Leg;
  risk: number;
  /** The route before its last move. */
  parent: Candidate | null;
}

const endOf = ({ states, last }: Leg): Vec3 => states[last].position;
const reachOf = (leg: Leg): number => (isThrough(leg) ? Infinity : endOf(leg)[2]);
const leastRisky = (candidates: Candidate[]): Candidate => candidates.reduce((a, b) => (b.risk < a.risk ? b : a));

/** Plays a move, and then runs on to the end of the floor that it leads to. Null if it leads to none. */
function legAfter(ground: Playground, route: Route, move: Move): Leg | null {
  let [first, last, tick] = [-1, -1, 'from' in move ? move.from : 0];
  const stop: Stop = (state, previous, cuesLeft) => {
    tick++;
    if (hasCrashed(previous, state)) return true;
    if (cuesLeft > 0 || !state.isGrounded || state.outcome !== 'going') return first >= 0;
    if (first < 0) first = tick;
    last = tick;
    return false;
  };
  const played =
    'from' in move ? play(ground, route, move.from, move.cues, stop) : playFrom(ground, move.start, move.cues, stop);
  if (isThrough(played)) return { ...played, first: tick, last: tick };
  return first < 0 ? null : { ...played, first, last };
}

/** The best route from `start` that beats `known`, or else `known`. */
export async function searchRoutes(
  ground: Playground,
  start: Vec3,
  known: ConfirmedRoute | null,
  options: MoveOptions,
): Promise<ConfirmedRoute | null> {
  const { radius, runSpeed } = ground.arena.player;
  /** Metres. Legs whose ends are closer than this lead equally far. */
  const slack = radius + runSpeed * TICK_SECONDS;
  const placeOf = (leg: Leg): string =>
    isThrough(leg)
      ? `through ${Math.round(endOf(leg)[0] / radius)}`
      : endOf(leg)
          .map((value, axis) => Math.round(value / [radius, FLOOR_STEP, slack][axis]))
          .join();
  const leadsOn = (from: Leg, to: Leg): boolean =>
    reachOf(to) > reachOf(from) + radius || endOf(to)[1] > endOf(from)[1] + FLOOR_STEP;

  /** Rates the changes that `leg` adds to its parent, as it is and with each of them centred. */
  function rateMove(parent: Candidate, leg: Leg): Candidate[] {
    const [, y, z] = endOf(leg);
    const minZ = Math.max(z - slack, Math.min(z, reachOf(parent.leg) + radius));
    const hasArrived = ({ position, isGrounded, outcome }: State): boolean =>
      outcome === 'through' || (!isThrough(leg) && isGrounded && position[2] >= minZ && position[1] >= y - FLOOR_STEP);
    const stop: Stop = (state, previous) => hasArrived(state) || hasCrashed(previous, state);
    const shifted = (route: Route, shifts: number[]): Route | null => {
      const attempt = playShifted(ground, route, shifts, stop);
      return attempt && hasArrived(lastState(attempt)) ? attempt : null;
    };
    const limit = leg.changes.length === 1 && isThrough(leg) ? WINDOW_LIMIT.widest : WINDOW_LIMIT.ample;
    let route: Route = leg;
    let [risk, uncentredRisk] = [parent.risk, parent.risk];
    for (let index = parent.leg.changes.length; index < route.changes.length; index++) {
      const window = windowOf(route, index, (shifts) => shifted(route, shifts) !== null, limit, options.stride);
      const wanted = shiftToCentre(window);
      const moved = wanted === 0 ? null : shifted(route, shiftOnly(route, index, wanted));
      const shift = moved?.changes.length === route.changes.length ? wanted : 0;
      if (moved && shift !== 0) route = moved;
      risk += riskOf({ early: window.early + shift, late: window.late - shift });
      uncentredRisk += riskOf(window);
    }
    const lastChange = route.changes.at(-1);
    const from = !lastChange || isLineUp(lastChange) ? 1 : lastChange.tick + 1;
    const centred = route === leg ? null : legAfter(ground, route, { from, cues: [] });
    // The uncentred move is the earliest of its kind, which leaves the most room for the next.
    return [
      ...(centred ? [{ leg: centred, risk, parent }] : []),
      ...(centred && isThrough(centred) ? [] : [{ leg, risk: uncentredRisk, parent }]),
    ];
  }

  function expand(parent: Candidate, isFirst: boolean): Candidate[] {
    const { leg } = parent;
    const offTheEdge = !lastState(leg).isGrounded && legAfter(ground, leg, { from: leg.states.length - 1, cues: [] });
    // Running off an edge takes no key, but how it ends can depend on the last move, which is therefore rated again.
    const children = offTheEdge && leadsOn(leg, offTheEdge) ? rateMove(parent.parent ?? parent, offTheEdge) : [];
    const kinds = movesFrom(ground, leg, { ...options, mayLineUp: options.mayLineUp && isFirst });
    const addsLess = (risk: number) => (child: Candidate) => child.risk - parent.risk < risk;
    const isSafe = (child: Candidate): boolean =>
      addsLess(SAFE_RISK)(child) && reachOf(child.leg) > reachOf(leg) + radius;
    for (const listMoves of kinds) {
      // Successive moves that lead to one place share a window, so only the first is rated.
      let ratedPlace: string | null = null;
      for (const move of listMoves()) {
        const next = legAfter(ground, leg, move);
        const place = next && leadsOn(leg, next) ? `${placeOf(next)} ${move.cues.map(({ key }) => key)}` : null;
        if (place === ratedPlace) continue;
        const rated: Candidate[] = next && place ? rateMove(parent, next) : [];
        children.push(...rated);
        ratedPlace = rated.some(addsLess(LUCKY_RISK)) ? place : null;
        // Only the simplest kind is always tried in full, so that a lone obstacle gets its widest window.
        if (listMoves !== kinds[0] && rated.some(isSafe)) break;
      }
      if (children.some(isSafe)) break;
    }
    return children;
  }

  const root = legAfter(ground, { states: [ground.startAt(start)], changes: [] }, { from: 0, cues: [] });
  let open: Candidate[] = root
    ? [{ leg: { ...root, first: root.first === 1 ? 0 : root.first }, risk: 0, parent: null }]
    : [];
  const expanded = new Map<string, Candidate[]>();
  let [best, front] = [known, -Infinity];
  let limit = ground.steps + (known ? BUDGET.toImprove * Math.min(1, known.risk) : BUDGET.toFind);
  while (open.length > 0 && ground.steps < limit) {
    const ahead = open.filter(({ leg }) => reachOf(leg) > front);
    const candidate = leastRisky(ahead.length > 0 ? ahead : open);
    const { leg, risk } = candidate;
    const entryZ = (one: Leg): number => one.states[one.first].position[2];
    const rivals = expanded.get(placeOf(leg)) ?? [];
    if (isThrough(leg)) {
      const refined = refine(ground, leg);
      const better = refined && refined.risk < (best?.risk ?? Infinity) ? await confirm(ground, refined) : null;
      if (better) [best, limit] = [better, ground.steps + BUDGET.toImprove * Math.min(1, better.risk)];
      front = -Infinity;
    } else if (!rivals.some((rival) => rival.risk <= risk && entryZ(rival.leg) <= entryZ(leg) + slack / 2)) {
      open.push(...expand(candidate, expanded.size === 0));
      expanded.set(placeOf(leg), [...rivals, candidate]);
      front = reachOf(leg);
    }
    open = open.filter((other) => other !== candidate && other.risk < MIN_GAIN * (best?.risk ?? Infinity));
  }
  return best;
}
