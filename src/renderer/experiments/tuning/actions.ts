// Taking a tuning's answer to Run, and its goal back to the form.
import type { SweepKey } from '../../../bridge/calls/sweeps';
import { InputError } from '../../../core/input-error';
import { flattenOverrides } from '../../../core/session/config';
import { contentOf } from '../../../core/sweep/grid';
import type { SweepPlan } from '../../../core/sweep/plan';
import type { Goal } from '../../../core/tuning/goal';
import type { Step } from '../../../core/tuning/record';
import { bridge } from '../../host';
import { restoreDraft } from '../../stores/draft';
import { showView } from '../../stores/navigation';
import { clearRun, isOccupied, useRun } from '../../stores/run';
import { attempt } from '../../stores/toasts';
import { editPlan } from '../plan/plan-form';
import { showPage } from '../store';
import { editGoal } from './goal-form';

/** Sets Run up to repeat the step's first run. It starts nothing. */
export function openInRun(sweep: SweepKey, plan: SweepPlan, { settings, seeds: [seed] }: Step): Promise<void> {
  return attempt(async () => {
    await bridge().call('admitSweepGenerator', { sweep });
    if (isOccupied(useRun.getState())) throw new InputError('A session is under way in Run. Stop it first.');
    const { preset, distance, duration } = plan;
    const overrides = { ...Object.fromEntries(flattenOverrides(plan.settings)), ...settings };
    clearRun();
    restoreDraft({ preset, content: contentOf(plan), seed, limits: { distance, duration } }, overrides);
    showView('run');
  });
}

export async function copyTuning(sweep: SweepKey, plan: SweepPlan, goal: Goal): Promise<void> {
  await attempt(() => bridge().call('admitSweepGenerator', { sweep }));
  editPlan({ ...plan, conditions: [], seeds: goal.seeds });
  editGoal(goal);
  showPage('tune');
}
