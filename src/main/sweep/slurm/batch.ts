// One submission: a job script, and beside it the list of runs for each task of its array.
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { InputError, parseOrExplain, quote } from '../../../core/input-error';
import { cellsOf, type SweepRun } from '../../../core/sweep/grid';
import { BUILT } from '../../installation';
import { ensureFolder, onFile, readUserJson } from '../../storage/files';
import { inSweep, type Sweep } from '../folder';

/** For each task, the cell and seed of each of its runs. */
const tasksSchema = z.array(z.array(z.tuple([z.int().min(1), z.int().min(1)])));

/** Outrider sets the first two itself; with the others, sbatch would not queue the script and return. */
const RESERVED_OPTION = /^(--(array|wrap|wait|test-only|clusters?)(=|$)|-[aWM])/;

export function checkSbatchOptions(options: readonly string[]): void {
  if (options.length > 0 && !options[0].startsWith('-')) {
    throw new InputError(`Found ${quote(options[0])}, expected an option for sbatch, such as --partition=short.`);
  }
  const reserved = options.find((option) => RESERVED_OPTION.test(option));
  if (reserved) {
    throw new InputError(
      `Found the sbatch option ${quote(reserved)}, expected none of --array, --wrap, --wait, --test-only and --clusters: Outrider makes the array and follows it. --jobs limits how many tasks run at once.`,
    );
  }
}

/** Splits the runs evenly, in order. Neighbouring runs are of different cells, so each task gets fast and slow ones. */
export function splitIntoTasks<Run>(runs: readonly Run[], runsPerTask: number, maxTasks: number): Run[][] {
  const count = Math.min(Math.ceil(runs.length / runsPerTask), maxTasks);
  const edge = (task: number): number => Math.floor((task * runs.length) / count);
  return Array.from({ length: count }, (_, task) => runs.slice(edge(task), edge(task + 1)));
}

/** The command comes as the script's arguments, so the folder holds no path, and a shell reads none of the user's text. */
export const JOB_SCRIPT = `#!/bin/sh\nexec "$@" "$SLURM_ARRAY_TASK_ID" --jobs "\${SLURM_CPUS_PER_TASK:-1}"\n`;

/** The job script and its arguments, for sbatch. */
export function jobCommand(sweep: Sweep, batch: string): string[] {
  const cli = path.join(BUILT.root, 'bin', 'outrider.js');
  return [batchFile(sweep, batch, 'sh'), process.execPath, cli, 'sweep-task', path.resolve(sweep.folder), batch];
}

function batchFile(sweep: Sweep, batch: string, extension: 'sh' | 'json'): string {
  return path.resolve(inSweep(sweep, 'slurm', `${batch}.${extension}`));
}

/** Returns the batch's name, which is unique because the queue is searched for it. */
export async function writeBatch(sweep: Sweep, tasks: readonly SweepRun[][]): Promise<string> {
  const batch = `batch-${crypto.randomUUID().slice(-12)}`;
  const files = {
    json: JSON.stringify(tasks.map((runs) => runs.map(({ cell, seed }) => [cell.number, seed]))),
    sh: JOB_SCRIPT,
  };
  await ensureFolder(inSweep(sweep, 'slurm'));
  for (const extension of ['json', 'sh'] as const) {
    const file = batchFile(sweep, batch, extension);
    await onFile('write', file, () => writeFile(file, files[extension], { flush: true }));
  }
  return batch;
}

export async function removeBatch(sweep: Sweep, batch: string): Promise<void> {
  for (const extension of ['json', 'sh'] as const) await rm(batchFile(sweep, batch, extension), { force: true });
}

export async function readBatch(sweep: Sweep, batch: string): Promise<SweepRun[][]> {
  const file = batchFile(sweep, batch, 'json');
  const cells = cellsOf(sweep.plan);
  return parseOrExplain(tasksSchema, await readUserJson(file), file).map((runs) =>
    runs.map(([number, seed]) => {
      if (number > cells.length)
        throw new InputError(`${file}: found cell ${number}, expected at most ${cells.length}.`);
      return { cell: cells[number - 1], seed };
    }),
  );
}
