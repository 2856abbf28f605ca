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
// The search always goes on with the least risky route that is ahead of the last one. When none is, it starts again,
// by turns just before the best route's riskiest move and from the beginning. So a first route turns up early, and the
// remaining budget goes into better ones.
import { clamp } from '../../math/portable';
import { TICK_SECONDS } from '../../session/time';
import type { Vec3 } from '../model/geometry';
import { hasCrashed } from '../oracle/trial';
import { FLOOR_STEP, type Leg, type Move, type MoveOptions, movesFrom } from './moves';
import type { Playground, State } from './playground';
import { isLineUp, isThrough, lastState, play, playFrom, playShifted, type Route, type Stop } from './route';
import { limitFor, riskOf, shiftOnly, shiftToCentre, windowOf } from './windows';

/** Once a move is less risky than this, no other kind is tried from that leg. Its windows are nearly 0.4 s wide. */
const SAFE_RISK = 3 * riskOf({ early: 9, late: 9 });
/** This is enough too, where the route has a riskier move already. */
const FAIR_RISK = riskOf({ early: 3, late: 4 });
/** Of the series of one compound kind that lead to one floor, only so many of the longest are rated. */
const MAX_RATED = 2;
/** A move this risky may have passed by luck, so its neighbours are rated too. */
const LUCKY_RISK = riskOf({ early: 1, late: 1 });
/** Physics steps to find a first route in. Once there is one, the search may spend its risk's share of `toImprove`. */
const BUDGET = { toFind: 30_000, toImprove: 5000 };
/** A route is followed up only while its risk is below this share of the best one's. */
const MIN_GAIN = 0.9;

interface Candidate {
  leg: Leg;
  risk: number;
  /** That of its riskiest move. */
  worstRisk: number;
  /** The route before its last move. */
  parent: Candidate | null;
}

const endOf = ({ states, last }: Leg): Vec3 => states[last].position;
const reachOf = (leg: Leg): number => (isThrough(leg) ? Infinity : endOf(leg)[2]);
const leastRisky = (candidates: Candidate[]): Candidate => candidates.reduce((a, b) => (b.risk < a.risk ? b : a));

/** How far a route had got two moves before its riskiest, which may only be risky for the way that it is approached. */
function beforeRiskiest(route: Candidate): number {
  let riskiest = route;
  while (riskiest.parent && riskiest.parent.worstRisk === route.worstRisk) riskiest = riskiest.parent;
  const earlier = riskiest.parent?.parent;
  return earlier ? reachOf(earlier.leg) : -Infinity;
}

/** Plays a move, and then runs on to the end of the floor that it leads to. Null if it leads to none. */
function legAfter(ground: Playground, route: Route, move: Move): Leg | null {
  let [first, last, tick] = [-1, -1, 'from' in move ? move.from : 0];
  const { isSlide } = move;
  const stop: Stop = (state, previous, cuesLeft) => {
    tick++;
    if (hasCrashed(previous, state) && !(isSlide && first < 0)) return true;
    if (cuesLeft.length > 0 || !state.isGrounded || state.outcome !== 'going') return first >= 0;
    if (isSlide && state.position[2] < lastState(route).position[2] + ground.arena.player.radius) return false;
    if (first < 0) first = tick;
    last = tick;
    return false;
  };
  const played =
    'from' in move ? play(ground, route, move.from, move.cues, stop) : playFrom(ground, move.start, move.cues, stop);
  if (isThrough(played)) return { ...played, first: tick, last: tick, isSlide };
  return first < 0 ? null : { ...played, first, last, isSlide };
}

/** Routes from `start` that seem less risky than `knownRisk`, best first. Each risk is the sum of its moves' own. */
export function searchRoutes(
  ground: Playground,
  start: Vec3,
  knownRisk: number,
  options: MoveOptions,
): { route: Route; risk: number }[] {
  const { radius, runSpeed } = ground.arena.player;
  /** Metres. Legs whose ends are closer than this lead equally far. */
  const slack = radius + runSpeed * TICK_SECONDS;
  const placeOf = (leg: Leg): string =>
    isThrough(leg)
      ? `through ${Math.round(endOf(leg)[0] / radius)}`
      : endOf(leg)
          .map((value, axis) => Math.round(value / [radius, FLOOR_STEP, slack][axis]))
          .join();
  const floorOf = (leg: Leg): string => (isThrough(leg) ? 'through' : placeOf(leg).replace(/^[^,]*/, ''));
  let limit = ground.steps + (knownRisk < Infinity ? BUDGET.toImprove * Math.min(1, knownRisk) : BUDGET.toFind);
  const leadsOn = (from: Leg, to: Leg): boolean =>
    reachOf(to) > reachOf(from) + radius || endOf(to)[1] > endOf(from)[1] + FLOOR_STEP;

  /** Rates the changes that `leg` adds to its parent, as it is and with each of them centred. */
  function rateMove(parent: Candidate, leg: Leg): Candidate[] {
    const [, y, z] = endOf(leg);
    const minZ = Math.max(z - slack, Math.min(z, reachOf(parent.leg) + radius));
    const hasArrived = ({ position, isGrounded, outcome }: State): boolean =>
      outcome === 'through' || (!isThrough(leg) && isGrounded && position[2] >= minZ && position[1] >= y - FLOOR_STEP);
    const stop: Stop = (state, previous) => hasArrived(state) || (!leg.isSlide && hasCrashed(previous, state));
    const shifted = (route: Route, shifts: number[]): Route | null => {
      const attempt = playShifted(ground, route, shifts, stop);
      return attempt && hasArrived(lastState(attempt)) ? attempt : null;
    };
    let route: Route = leg;
    let [risk, uncentredRisk] = [parent.risk, parent.risk];
    for (let index = parent.leg.changes.length; index < route.changes.length; index++) {
      const passes = (shift: number): boolean => shifted(route, shiftOnly(route, index, shift)) !== null;
      const window = windowOf(ground, route, index, passes, limitFor(leg));
      const wanted = shiftToCentre(window);
      const moved = wanted === 0 ? null : shifted(route, shiftOnly(route, index, wanted));
      const shift = moved?.changes.length === route.changes.length ? wanted : 0;
      if (moved && shift !== 0) route = moved;
      risk += riskOf({ early: window.early + shift, late: window.late - shift });
      uncentredRisk += riskOf(window);
    }
    const lastChange = route.changes.at(-1);
    const from = !lastChange || isLineUp(lastChange) ? 1 : lastChange.tick + 1;
    const centred = route === leg || leg.isSlide ? null : legAfter(ground, route, { from, cues: [] });
    const child = (leg: Leg, risk: number): Candidate => ({
      leg,
      risk,
      worstRisk: Math.max(parent.worstRisk, risk - parent.risk),
      parent,
    });
    // The uncentred move is the earliest of its kind, which leaves the most room for the next.
    return [
      ...(centred ? [child(centred, risk)] : []),
      ...(centred && isThrough(centred) ? [] : [child(leg, uncentredRisk)]),
    ];
  }

  /** Plays each move. Successive ones that lead to one place share a window, and form one series. */
  function seriesOf({ leg }: Candidate, moves: Move[]): Leg[][] {
    const series: Leg[][] = [];
    let placeBefore: string | null = null;
    for (const move of moves) {
      if (ground.steps > limit) break;
      const next = legAfter(ground, leg, move);
      const place = next && leadsOn(leg, next) ? `${placeOf(next)} ${move.cues.map(({ key }) => key)}` : null;
      if (next && place) place === placeBefore ? series[series.length - 1].push(next) : series.push([next]);
      placeBefore = place;
    }
    return series;
  }

  function expand(parent: Candidate, isFirst: boolean): Candidate[] {
    const { leg } = parent;
    const runOn = { from: leg.states.length - 1, cues: [], isSlide: lastState(leg).isGrounded };
    const offTheEdge = lastState(leg).outcome === 'going' && legAfter(ground, leg, runOn);
    // Running off an edge or scraping past something takes no key. How it ends can depend on the last move, though,
    // which is therefore rated again.
    const children = offTheEdge && leadsOn(leg, offTheEdge) ? rateMove(parent.parent ?? parent, offTheEdge) : [];
    const addsLess = (risk: number) => (child: Candidate) => child.risk - parent.risk < risk;
    const goesOn = (child: Candidate): boolean => reachOf(child.leg) > reachOf(leg) + radius;
    const fair = options.stride === 1 ? SAFE_RISK : FAIR_RISK;
    const enough = { never: -Infinity, safe: clamp(parent.worstRisk, SAFE_RISK, fair), fair, possible: Infinity };

    for (const { list, unless } of movesFrom(ground, leg, { ...options, mayLineUp: options.mayLineUp && isFirst })) {
      const isEnough = (child: Candidate): boolean => addsLess(enough[unless])(child) && goesOn(child);
      if (children.some(isEnough)) continue;
      const isSimple = unless === 'never';
      const rated = new Map<string, number>();
      for (const series of seriesOf(parent, list()).sort((a, b) => (isSimple ? 0 : b.length - a.length))) {
        const floor = floorOf(series[0]);
        rated.set(floor, (rated.get(floor) ?? 0) + 1);
        if (!isSimple && ((rated.get(floor) as number) > MAX_RATED || children.some(isEnough))) continue;
        const own = rateMove(parent, series[0]);
        if (series.length > 1 && !own.some(addsLess(LUCKY_RISK)))
          own.push(...rateMove(parent, series[series.length >> 1]));
        children.push(...own);
      }
    }
    return children;
  }

  const root = legAfter(ground, { states: [ground.startAt(start)], changes: [] }, { from: 0, cues: [] });
  let open: Candidate[] = root
    ? [{ leg: { ...root, first: root.first === 1 ? 0 : root.first }, risk: 0, worstRisk: 0, parent: null }]
    : [];
  const expanded = new Map<string, Candidate[]>();
  const found: Candidate[] = [];
  let [bestRisk, front, restarts] = [knownRisk, -Infinity, 0];
  while (open.length > 0) {
    const beyond = (z: number): Candidate[] => open.filter(({ leg }) => reachOf(leg) > z);
    if (beyond(front).length === 0)
      front = found.length > 0 && restarts++ % 2 === 0 ? beforeRiskiest(found[0]) : -Infinity;
    if (beyond(front).length === 0) continue;
    const candidate = leastRisky(beyond(front));
    const { leg, risk } = candidate;
    const entryZ = (one: Leg): number => one.states[one.first].position[2];
    const rivals = expanded.get(placeOf(leg)) ?? [];
    if (isThrough(leg)) {
      found.unshift(candidate);
      [bestRisk, front, limit] = [risk, Infinity, ground.steps + BUDGET.toImprove * Math.min(1, risk)];
    } else if (
      ground.steps <= limit &&
      !rivals.some((rival) => rival.risk <= risk && entryZ(rival.leg) <= entryZ(leg) + slack / 2)
    ) {
      open.push(...expand(candidate, expanded.size === 0));
      expanded.set(placeOf(leg), [...rivals, candidate]);
      front = reachOf(leg);
    }
    open = open.filter((other) => other !== candidate && other.risk < MIN_GAIN * bestRisk);
  }
  return found.map(({ leg, risk }) => ({ route: leg, risk }));
}
