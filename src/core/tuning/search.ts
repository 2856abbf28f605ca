// Finds settings that meet a goal, with few runs. Every trial uses the same seeds, so that their noise largely cancels.
//
//   survey     the middle, the ends, and the emptiest places
//      ↓
//   descend    try where a surrogate predicts better; failing that, step to each side; failing that, look closer
//      ↓
//   confirm    on new seeds. If they disagree, they join the search's seeds, and it descends again
//
// For the widest pit from 1 to 9 m that is never impassable, the survey finds that 5 holds and 7 fails. The surrogate of
// the constraint changes sign halfway, so the descent tries 6, then 6.5, and so on to the step, as a bisection would.
import type { Goal } from './goal';
import { clearance, latticeOf, type Point } from './lattice';
import { borderPoint, diagonalPoints, emptiestPoint, firstPoints, pointsAround, promisingPoint } from './proposals';
import {
  bestOf,
  hasReached,
  isConfirmed,
  isFeasible,
  isOnTarget,
  lossOf,
  type Readings,
  type Trial,
  toleranceOf,
  violationAmong,
} from './ranking';
import type { Outcome, Step } from './record';

export const MAX_CONFIRMATIONS = 3;
/** In trials. A grid too small for a quarter of it to be this many is still allowed them. */
const MIN_BUDGET = 16;
const MAX_BUDGET_PER_SETTING = 50;
/** As shares of a range. After a confirmation fails the search stays coarse, or it would return to the very edge. */
const [FIRST_RADIUS, RETRY_RADIUS, SHRINK] = [1 / 4, 1 / 16, 4];

export type Request = Pick<Step, 'settings' | 'seeds' | 'isConfirmation'>;

/** Makes whichever of the runs are missing, and estimates the goal's measures from all of them. */
export type Evaluate = (requests: Request[]) => Promise<Readings[]>;

/** The most runs that a tuning makes, confirmations included. */
export function maxRuns({ ranges, seeds }: Goal): number {
  const quarter = Math.max(MIN_BUDGET, Math.floor(latticeOf(ranges).cells / 4));
  return seeds * Math.min(quarter, MAX_BUDGET_PER_SETTING * ranges.length);
}

/** The answer is the last confirmation that it asks for. */
export async function search(goal: Goal, evaluate: Evaluate): Promise<Outcome> {
  const lattice = latticeOf(goal.ranges);
  const trials: Trial[] = [];
  const state = { goal, lattice, trials };
  const size = goal.ranges.length;
  /** Within one and a half steps, a point to the side is the next one. */
  const finest = 1.5 / Math.max(...lattice.steps);
  let seeds = goal.seeds;
  // One confirmation is always held back.
  let runsLeft = maxRuns(goal) - goal.seeds;
  let wasCutShort = false;

  /** Returns whether it tried any. A point is passed over if it has all of the seeds already. */
  async function tryPoints(points: readonly (Point | null)[]): Promise<boolean> {
    const chosen: Omit<Trial, 'readings'>[] = [];
    for (const point of points) {
      if (!point || clearance(point, chosen) === 0) continue;
      const runs = seeds - (trials.find((trial) => clearance(point, [trial]) === 0)?.seeds ?? 0);
      wasCutShort ||= runs > runsLeft;
      if (runs === 0 || runs > runsLeft) continue;
      runsLeft -= runs;
      chosen.push({ point, seeds });
    }
    if (chosen.length === 0) return false;
    const readings = await evaluate(
      chosen.map(({ point }) => ({ settings: lattice.settingsAt(point), seeds: [1, seeds], isConfirmation: false })),
    );
    for (const [i, trial] of chosen.entries()) {
      const earlier = trials.findIndex((other) => clearance(trial.point, [other]) === 0);
      trials[earlier < 0 ? trials.length : earlier] = { ...trial, readings: readings[i] };
    }
    return true;
  }

  /** A trial counts as the best only once it has every seed. */
  async function best(): Promise<Trial> {
    while (await tryPoints([bestOf(goal, trials).point]));
    return bestOf(
      goal,
      trials.filter((trial) => trial.seeds === seeds),
    );
  }

  const isDone = (trial: Trial): boolean => isOnTarget(goal, trial, toleranceOf(goal, trials));
  const fallsShort = (): boolean => !hasReached(goal, bestOf(goal, trials), toleranceOf(goal, trials));

  /** Nothing yet shows which way is better. */
  function isLevel(): boolean {
    const feasible = trials.filter((trial) => isFeasible(goal, trial));
    const scores =
      feasible.length > 0 ? feasible.map((one) => lossOf(goal, one)) : trials.map(violationAmong(goal, trials));
    return new Set(scores).size === 1;
  }

  async function explore(count: number, isWanted: () => boolean = () => true): Promise<void> {
    for (let i = 0; i < count && isWanted() && !isDone(await best()); i++) {
      await tryPoints([(isLevel() && borderPoint(state)) || emptiestPoint(state)]);
    }
  }

  async function descend(firstRadius: number, lastRadius: number): Promise<void> {
    let [radius, misses] = [firstRadius, 0];
    for (let centre = await best(); !isDone(centre); centre = await best()) {
      const gap = radius / SHRINK / 2;
      const isWorthGuessing = misses <= size + 1;
      const guessed = isWorthGuessing && (await tryPoints([promisingPoint(state, centre, 2 * radius, gap)]));
      if (!guessed) await tryPoints(pointsAround(state, centre.point, radius));
      if (!guessed && radius <= finest && (await best()) === centre)
        await tryPoints(diagonalPoints(state, centre.point));
      if ((await best()) !== centre) misses = 0;
      else if (guessed) misses++;
      else if (radius <= lastRadius) return;
      else [radius, misses] = [radius / SHRINK, 0];
    }
  }

  await tryPoints(firstPoints(lattice));
  if (typeof goal.target.value !== 'number') await explore(2 * size);
  await explore(6 * size, isLevel);
  await descend(FIRST_RADIUS, finest);
  // Before calling it out of reach, look where the descent did not go.
  const found = await best();
  await explore(4 * size, fallsShort);
  if ((await best()) !== found) await descend(FIRST_RADIUS, finest);

  for (let attempt = 1; ; attempt++) {
    const answer = await best();
    const settings = lattice.settingsAt(answer.point);
    const [readings] = await evaluate([{ settings, seeds: [seeds + 1, seeds + goal.seeds], isConfirmation: true }]);
    const tolerance = toleranceOf(goal, trials);
    if (!hasReached(goal, answer, tolerance))
      return { status: attempt > 1 ? 'unconfirmed' : 'out-of-reach', tolerance, wasCutShort };
    if (isConfirmed(goal, readings, tolerance)) return { status: 'met', tolerance, wasCutShort };
    seeds += goal.seeds;
    runsLeft -= goal.seeds;
    if (attempt === MAX_CONFIRMATIONS || runsLeft < seeds) return { status: 'unconfirmed', tolerance, wasCutShort };
    // The confirmation has made these runs already.
    runsLeft += goal.seeds;
    await tryPoints([answer.point]);
    await descend(RETRY_RADIUS, tolerance === null ? RETRY_RADIUS : finest);
  }
}
