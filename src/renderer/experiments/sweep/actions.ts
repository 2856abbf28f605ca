// Starting, resuming and cancelling a sweep.

import type { SweepKey, SweepToOpen } from '../../../bridge/calls/sweeps';
import type { CallOptions } from '../../../bridge/client/bridge';
import type { CallInput } from '../../../bridge/contract';
import type { Progress } from '../../../bridge/wire';
import type { SweepPlan } from '../../../core/sweep/plan';
import type { TypedGoal } from '../../../core/tuning/check';
import { bridge } from '../../host';
import { openInReview } from '../../stores/navigation';
import { attempt } from '../../stores/toasts';
import { save } from '../exports';
import { editPlan } from '../plan/plan-form';
import { listSweeps, refreshSweeps, showPage, useExperiments } from '../store';
import { withTimeLeft } from '../time-left';
import { playSweep } from './player';

/** While a headless sweep runs, its results are read again this often. */
const REFRESH_MS = 2000;

/** Waits for each listing, or on a busy machine each would be superseded by the next and never shown. */
async function followResults(signal: AbortSignal): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (signal.aborted) return;
    // If main cannot be reached, the sweep's own call says so, once.
    await listSweeps().catch(() => {});
  }
}

async function runHeadless(key: SweepKey, options: Required<CallOptions>): Promise<void> {
  const running = new AbortController();
  void followResults(running.signal);
  try {
    const { jobs } = useExperiments.getState();
    await bridge().call('runSweep', { sweep: key, jobs }, { ...options, onProgress: withTimeLeft(options.onProgress) });
  } finally {
    running.abort();
  }
  await refreshSweeps();
  await bridge().call('concludeSweep', { sweep: key, problem: null }, options);
}

/** Runs whatever is missing, failed runs included. */
export async function resumeSweep(key: SweepKey, isRendered: boolean): Promise<void> {
  if (useExperiments.getState().job) return;
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const onProgress = (progress: Progress): void => useExperiments.setState({ job: { key, progress, cancel } });
  onProgress({ label: 'Starting', fraction: null });
  await attempt(() => (isRendered ? playSweep : runHeadless)(key, { signal: controller.signal, onProgress }));
  await refreshSweeps();
  useExperiments.setState({ job: null });
}

let isStarting = false;

/** Ignores calls while a sweep is starting, so that a second click does not make a second sweep. */
export async function startSweep(plan: SweepPlan, goal?: TypedGoal): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  await attempt(async () => {
    const { key } = await bridge().call('createSweep', { plan, ...(goal && { goal }) });
    await refreshSweeps();
    showPage({ sweep: key });
    void resumeSweep(key, plan.rendered !== null);
  });
  isStarting = false;
}

export function saveSweepFile(sweep: SweepKey, file: CallInput<'saveSweepFile'>['file']): Promise<void> {
  return save('Gathering the results', (options) => bridge().save('saveSweepFile', { sweep, file }, options));
}

export function exportSweepCsv(sweep: SweepKey): Promise<void> {
  return save('Exporting the tables', (options) => bridge().save('exportSweepCsv', { sweep }, options));
}

/** Shows a sweep that was named on the command line, and plays it if that is what the command waits for. */
export async function openSweep({ key, play }: SweepToOpen): Promise<void> {
  showPage({ sweep: key });
  await refreshSweeps();
  if (play) await resumeSweep(key, true);
}

export function reviewRun(sweep: SweepKey, cell: number, seed: number): Promise<void> {
  return attempt(async () => openInReview((await bridge().call('openSweepRun', { sweep, cell, seed })).key));
}

export async function renameSweep(sweep: SweepKey, name: string): Promise<void> {
  await bridge().call('renameSweep', { sweep, name });
  await refreshSweeps();
}

/** Copies the plan to the form. If its generator has changed or is missing, a message says so. */
export async function copyPlan(sweep: SweepKey, plan: SweepPlan): Promise<void> {
  await attempt(() => bridge().call('admitSweepGenerator', { sweep }));
  editPlan(plan);
  showPage('plan');
}

export async function deleteSweep(sweep: SweepKey): Promise<void> {
  await bridge().call('deleteSweep', { sweep });
  showPage('plan');
  await refreshSweeps();
}
