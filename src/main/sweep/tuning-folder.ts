// A tuning's folder is a sweep's, with a condition for each trial, and tuning.json beside the plan.
import { InputError } from '../../core/input-error';
import { isSameJson } from '../../core/same-json';
import { checkPlan } from '../../core/sweep/check';
import type { Condition, SweepPlan } from '../../core/sweep/plan';
import type { CheckedTuning } from '../../core/tuning/check';
import { latticeOf } from '../../core/tuning/lattice';
import { firstPoints } from '../../core/tuning/proposals';
import { newTuning, parseTuning, type Tuning } from '../../core/tuning/record';
import { exists, readUserJson, saveFile } from '../storage/files';
import { inSweep, openSweep, type Sweep, savePlan, startSweep } from './folder';

/** Null if the folder holds no tuning. */
export async function readTuning(folder: string): Promise<Tuning | null> {
  const file = inSweep({ folder }, 'tuning');
  return (await exists(file)) ? parseTuning(await readUserJson(file), file) : null;
}

export async function saveTuning({ folder }: Sweep, tuning: Tuning): Promise<void> {
  await saveFile(inSweep({ folder }, 'tuning'), `${JSON.stringify(tuning)}\n`, { flush: true });
}

/** The number of the trial with these settings; 0 if there is none. */
export function trialWith({ conditions }: SweepPlan, settings: Condition['settings']): number {
  return 1 + conditions.findIndex((condition) => isSameJson(condition.settings, settings));
}

function withTrials(plan: SweepPlan, trials: readonly Condition['settings'][]): SweepPlan {
  const conditions = [...plan.conditions];
  for (const settings of trials) {
    if (!trialWith({ ...plan, conditions }, settings))
      conditions.push({ name: `trial ${conditions.length + 1}`, settings });
  }
  return { ...plan, conditions };
}

/** Makes the folder, or resumes the same tuning in it. Throws an InputError before anything is written. */
export async function startTuning(folder: string, { plan, goal }: CheckedTuning): Promise<Sweep> {
  const found = await readTuning(folder);
  if (found && !isSameJson(found.goal, goal)) {
    throw new InputError(
      `${folder} holds a tuning with other ranges, seeds or goal, which was left as it is. Choose another folder.`,
    );
  }
  const lattice = latticeOf(goal.ranges);
  const { conditions, seeds } = found
    ? (await openSweep(folder)).plan
    : withTrials(plan, firstPoints(lattice).map(lattice.settingsAt));
  const sweep = await startSweep(folder, { ...plan, conditions, seeds });
  if (!found) await saveTuning(sweep, newTuning(goal));
  return sweep;
}

/** Adds those that the plan lacks. A trial never changes its number, so its runs stay its own. */
export async function addTrials(folder: string, trials: readonly Condition['settings'][]): Promise<Sweep> {
  const { plan: before } = await openSweep(folder);
  const { started } = before;
  if (started?.fingerprint !== checkPlan(before).fingerprint) {
    throw new InputError(
      `The runs in ${folder} were made before its plan was edited, or by an Outrider that simulates differently. Choose another folder.`,
    );
  }
  const plan = withTrials(before, trials);
  if (plan.conditions.length === before.conditions.length) return { folder, plan };
  const sweep = { folder, plan: { ...plan, started: { ...started, fingerprint: checkPlan(plan).fingerprint } } };
  await savePlan(sweep);
  return sweep;
}
