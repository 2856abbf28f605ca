// The points that a search tries next.
import { clamp } from '../math/portable';
import { type Random, randomBetween, randomStream } from '../math/random';
import type { Constraint, Goal } from './goal';
import { clearance, distance, type Lattice, type Point } from './lattice';
import { cautiousSlack, isFeasible, isSafe, lossAt, lossOf, type Trial, violationAmong } from './ranking';
import { fitSurrogate } from './surrogate';

/** For each setting: the trials that a surrogate is fitted to, and the candidates that are scored. */
const NEIGHBOURS = 10;
const CANDIDATES = 150;
/** In a range of more steps than this, one step is not worth the trials that diagonal moves take. */
const MAX_COARSE_STEPS = 40;

export interface SearchState {
  goal: Goal;
  lattice: Lattice;
  trials: readonly Trial[];
}

type Surrogate = (point: Point) => number;

/** The same for the same history, so a search that is resumed takes the same path. */
function randomFor({ trials }: SearchState): Random {
  return randomStream(trials.length, 'tuning');
}

/** The middle, then the two ends of the diagonal, then one setting at a time at its high end. */
export function firstPoints({ steps, snap }: Lattice): Point[] {
  const all = (position: number): number[] => steps.map(() => position);
  const single = steps.length > 1 ? steps.map((_, axis) => all(0.5).with(axis, 1)) : [];
  return [all(0.5), all(0), all(1), ...single].map(snap);
}

/** The point farthest from any trial, of many at random. */
export function emptiestPoint(state: SearchState): Point {
  const { lattice, trials } = state;
  const random = randomFor(state);
  const candidates = Array.from({ length: CANDIDATES * lattice.steps.length }, () => {
    // Some fall outside, and so land on the ends.
    const point = lattice.snap(lattice.steps.map(() => randomBetween(random, -0.1, 1.1)));
    return { point, room: clearance(point, trials) };
  });
  return candidates.reduce((best, one) => (one.room > best.room ? one : best)).point;
}

/** Halfway between the nearest two trials of which one is feasible and the other not, if there is room. */
export function borderPoint({ goal, lattice, trials }: SearchState): Point | null {
  const [inside, outside] = [true, false].map((side) => trials.filter((trial) => isFeasible(goal, trial) === side));
  const pairs = inside.flatMap((a) => outside.map((b) => [a.point, b.point]));
  const [nearest] = pairs.sort(([a, b], [c, d]) => distance(a, b) - distance(c, d));
  const middle = nearest && lattice.snap(nearest[0].map((position, axis) => (position + nearest[1][axis]) / 2));
  return middle && clearance(middle, trials) > 0 ? middle : null;
}

/** `radius`, but at least one step, to either side in each setting. It leaves out what a trial has nearly covered. */
export function pointsAround({ lattice, trials }: SearchState, centre: Point, radius: number): Point[] {
  return lattice.steps
    .flatMap((steps, axis) =>
      [1, -1].map((side) => lattice.snap(centre.with(axis, centre[axis] + side * Math.max(radius, 1 / steps)))),
    )
    .filter((point) => clearance(point, trials) > 0.6 * distance(point, centre));
}

/** Fitted to the nearest trials that have a value. */
function fitNear(trials: readonly Trial[], centre: Point, read: (trial: Trial) => number | null): Surrogate {
  const nearest = trials
    .filter((trial) => Number.isFinite(read(trial)))
    .sort((a, b) => distance(a.point, centre) - distance(b.point, centre))
    .slice(0, NEIGHBOURS * centre.length);
  if (nearest.length === 0) return () => 0;
  return fitSurrogate(
    nearest.map(({ point }) => point),
    nearest.map((trial) => read(trial) as number),
  );
}

/** Positive where the test is likely to pass. Its zero lies halfway between a pass and a failure. */
function fitSide(trials: readonly Trial[], centre: Point, passes: (trial: Trial) => boolean): Surrogate {
  const side = fitNear(trials, centre, (trial) => (passes(trial) ? 1 : -1));
  const [passed, failed] = [true, false].map((result) => trials.filter((trial) => passes(trial) === result));
  // A smooth curve through a jump swings back above zero among the failures.
  return (point) => (clearance(point, passed) > 2 * clearance(point, failed) ? -1 : side(point));
}

/** A measure that is level where the constraint holds, as "never impassable" is, says nothing of how near the edge is. */
function fitConstraint(trials: readonly Trial[], centre: Point, constraint: Constraint): Surrogate {
  const slacks = trials.filter((trial) => isSafe(constraint, trial)).map((trial) => cautiousSlack(constraint, trial));
  const isGraded = new Set(slacks).size > slacks.length / 2 && slacks.some((slack) => slack !== 0);
  if (isGraded) return fitNear(trials, centre, (trial) => cautiousSlack(constraint, trial));
  return fitSide(trials, centre, (trial) => isSafe(constraint, trial));
}

/** From feasible trials only: beyond a constraint the measure may jump, as a success rate does when stretches become impassable. */
function fitLoss({ goal, trials }: SearchState, centre: Point): Surrogate {
  const feasible = trials.filter((trial) => isFeasible(goal, trial));
  const measure = fitNear(feasible, centre, ({ readings }) => readings[goal.target.measure].value);
  return (point) => lossAt(goal.target, measure(point));
}

/** One step in each of two settings, where that should be better. It follows an edge that blocks every single step. */
export function diagonalPoints(state: SearchState, centre: Point): Point[] {
  const { lattice, trials } = state;
  const moves = lattice.steps.flatMap((steps, axis) =>
    steps <= MAX_COARSE_STEPS ? [1, -1].map((side) => ({ axis, to: centre[axis] + side / steps })) : [],
  );
  const loss = fitLoss(state, centre);
  // The smallest gains come first, as they are the likeliest to stay inside the edge.
  return moves
    .flatMap((a) => moves.filter((b) => a.axis < b.axis).map((b) => centre.with(a.axis, a.to).with(b.axis, b.to)))
    .map(lattice.snap)
    .filter((point) => clearance(point, trials) > 0 && loss(point) < loss(centre))
    .sort((a, b) => loss(b) - loss(a))
    .slice(0, centre.length);
}

/** The predicted loss, or Infinity where a constraint is predicted to fail. Until one holds, the violation. */
function predictLoss(state: SearchState, centre: Trial): Surrogate {
  const { goal, trials } = state;
  if (!isFeasible(goal, centre)) return fitNear(trials, centre.point, violationAmong(goal, trials));
  const limits = [
    fitSide(trials, centre.point, (trial) => lossOf(goal, trial) < Infinity),
    ...goal.constraints.map((constraint) => fitConstraint(trials, centre.point, constraint)),
  ];
  const loss = fitLoss(state, centre.point);
  return (point) => (limits.every((limit) => limit(point) >= -1e-9) ? loss(point) : Infinity);
}

/** The untried point within `reach` of the centre, and `gap` from any trial, that is predicted best. Null if none beats it. */
export function promisingPoint(state: SearchState, centre: Trial, reach: number, gap: number): Point | null {
  const { lattice, trials } = state;
  const [random, predict] = [randomFor(state), predictLoss(state, centre)];
  const candidates = CANDIDATES * lattice.steps.length;
  let best = { point: centre.point, loss: predict(centre.point) };
  for (let i = 0; i < candidates; i++) {
    const size = reach * random() * (1 - i / candidates);
    const point = lattice.snap(
      best.point.map((position, axis) => {
        const [from, step] = [centre.point[axis], 1 / lattice.steps[axis]];
        const limit = Math.max(reach, step);
        return clamp(position + randomBetween(random, -1, 1) * (size + step), from - limit, from + limit);
      }),
    );
    const loss = predict(point);
    if (loss < best.loss - 1e-9 * Math.abs(loss) && clearance(point, trials) > gap) best = { point, loss };
  }
  return best.point === centre.point ? null : best.point;
}
