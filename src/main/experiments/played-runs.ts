// The runs of a rendered sweep. The page plays each as a live session, recorded in one of the sweep's working folders.
import type { RunRef } from '../../bridge/calls/sweeps';
import { toFailure } from '../../bridge/wire';
import type { SweepRun } from '../../core/sweep/grid';
import { playingOrder } from '../../core/sweep/grid';
import type { CallContext } from '../handlers/context';
import { ensureFolder } from '../storage/files';
import { discardAttempt, failAttempt, newAttempt } from '../sweep/attempts';
import { missingRuns, type Sweep } from '../sweep/folder';

/** The folder of each run that is being played. */
const attempts = new Map<string, string>();

function nameOf({ sweep, cell, seed }: RunRef): string {
  return `${sweep} ${cell} ${seed}`;
}

export async function runsToPlay(sweep: Sweep): Promise<SweepRun[]> {
  return playingOrder(sweep.plan, await missingRuns(sweep));
}

/** Returns an empty folder to record the run in. */
export async function beginAttempt(ref: RunRef, { sweeps }: CallContext): Promise<string> {
  const { sweep, cell } = await sweeps.findCell(ref);
  // A page that was reloaded in the middle of this run never ended its attempt.
  const abandoned = attempts.get(nameOf(ref));
  if (abandoned) await discardAttempt(abandoned);
  const attempt = newAttempt(sweep, { cell, seed: ref.seed });
  attempts.set(nameOf(ref), attempt);
  await ensureFolder(attempt);
  return attempt;
}

export async function endAttempt(
  ref: RunRef,
  { stopped, failure }: { stopped: boolean; failure: string | null },
  { sweeps, tasks }: CallContext,
): Promise<void> {
  const { sweep, cell } = await sweeps.findCell(ref);
  const run = { cell, seed: ref.seed };
  const attempt = attempts.get(nameOf(ref)) ?? newAttempt(sweep, run);
  attempts.delete(nameOf(ref));
  if (stopped) return discardAttempt(attempt);
  const message =
    failure ??
    (await tasks.run('finishPlayedRun', { sweep, run, attempt }, { worker: 'played-runs' }).then(
      () => null,
      (error) => toFailure(error).message,
    ));
  if (message !== null) await failAttempt(sweep, run, attempt, message);
}
