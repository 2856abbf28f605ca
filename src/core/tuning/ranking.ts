// Which of two trials is nearer to the goal, and when one meets it.
import { sum } from '../analysis/statistics';
import { type Constraint, type Goal, holds, slackOf, type Target } from './goal';
import type { Point } from './lattice';
import type { Reading } from './record';

/** Without a tolerance of the user's, it is the smaller of these shares of the target's value and of the trials' spread. */
const [TARGET_SHARE, SPREAD_SHARE] = [0.01, 0.05];
/** In standard errors from the target's value: where searching stops, and where the target counts as reached. */
const [STOP_ERRORS, REACHED_ERRORS] = [0.5, 2];

/** By measure. */
export type Readings = Record<string, Reading>;

interface Measured {
  readings: Readings;
}

/** One choice of settings, measured on seeds 1 to `seeds`. */
export interface Trial extends Measured {
  point: Point;
  seeds: number;
}

/** Lower is better. */
export function lossAt({ value: wanted }: Target, value: number | null): number {
  if (value === null) return Infinity;
  return wanted === 'min' ? value : wanted === 'max' ? -value : Math.abs(value - wanted);
}

export function lossOf({ target }: Goal, { readings }: Measured): number {
  return lossAt(target, readings[target.measure].value);
}

/** The measure, one standard error worse, so that a constraint which holds is likely to hold on other seeds. */
function cautiousValue(constraint: Constraint, { readings }: Measured): number | null {
  const { value, error } = readings[constraint.measure];
  return value === null ? null : value + (constraint.relation.startsWith('<') ? error : -error);
}

export function cautiousSlack(constraint: Constraint, trial: Measured): number | null {
  const value = cautiousValue(constraint, trial);
  return value === null ? null : slackOf(constraint, value);
}

export function isSafe(constraint: Constraint, trial: Measured): boolean {
  return holds(constraint, cautiousValue(constraint, trial));
}

/** The target's measure has a value, and every constraint holds with a margin. */
export function isFeasible(goal: Goal, trial: Measured): boolean {
  return lossOf(goal, trial) < Infinity && goal.constraints.every((constraint) => isSafe(constraint, trial));
}

/** From the least value seen to the greatest. */
function spreadOf(measure: string, trials: readonly Measured[]): number {
  const values = trials.flatMap(({ readings }) => readings[measure].value ?? []);
  return values.length > 0 ? Math.max(...values) - Math.min(...values) : 0;
}

/** By how much a trial misses the constraints, each in its own spread. No value is worse than any. */
export function violationAmong(goal: Goal, trials: readonly Measured[]): (trial: Measured) => number {
  const spreads = goal.constraints.map(({ measure }) => spreadOf(measure, trials) || 1);
  return (trial) =>
    sum(goal.constraints.map((one, i) => Math.max(0, -(cautiousSlack(one, trial) ?? -Infinity)) / spreads[i]));
}

/** Feasible trials come first, by their loss; then the others, by their violation. Of equals, the earlier wins. */
export function bestOf<One extends Measured>(goal: Goal, trials: readonly One[]): One {
  const violation = violationAmong(goal, trials);
  const rank = (trial: Measured): number[] =>
    isFeasible(goal, trial) ? [0, 0, lossOf(goal, trial)] : [1, violation(trial), lossOf(goal, trial)];
  return trials.reduce((best, trial) => {
    const [a, b] = [rank(trial), rank(best)];
    const first = a.findIndex((value, i) => value !== b[i]);
    return first >= 0 && a[first] < b[first] ? trial : best;
  });
}

/** Null for `max` and `min`. */
export function toleranceOf({ target, tolerance }: Goal, trials: readonly Measured[]): number | null {
  if (typeof target.value !== 'number') return null;
  const spread = spreadOf(target.measure, trials);
  return tolerance ?? Math.min(TARGET_SHARE * (Math.abs(target.value) || spread), SPREAD_SHARE * spread);
}

/** Whether the target's measure has a value, no further than `limit` from the one wanted. */
export function isWithin({ target }: Goal, readings: Readings, limit: number | null): boolean {
  const { value } = readings[target.measure];
  return value !== null && (limit === null || lossAt(target, value) <= limit + 1e-12 * Math.abs(value));
}

export function meetsConstraints({ constraints }: Goal, readings: Readings): boolean {
  return constraints.every((constraint) => holds(constraint, readings[constraint.measure].value));
}

/** Whether searching on is pointless. A tolerance of the user's must hold on new seeds too, so noise halves it. */
export function isOnTarget(goal: Goal, trial: Measured, tolerance: number | null): boolean {
  if (tolerance === null || !isFeasible(goal, trial)) return false;
  const { error } = trial.readings[goal.target.measure];
  const limit = goal.tolerance === null ? Math.max(tolerance, STOP_ERRORS * error) : tolerance / (error > 0 ? 2 : 1);
  return isWithin(goal, trial.readings, limit);
}

/** Whether the search met the goal on its own seeds. Only the default tolerance allows for noise. */
export function hasReached(goal: Goal, { readings }: Measured, tolerance: number | null): boolean {
  const noise = goal.tolerance === null ? REACHED_ERRORS * readings[goal.target.measure].error : 0;
  return (
    meetsConstraints(goal, readings) && isWithin(goal, readings, tolerance === null ? null : Math.max(tolerance, noise))
  );
}

/** With the default tolerance, a noisy estimate also confirms a value that its 95% interval holds. */
export function isConfirmed(goal: Goal, readings: Readings, tolerance: number | null): boolean {
  const { interval, error } = readings[goal.target.measure];
  const wanted = Number(goal.target.value);
  const isInside = goal.tolerance === null && error > 0 && interval && interval[0] <= wanted && wanted <= interval[1];
  return meetsConstraints(goal, readings) && (isInside || isWithin(goal, readings, tolerance));
}
