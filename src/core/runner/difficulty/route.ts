// A route is a run and its key changes. It is played again by cues: each change comes when the player passes the place
// where it came in the run. So an error in one change does not move the next.
import { TICK_SECONDS } from '../../session/time';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { placeBeside } from './places';
import type { Playground, State, Stepper } from './playground';

/** An attempt is stuck after this many ticks in which it moved less than this many metres. */
const STUCK = { ticks: 10, distance: 0.004 };
/** Ends an attempt that jitters in place for ever: ten minutes. */
const MAX_TICKS = 600 / TICK_SECONDS;
/** Metres. A body that moves less than this in a tick gives no cue along that axis. */
const MIN_CUE_STEP = 0.01;

const SIDE_KEYS = KEY.left | KEY.right;

export interface Change {
  /** One of KEY. The run key is held at the start, and a jump lasts one tick. */
  key: number;
  isPress: boolean;
  /** The ticks that come before it. */
  tick: number;
}

/** A change that waits until `sign` × the player's coordinate reaches `at`, and then for `delay` ticks more. */
export interface Cue extends Omit<Change, 'tick'> {
  axis: 0 | 2;
  sign: number;
  at: number;
  delay: number;
}

export interface Route {
  /** The start, and then the state after each tick. */
  states: State[];
  /** In the order in which they came. */
  changes: Change[];
}

/** Says whether an attempt ends at `state`, before it is through or has failed. */
export type Stop = (state: State, previous: State, cuesLeft: readonly Cue[]) => boolean;

export const lastState = ({ states }: Route): State => states[states.length - 1];
export const isThrough = (route: Route): boolean => lastState(route).outcome === 'through';

/** The player steered to its start before the run began, and this release ends that. It comes first, if at all. */
export const isLineUp = ({ key, isPress, tick }: Change): boolean => tick === 0 && !isPress && (key & SIDE_KEYS) !== 0;

/** One finger works both side keys. The changes of each finger keep their order. */
export const fingerOf = ({ key }: Pick<Change, 'key'>): number => (key & SIDE_KEYS ? 0 : key === KEY.run ? 1 : 2);

const withChange = (held: number, { key, isPress }: Omit<Change, 'tick'>): number =>
  isPress ? held | key : held & ~key;

/** The keys held on one tick. */
export function keysAt({ changes }: Route, tick: number): number {
  const applies = (change: Change): boolean => (change.key === KEY.jump ? change.tick === tick : change.tick <= tick);
  return changes.filter(applies).reduce<number>(withChange, KEY.run);
}

/** The first tick to which a change could move: the start, or just after that finger's previous change. */
export function earliestTick({ changes }: Route, index: number): number {
  const change = changes[index];
  const previous = changes.findLast((other, i) => i < index && fingerOf(other) === fingerOf(change));
  return previous && !isLineUp(previous) ? Math.min(change.tick, previous.tick + 1) : 0;
}

/** The cue for a change that comes `shift` ticks late, or early if that is negative. */
export function cueOf({ states, changes }: Route, change: Change, shift = 0): Cue {
  const { key, isPress, tick } = change;
  const stepAlong = (axis: number): number =>
    tick > 0 ? states[tick].position[axis] - states[tick - 1].position[axis] : 0;
  // The end of a sidestep is cued by how far across the player is, and all else by how far along.
  const endsSidestep = key === KEY.run ? isPress : key !== KEY.jump && !isPress;
  const axis = Math.abs(stepAlong(0)) > MIN_CUE_STEP && (endsSidestep || stepAlong(2) < MIN_CUE_STEP) ? 0 : 2;
  const sign = axis === 0 ? Math.sign(stepAlong(0)) : 1;
  const placeAt = (i: number): number => sign * states[i].position[axis];
  // Midway between two ticks, so that rounding cannot move it to another.
  const placeBefore = (i: number): number =>
    i > 0 ? placeAt(i) - Math.max(placeAt(i) - placeAt(i - 1), MIN_CUE_STEP) / 2 : -Infinity;
  const due = Math.max(0, tick + Math.min(0, shift));
  let at = Infinity;
  for (let i = due; i <= tick; i++) at = Math.min(at, placeBefore(i));
  // A player who is held up, or has stopped, counts the time since getting there.
  let reached = due;
  while (reached > 0 && placeAt(reached - 1) >= at) reached--;
  const previous =
    reached < due && changes.findLast((other) => other.tick < tick && fingerOf(other) === fingerOf(change));
  const waited = Math.max(0, due - Math.max(reached, previous ? previous.tick : 0));
  return { key, isPress, axis, sign, at, delay: waited + Math.max(0, shift) };
}

const knownCues = new WeakMap<Route, Cue[]>();

/** The cues for all of a route's changes, on time. */
export function cuesOf(route: Route): Cue[] {
  const cues = knownCues.get(route) ?? route.changes.map((change) => cueOf(route, change));
  knownCues.set(route, cues);
  return cues;
}

function hasMoved({ position: a }: State, { position: b }: State): boolean {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]) > STUCK.distance;
}

/** Keeps the first `from` ticks of a route, and plays on by the cues until it is through, fails or is stopped. */
export function play({ step }: Stepper, route: Route, from: number, cues: readonly Cue[], stop?: Stop): Route {
  const states = route.states.slice(0, from + 1);
  const changes = route.changes.filter(({ tick }) => tick < from);
  const fingers = [0, 1, 2]
    .map((finger) => ({ queue: cues.filter((cue) => fingerOf(cue) === finger), next: 0, waited: 0 }))
    .filter(({ queue }) => queue.length > 0);
  let held = keysAt(route, from - 1);
  let cuesLeft = cues;
  let stuckTicks = 0;
  for (let tick = from, state = states[from]; state.outcome === 'going' && tick < MAX_TICKS; tick++) {
    held &= ~KEY.jump;
    for (const finger of fingers) {
      while (finger.next < finger.queue.length) {
        const cue = finger.queue[finger.next];
        if (finger.waited === 0 && cue.sign * state.position[cue.axis] < cue.at) break;
        stuckTicks = 0;
        if (finger.waited++ < cue.delay) break;
        held = withChange(held, cue);
        changes.push({ key: cue.key, isPress: cue.isPress, tick });
        finger.next++;
        finger.waited = 0;
        cuesLeft = cuesLeft.filter((other) => other !== cue);
      }
    }
    const previous = state;
    state = step(state, held);
    states.push(state);
    stuckTicks = hasMoved(previous, state) ? 0 : stuckTicks + 1;
    if (stuckTicks >= STUCK.ticks || stop?.(state, previous, cuesLeft)) break;
  }
  return { states, changes };
}

/** Plays from rest at `start`. */
export function playFrom(stepper: Stepper, start: Vec3, cues: readonly Cue[], stop?: Stop): Route {
  return play(stepper, { states: [stepper.startAt(start)], changes: [] }, 0, cues, stop);
}

/** Plays a route by its cues, from its own start. */
export function replay(stepper: Stepper, route: Route): Route {
  return playFrom(stepper, route.states[0].position, cuesOf(route));
}

/** Plays a route with each change late by its number of ticks. Null if a line-up then ends where nobody can stand. */
export function playShifted(ground: Playground, route: Route, shifts: readonly number[], stop?: Stop): Route | null {
  const { states, changes } = route;
  const onTime = cuesOf(route);
  const cues = onTime.map((cue, i) => (shifts[i] && !isLineUp(changes[i]) ? cueOf(route, changes[i], shifts[i]) : cue));
  if (shifts[0] && isLineUp(changes[0])) {
    const metres = (changes[0].key === KEY.right ? 1 : -1) * shifts[0] * ground.sidestep;
    const start = placeBeside(ground.arena, states[0].position, metres);
    return start ? playFrom(ground, start, cues, stop) : null;
  }
  // Until the first error, the attempt is the route's own run.
  const firstError = changes.reduce(
    (first, { tick }, i) => (shifts[i] ? Math.min(first, Math.max(0, tick + Math.min(0, shifts[i]))) : first),
    states.length - 1,
  );
  // A cue that is counting time by then must be played from where it began to.
  const from = changes.reduceRight(
    (first, { tick }, i) => (tick >= first ? Math.min(first, Math.max(0, tick - onTime[i].delay)) : first),
    firstError,
  );
  return play(
    ground,
    route,
    from,
    cues.filter((_, i) => changes[i].tick >= from),
    stop,
  );
}
