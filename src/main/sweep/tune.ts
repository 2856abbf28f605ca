// Runs a tuning's search. It always starts from the beginning, and finds the runs that it has made before.
import { formatCount } from '../../core/analysis/format';
import type { Measure } from '../../core/analysis/measure';
import { InputError } from '../../core/input-error';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { scorerErrors } from '../../core/runner/report/scorer-views';
import { cellsOf, describeValues, runName, type SweepRun } from '../../core/sweep/grid';
import { measuresOf } from '../../core/sweep/measures';
import { type CellResults, createCellTally, type RunFailure } from '../../core/sweep/results';
import { scorersOf } from '../../core/sweep/scorers';
import { type Goal, measuresIn } from '../../core/tuning/goal';
import { newTuning, type Reading, type Step, standardError, type Tuning } from '../../core/tuning/record';
import { type Request, search } from '../../core/tuning/search';
import { BUILT } from '../installation';
import { namesIn } from '../storage/files';
import { createTaskRunner } from '../tasks/task-runner';
import { readRunResult } from './attempts';
import { inSweep, openSweep, runFolder, type Sweep } from './folder';
import { defaultJobs, type PoolOptions, runSweep } from './pool';
import { readSweepResults } from './read';
import { addTrials, saveTuning, trialWith } from './tuning-folder';

export interface TuneOptions extends Pick<PoolOptions, 'jobs' | 'signal' | 'onProgress'> {
  onStep?(step: Step): void;
}

function runsFor({ plan }: Sweep, { settings, seeds: [first, last] }: Request): SweepRun[] {
  const cell = cellsOf(plan)[trialWith(plan, settings) - 1];
  return Array.from({ length: last - first + 1 }, (_, i) => ({ cell, seed: first + i }));
}

/** With the estimates of every measure, and not only the goal's. */
async function measureStep(sweep: Sweep, goal: Goal, request: Request): Promise<[Step, CellResults]> {
  const runs = runsFor(sweep, request);
  const summaries = [];
  for (const run of runs) {
    const { summary } = await readRunResult(sweep, run);
    // The answers before a failure are a biased sample, so the search must not rank a trial by them.
    const [error] = scorerErrors(scorersOf(summary));
    if (error)
      throw failedRun(sweep, { ...run, message: `${error} To try it again, delete ${runFolder(sweep, run)}.` });
    summaries.push(summary);
  }
  const tally = createCellTally(sweep.plan, runs[0].cell);
  for (const summary of summaries) tally.add(summary);
  const cell = tally.results();
  const readings: Record<string, Reading> = {};
  for (const key of measuresIn(goal)) {
    const { observe } = measuresOf(sweep.plan).find((measure) => measure.key === key) as Measure;
    const { value, interval } = cell.estimates[key];
    readings[key] = { value, interval, error: standardError(summaries.flatMap((summary) => observe(summary) ?? [])) };
  }
  return [{ trial: cell.number, ...request, readings }, cell];
}

/** No stretch may be impassable, and yet some not be known to be passable. */
function undecidedWarnings(goal: Goal, { estimates }: CellResults): string[] {
  return SCOPES.filter((scope) => measuresIn(goal).includes(`oracle.${scope}.impassableShare`)).flatMap((scope) => {
    const { count, total } = estimates[`oracle.${scope}.undecidedShare`];
    const text = `On the new seeds, the oracle left ${count} of ${total} stretches undecided, and they may be impassable. Constrain oracle.${scope}.passableShare to exclude them too.`;
    return count > 0 ? text : [];
  });
}

function failedRun({ plan }: Sweep, { cell, seed, message }: RunFailure): InputError {
  const settings = describeValues(plan.conditions[cell.number - 1].settings);
  return new InputError(`The tuning stopped, because the run with ${settings} and seed ${seed} failed: ${message}`);
}

/** Returns the finished tuning. Throws if a run fails or the signal aborts, and keeps every finished run. */
export async function runTuning(folder: string, found: Tuning, options: TuneOptions = {}): Promise<Tuning> {
  if (found.outcome) return found;
  const { jobs = defaultJobs(), signal, onProgress, onStep } = options;
  const tuning = newTuning(found.goal);
  const tasks = createTaskRunner(BUILT.worker, jobs);
  let undecided: string[] = [];

  async function makeRuns(sweep: Sweep, requests: readonly Request[]): Promise<void> {
    const finished = new Set(await namesIn(inSweep(sweep, 'runs')));
    const runs = requests.flatMap((request) => runsFor(sweep, request)).filter((run) => !finished.has(runName(run)));
    const [{ isConfirmation, settings }] = requests;
    const trials =
      requests.length > 1 ? formatCount(requests.length, 'trial') : `Trial ${trialWith(sweep.plan, settings)}`;
    const failures: RunFailure[] = [];
    await runSweep(sweep, {
      ...{ jobs, runs, signal, tasks },
      onProgress: ({ label }) =>
        onProgress?.({ label: `${isConfirmation ? 'Confirming' : trials}: ${label}`, fraction: null }),
      onFailure: (failure) => failures.push(failure),
    });
    signal?.throwIfAborted();
    if (failures.length > 0) throw failedRun(sweep, failures[0]);
  }

  async function evaluate(requests: Request[]): Promise<Step['readings'][]> {
    const sweep = await addTrials(
      folder,
      requests.map(({ settings }) => settings),
    );
    await makeRuns(sweep, requests);
    for (const request of requests) {
      const [step, cell] = await measureStep(sweep, tuning.goal, request);
      undecided = undecidedWarnings(tuning.goal, cell);
      tuning.steps.push(step);
      onStep?.(step);
    }
    if (tuning.steps.length > found.steps.length) await saveTuning(sweep, tuning);
    return tuning.steps.slice(-requests.length).map(({ readings }) => readings);
  }

  const outcome = await search(tuning.goal, evaluate).finally(tasks.dispose);
  const sweep = await openSweep(folder);
  const finished = { ...tuning, outcome, warnings: [...undecided, ...(await readSweepResults(sweep)).warnings] };
  await saveTuning(sweep, finished);
  return finished;
}
