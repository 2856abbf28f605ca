// Which of two trials is nearer to the goal, and when one meets it.
import { sum } from '../analysis/statistics';
import { type Constraint, type Goal, holds, slackOf, type Target } from './goal';
import type { Point } from './lattice';
import type { Reading } from './record';

/** Without a tolerance of the user's, it is this share of the target's value. */
const TOLERANCE_SHARE = 0.01;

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

/** Null for `max` and `min`. It is less than the usual share where the measure hardly varies. */
export function toleranceOf({ target, tolerance }: Goal, trials: readonly Measured[]): number | null {
  if (typeof target.value !== 'number') return null;
  const size = Math.min(Math.abs(target.value) || Infinity, spreadOf(target.measure, trials));
  return tolerance ?? TOLERANCE_SHARE * size;
}

/** Whether the measure is within the tolerance of the target's value, or within so many standard `errors`. */
export function isNear(goal: Goal, readings: Readings, tolerance: number | null, errors: number): boolean {
  const { value, error } = readings[goal.target.measure];
  if (value === null || tolerance === null) return value !== null;
  return lossAt(goal.target, value) <= Math.max(tolerance + 1e-12 * Math.abs(value), errors * error);
}

export function meetsConstraints({ constraints }: Goal, readings: Readings): boolean {
  return constraints.every((constraint) => holds(constraint, readings[constraint.measure].value));
}
