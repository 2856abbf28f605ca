// What a reload keeps, and when it asks first. Session storage belongs to one window, and ends with it.
import { z } from 'zod';
import { messageOf, parseOrExplain } from '../../core/input-error';
import { resolveConfig } from '../../core/registry/presets';
import { scenarioNamed } from '../../core/registry/scenarios';
import { headerSchema } from '../../core/session/header';
import { newRow, type PlanForm, type Row, usePlanForm } from '../experiments/plan/plan-form';
import { useExperiments } from '../experiments/store';
import { type GoalForm, useGoalForm } from '../experiments/tuning/goal-form';
import { pauseRun } from '../run/actions';
import { restoreDraft, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { showToast } from '../stores/toasts';

const CHOICES_KEY = 'outrider.run.choices';
/** Apart from the choices, because it is large and seldom changes. */
const CONTENT_KEY = 'outrider.run.content';
const PLAN_KEY = 'outrider.plan';
const GOAL_KEY = 'outrider.goal';

const choicesSchema = headerSchema
  .pick({ preset: true, seed: true, limits: true, participant: true })
  .extend({ overrides: z.record(z.string(), z.unknown()) });

/** Keys whose values did not fit in the storage, which holds about 5 MB. */
const tooLarge = new Set<string>();

function keep(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    tooLarge.delete(key);
  } catch {
    sessionStorage.removeItem(key);
    tooLarge.add(key);
  }
}

function kept(key: string): unknown {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null');
}

function restoreRunSetup(): void {
  const [saved, savedContent] = [kept(CHOICES_KEY), kept(CONTENT_KEY)];
  if (!saved) return;
  const { overrides, ...choices } = parseOrExplain(choicesSchema, saved, 'The setup');
  const scenario = scenarioNamed(resolveConfig(choices.preset).scenario);
  if (savedContent) {
    // Checked, since another version may have saved it.
    parseOrExplain(scenario.contentSchema, savedContent, 'The track');
    restoreDraft({ ...choices, content: savedContent }, overrides);
  } else {
    restoreDraft({ ...choices, content: scenario.defaultContent(), participant: undefined }, overrides);
    showToast('danger', 'The track, prefabs and scenery were too large to keep through the reload. Choose them again.');
  }
}

function keepRunSetup(): void {
  try {
    restoreRunSetup();
  } catch (error) {
    showToast('danger', `The track and settings were reset by the reload. Choose them again. ${messageOf(error)}`);
  }
  keep(CONTENT_KEY, useDraft.getState().plan.content);
  useDraft.subscribe(({ plan: { config, content, ...choices }, overrides }, before) => {
    keep(CHOICES_KEY, { ...choices, overrides });
    if (content !== before.plan.content) keep(CONTENT_KEY, content);
  });
}

function renumber(rows: Row[]): Row[] {
  return rows.map(({ key, text }) => newRow(key, text));
}

function keepGoalForm(): void {
  const form = kept(GOAL_KEY) as GoalForm | null;
  if (form) {
    const [ranges, target, constraints] = [form.ranges, form.target, form.constraints].map(renumber);
    useGoalForm.setState({ ...form, ranges, target, constraints });
  }
  useGoalForm.subscribe((next) => keep(GOAL_KEY, next));
}

function keepPlanForm(): void {
  const form = kept(PLAN_KEY) as PlanForm | null;
  if (form) {
    const { vary, settings, conditions } = form;
    usePlanForm.setState({
      ...form,
      vary: renumber(vary),
      settings: renumber(settings),
      conditions: renumber(conditions),
    });
  }
  usePlanForm.subscribe((next) => keep(PLAN_KEY, next));
}

/** Restores the Run view's setup and the sweep being planned, and has a reload ask before it ends a run or a sweep. */
export function prepareForReload(): void {
  keepRunSetup();
  keepPlanForm();
  keepGoalForm();
  addEventListener('beforeunload', (event) => {
    // The prompt blocks the page, which would otherwise be measured as one long frame.
    pauseRun();
    if (isOccupied(useRun.getState()) || useExperiments.getState().job || tooLarge.size > 0) event.preventDefault();
  });
}

/** Whether leaving the page would end a run or a sweep, or drop typed text. It pauses a running session. */
export function hasWorkInProgress(): boolean {
  return !dispatchEvent(new Event('beforeunload', { cancelable: true }));
}
