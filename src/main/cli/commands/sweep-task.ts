import { Command } from 'commander';
import { MAX_JOBS } from '../../../bridge/calls/sweeps';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { checkPlan } from '../../../core/sweep/check';
import { openSweep } from '../../sweep/folder';
import { checkCopies } from '../../sweep/plug-ins';
import { runSweep } from '../../sweep/pool';
import { readBatch } from '../../sweep/slurm/batch';
import { wholeNumberOption } from '../options';
import { failureText } from '../sweep-text';
import { EXIT, stopSignal, type Terminal } from '../terminal';

async function runTask(folder: string, batch: string, index: string, jobs: number, terminal: Terminal): Promise<void> {
  const sweep = await openSweep(folder);
  if (checkPlan(sweep.plan).fingerprint !== sweep.plan.started?.fingerprint) {
    throw new InputError(`The plan in ${folder}, or Outrider itself, has changed since this task was submitted.`);
  }
  await checkCopies(sweep.plan);
  const tasks = await readBatch(sweep, batch);
  const runs = tasks[Number(index)];
  if (!runs) throw new InputError(`Found task ${quote(index)}, expected one from 0 to ${tasks.length - 1}.`);
  const signal = stopSignal();
  const outcome = await runSweep(sweep, {
    runs,
    jobs,
    signal,
    onFailure: (failure) => terminal.note(failureText(failure)),
  });
  const exitCode = signal.aborted ? EXIT.stopped : outcome.failed > 0 ? EXIT.checkFailed : EXIT.done;
  terminal.print(outcome, `Made ${formatNumber(outcome.ran)} of ${formatCount(runs.length, 'run')}.`, exitCode);
}

export function sweepTaskCommand(terminal: Terminal): Command {
  return new Command('sweep-task')
    .description('run one task of a job array; the script of "sweep --slurm" calls this')
    .argument('<folder>', "the sweep's folder")
    .argument('<batch>', 'the name of a list of tasks in its slurm folder')
    .argument('<index>', 'which task, from 0')
    .option('--jobs <n>', 'runs at a time', wholeNumberOption('--jobs', 1, MAX_JOBS), 1)
    .action((folder: string, batch: string, index: string, { jobs }: { jobs: number }) =>
      runTask(folder, batch, index, jobs, terminal),
    );
}
