// The goal as the user types it. The preset, content, seeds and fixed settings are those of the plan's form.
import { create } from 'zustand';
import { InputError } from '../../../core/input-error';
import { type CheckedTuning, checkTuning, type TypedGoal } from '../../../core/tuning/check';
import type { Goal } from '../../../core/tuning/goal';
import { newRow, type PlanForm, planOf, type Row } from '../plan/plan-form';

export interface GoalForm extends Record<'ranges' | 'target' | 'constraints', Row[]> {
  tolerance: string;
}

export type GoalCheck = (CheckedTuning & { typed: TypedGoal; problem: null }) | { problem: string };

export const useGoalForm = create<GoalForm>(() => ({
  ranges: [newRow('spawner.density', '0:100')],
  target: [newRow('metrics.objectsPerTile', '12')],
  constraints: [],
  tolerance: '',
}));

export function editGoal({ ranges, target, constraints, tolerance }: Goal): void {
  useGoalForm.setState({
    ranges: ranges.map(({ key, low, high, step }) => newRow(key, `${low}:${high}:${step}`)),
    target: [newRow(target.measure, String(target.value))],
    constraints: constraints.map(({ measure, relation, value }) => newRow(measure, `${relation} ${value}`)),
    tolerance: String(tolerance ?? ''),
  });
}

/** Leaves out empty rows. */
function joined(rows: readonly Row[], between: string): string[] {
  return rows.filter(({ key, text }) => (key + text).trim() !== '').map(({ key, text }) => key + between + text);
}

export function checkGoalForm(plan: PlanForm, { ranges, target, constraints, tolerance }: GoalForm): GoalCheck {
  const typed = {
    ranges: joined(ranges, '='),
    target: joined(target, '=').join(),
    constraints: joined(constraints, ' '),
    tolerance: tolerance.trim() || null,
  };
  try {
    const base = planOf({ ...plan, vary: [], conditions: [], quality: null });
    return { ...checkTuning(base, typed), typed, problem: null };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}
