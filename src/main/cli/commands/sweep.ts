import path from 'node:path';
import { Command } from 'commander';
import { MAX_JOBS } from '../../../bridge/calls/sweeps';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { shellWord } from '../../../core/shell-word';
import { MAX_RUNS } from '../../../core/sweep/check';
import { codeFilesOf, MAX_SEEDS, type SweepPlan } from '../../../core/sweep/plan';
import { countRuns } from '../../../core/sweep/results';
import { systemClock } from '../../installation';
import { localStamp, makeNewFolder } from '../../storage/session-folder';
import { missingRuns, type Sweep, startSweep } from '../../sweep/folder';
import { gatherSweep } from '../../sweep/gather';
import { runSweep } from '../../sweep/pool';
import { checkSbatchOptions } from '../../sweep/slurm/batch';
import { requireSlurm } from '../../sweep/slurm/client';
import { type Submission, submitMissing, waitForQueue } from '../../sweep/slurm/submit';
import { areShortSessions, tuneV8 } from '../../v8-flags';
import { addContentOptions, addLimitOptions, addSettingsOptions, collect, wholeNumberOption } from '../options';
import { playInWindow } from '../play-in-window';
import { DEFAULT_SEEDS, type PlanOptions, resolvePlan } from '../sweep-plan';
import { failureText, sweepJson, sweepText } from '../sweep-text';
import { EXIT, examples, stopSignal, type Terminal } from '../terminal';

interface SweepOptions extends PlanOptions {
  jobs?: number;
  slurm?: boolean;
  browser?: boolean;
  runsPerTask?: number;
  wait: boolean;
  sbatchOptions: string[];
}

async function checkHowToRun(plan: SweepPlan, options: SweepOptions): Promise<void> {
  const { slurm, sbatchOptions, runsPerTask, wait } = options;
  if (options.browser && !plan.rendered) {
    throw new InputError('Found "--browser", which can be used only with a rendered plan.');
  }
  if (!slurm) {
    const slurmOnly = sbatchOptions[0] ?? (runsPerTask ? '--runs-per-task' : wait ? undefined : '--no-wait');
    if (slurmOnly !== undefined)
      throw new InputError(`Found ${quote(slurmOnly)}, which can be used only with --slurm.`);
    return;
  }
  if (plan.rendered)
    throw new InputError('--slurm: found a rendered plan, expected a headless one. It needs the window.');
  checkSbatchOptions(sbatchOptions);
  await requireSlurm();
}

async function runOnSlurm(
  sweep: Sweep,
  options: SweepOptions,
  signal: AbortSignal,
  terminal: Terminal,
): Promise<Submission> {
  const submission = await submitMissing(sweep, { ...options, runsPerTask: options.runsPerTask ?? 1 });
  const { jobId, tasks, submitted, alreadyQueued } = submission;
  if (alreadyQueued > 0) terminal.note(`Already in the queue: ${formatCount(alreadyQueued, 'run')}.`);
  if (jobId)
    terminal.note(
      `Submitted ${formatCount(submitted, 'run')} as job ${jobId}, an array of ${formatCount(tasks, 'task')}.`,
    );
  if (options.wait) await waitForQueue(sweep, signal, terminal.onProgress);
  return submission;
}

/** Runs the missing runs. Returns the Slurm submission, if there is one. */
async function execute(
  sweep: Sweep,
  options: SweepOptions,
  signal: AbortSignal,
  terminal: Terminal,
): Promise<Submission | null> {
  if (options.slurm) return runOnSlurm(sweep, options, signal, terminal);
  if (sweep.plan.rendered) {
    await playInWindow(sweep, { browser: options.browser, signal }, terminal);
    return null;
  }
  await runSweep(sweep, {
    jobs: options.jobs,
    signal,
    onProgress: terminal.onProgress,
    onFailure: (failure) => terminal.note(failureText(failure)),
  });
  return null;
}

function resumeAdvice({ folder }: Sweep, slurm: Submission | null): string {
  const command = `outrider sweep --out ${shellWord(folder)}`;
  if (!slurm) return `To resume: ${command}`;
  return `Its tasks are still queued. To wait for them and gather the results: ${command} --slurm\nTo cancel them: scancel ${slurm.jobIds.join(' ')}`;
}

async function sweep(options: SweepOptions, terminal: Terminal): Promise<void> {
  const [plan, { cells, runs: planned, warnings }] = await resolvePlan(options, terminal);
  await checkHowToRun(plan, options);
  for (const warning of warnings) terminal.warn(warning);
  const folder = options.out ?? (await makeNewFolder('.', `${localStamp(systemClock.wallClock()).slice(0, 10)}-sweep`));
  const started = await startSweep(folder, plan);
  const resumed = planned - (await missingRuns(started)).length;
  const size = `${formatCount(cells, 'cell')} × ${formatCount(plan.seeds, 'seed')} = ${formatCount(planned, 'run')}`;
  terminal.note(`${size} in ${folder}${resumed > 0 ? `; ${formatNumber(resumed)} already finished` : ''}.`);
  const code = codeFilesOf(started.plan);
  if (code.length > 0 && resumed < planned) terminal.note(`Each run executes the code in ${code.join(', ')}.`);

  if (areShortSessions(started.plan, planned - resumed)) tuneV8('short');
  const signal = stopSignal();
  const slurm = await execute(started, options, signal, terminal);
  const outcome = (status: string, finished: number): object => {
    return { status, folder: path.resolve(folder), runs: { planned, finished, resumed }, slurm, warnings };
  };
  if (signal.aborted || (!options.wait && slurm?.jobIds.length)) {
    const finished = planned - (await missingRuns(started)).length;
    const text = `${formatNumber(finished)} of ${formatCount(planned, 'run')} finished so far. ${resumeAdvice(started, slurm)}`;
    const json = {
      ...outcome(signal.aborted ? 'stopped' : 'queued', finished),
      failures: null,
      cells: null,
      files: null,
    };
    return terminal.print(json, text, signal.aborted ? EXIT.stopped : EXIT.done);
  }

  // Every file is written atomically, so from here Ctrl-C may simply end the process.
  signal.addEventListener('abort', () => process.exit(EXIT.stopped));
  terminal.onProgress({ label: 'Writing the tables, charts and report', fraction: null });
  const results = await gatherSweep(started);
  const found = results.warnings.filter((warning) => !warnings.includes(warning));
  for (const warning of found) terminal.warn(warning);
  warnings.push(...found);
  const { finished } = countRuns(results);
  const isComplete = finished === planned;
  if (slurm && !isComplete) terminal.note(`The tasks' own output is in ${path.join(folder, 'slurm')}.`);
  terminal.print(
    { ...outcome(isComplete ? 'complete' : 'incomplete', finished), ...sweepJson(started, results) },
    sweepText(started, results),
    !isComplete ? EXIT.checkFailed : results.hasScorerFailed ? EXIT.badInput : EXIT.done,
  );
}

export function sweepCommand(terminal: Terminal): Command {
  const command = addSettingsOptions(new Command('sweep'))
    .description('run every combination of some settings over many seeds, and estimate each measure')
    .argument('[sbatch-options...]', 'with --slurm, whatever follows "--" is passed to sbatch')
    .option(
      '--vary <key=values>',
      'a setting (or "preset") and its values, as a list or from:to:step; repeatable',
      collect,
    )
    .option(
      '--seeds <n>',
      `run seeds 1 to n in every cell (default: ${DEFAULT_SEEDS})`,
      wholeNumberOption('--seeds', 1, MAX_SEEDS),
    );
  return addContentOptions(addLimitOptions(command))
    .option('--name <text>', 'its title, in the report and the window')
    .option('--plan <file>', 'a saved plan; the other options override it')
    .option('--out <dir>', 'the folder to write, or to resume (default: a new one in the current folder)')
    .option(
      '--jobs <n>',
      'runs at a time (default: one for each core); with --slurm, tasks at a time',
      wholeNumberOption('--jobs', 1, MAX_JOBS),
    )
    .option('--browser', 'play a rendered plan in a browser, without trying Electron')
    .option('--slurm', 'submit the missing runs as a Slurm job array, wait, and gather the results')
    .option(
      '--runs-per-task <n>',
      'with --slurm, give each task about this many runs',
      wholeNumberOption('--runs-per-task', 1, MAX_RUNS),
    )
    .option('--no-wait', 'with --slurm, return once the job is queued')
    .addHelpText(
      'after',
      examples(
        'sweep --vary spawner.density=0:100:10 --seeds 20 --distance 2000 --out density',
        'sweep --vary preset=paper,default --vary "spawner.xRange=[-9,9],[-5,5]" --out widths',
        'sweep --out density --seeds 40',
        'sweep --plan density/plan.json --out /shared/density --slurm -- --partition=short --time=10',
      ),
    )
    .action((sbatchOptions: string[], options: SweepOptions) => sweep({ ...options, sbatchOptions }, terminal));
}
