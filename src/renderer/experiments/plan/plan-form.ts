// The form in which the user types a plan, and its conversion to and from a plan.
import { create } from 'zustand';
import { InputError, quote } from '../../../core/input-error';
import { wordKeysIn } from '../../../core/registry/scenarios';
import {
  flattenOverrides,
  type Overrides,
  parseAssignment,
  parseValue,
  valueText,
  type WordKeys,
} from '../../../core/session/config';
import { type CheckedPlan, checkPlan } from '../../../core/sweep/check';
import { newPlan, type PlanFile, type SweepPlan } from '../../../core/sweep/plan';

export interface Row {
  id: number;
  /** A setting's key, or a condition's name. */
  key: string;
  text: string;
}

export type RowList = 'vary' | 'settings' | 'conditions';

export interface PlanForm
  extends Record<'name' | 'description' | 'preset' | 'seeds' | 'distance' | 'duration' | 'width' | 'height', string>,
    Record<RowList, Row[]> {
  /** Null for a headless sweep. */
  quality: 'low' | 'high' | null;
  /** These have no fields, and are kept as they were loaded. */
  charts: SweepPlan['charts'];
  content: unknown;
}

export type FormCheck = ({ plan: SweepPlan; problem: null } & CheckedPlan) | { plan: null; problem: string };

let nextId = 1;

export function newRow(key = '', text = ''): Row {
  return { id: nextId++, key, text };
}

/** A word that would read back as something else, or split a list, keeps its quotation marks. */
function typed(value: unknown): string {
  const isAmbiguous = typeof value === 'string' && (parseValue(value) !== value || /[,:;]|^$/.test(value));
  return isAmbiguous ? JSON.stringify(value) : valueText(value);
}

function conditionText({ preset, settings }: SweepPlan['conditions'][number]): string {
  const entries = flattenOverrides({ ...(preset && { preset }), ...settings });
  return entries.map(([key, value]) => `${key}=${typed(value)}`).join('; ');
}

export function formOf(plan: SweepPlan): PlanForm {
  const { name, description, preset, rendered, charts, content } = plan;
  return {
    name,
    description,
    preset,
    vary: Object.entries(plan.vary).map(([key, values]) => newRow(key, values.map(typed).join(', '))),
    settings: flattenOverrides(plan.settings).map(([key, value]) => newRow(key, typed(value))),
    conditions: plan.conditions.map((condition) => newRow(condition.name, conditionText(condition))),
    seeds: String(plan.seeds),
    distance: String(plan.distance ?? ''),
    duration: String(plan.duration ?? ''),
    width: String(rendered?.width ?? 1280),
    height: String(rendered?.height ?? 720),
    quality: rendered?.quality ?? null,
    charts,
    content,
  };
}

/** Leaves out empty rows. `what` names the list in errors. */
function entriesOf(rows: readonly Row[], what: string): [key: string, text: string][] {
  const entries = rows.map(({ key, text }): [string, string] => [key.trim(), text.trim()]);
  return entries.filter(([key, text], i) => {
    if (key === '' && text !== '') throw new InputError(`${what}: found ${quote(text)}, expected a name beside it.`);
    if (key !== '' && entries.findIndex(([other]) => other === key) < i) {
      throw new InputError(`${what}: found ${quote(key)} twice, expected it once.`);
    }
    return key !== '';
  });
}

function conditionOf([name, text]: [string, string], wordKeys: WordKeys): NonNullable<PlanFile['conditions']>[number] {
  const assignments = (text.match(/(?:"(?:[^"\\]|\\.)*"|[^;])+/g) ?? []).filter((part) => part.trim() !== '');
  const { preset, ...settings }: Overrides = Object.fromEntries(
    assignments.map((part) => parseAssignment(part, wordKeys)),
  );
  return { name, settings, ...(preset !== undefined && { preset: valueText(preset) }) };
}

/** The value is not checked here: the plan's schema refuses anything but a number. */
function numberOf(text: string): number {
  return parseValue(text) as number;
}

/** Throws an InputError for a form that is not a valid plan. */
export function planOf(form: PlanForm): SweepPlan {
  const { description, preset, quality, charts, content } = form;
  const limit = (text: string): number | null => (text.trim() === '' ? null : numberOf(text));
  const wordKeys = wordKeysIn(content);
  const settings = entriesOf(form.settings, 'Fixed settings').map(([key, text]) => [
    key,
    parseValue(text, wordKeys.has(key)),
  ]);
  return newPlan({
    name: form.name.trim(),
    description,
    preset,
    settings: Object.fromEntries(settings),
    conditions: entriesOf(form.conditions, 'Conditions').map((entry) => conditionOf(entry, wordKeys)),
    vary: Object.fromEntries(entriesOf(form.vary, 'Varied settings')),
    seeds: numberOf(form.seeds),
    distance: limit(form.distance),
    duration: limit(form.duration),
    rendered: quality && { width: numberOf(form.width), height: numberOf(form.height), quality },
    charts,
    content,
  });
}

export function checkForm(form: PlanForm): FormCheck {
  try {
    const plan = planOf(form);
    return { plan, problem: null, ...checkPlan(plan) };
  } catch (error) {
    if (error instanceof InputError) return { plan: null, problem: error.message };
    throw error;
  }
}

export function firstPlan(): SweepPlan {
  return newPlan({ vary: { 'spawner.density': [10, 25, 50] }, seeds: 10, distance: 500 });
}

export const usePlanForm = create<PlanForm>(() => formOf(firstPlan()));

export function editPlan(plan: SweepPlan): void {
  usePlanForm.setState(formOf(plan));
}
