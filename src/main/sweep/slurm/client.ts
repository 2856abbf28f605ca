// Slurm's own programs, called without a shell.
import { execFile } from 'node:child_process';
import os from 'node:os';
import { promisify } from 'node:util';
import { InputError } from '../../../core/input-error';
import { killOnStop } from '../../leftovers';
import { errorCode } from '../../storage/files';

/** Slurm's default allows indices 0 to 1000. */
const USUAL_ARRAY_SIZE = 1001;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

async function call(program: string, args: string[]): Promise<string> {
  // A user's defaults for squeue, such as SQUEUE_STATES, could hide jobs that are queued.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('SQUEUE_')));
  try {
    const running = promisify(execFile)(program, args, { env, maxBuffer: MAX_OUTPUT_BYTES });
    killOnStop(running.child);
    return (await running).stdout;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') {
      throw new InputError(
        `--slurm: found no ${program} on the PATH, expected Slurm's client programs. Run this on a cluster's login node, or leave out --slurm.`,
      );
    }
    const { stderr, message } = error as Error & { stderr?: string };
    throw new InputError(`${program} failed: ${stderr?.trim() || message}`);
  }
}

export async function requireSlurm(): Promise<void> {
  for (const program of ['sbatch', 'squeue']) await call(program, ['--version']);
}

/** The most tasks that one job array may have here. */
export async function maxArrayTasks(): Promise<number> {
  const config = await call('scontrol', ['show', 'config']).catch(() => '');
  const limits = [...config.matchAll(/(?:^MaxArraySize\s*=\s*|max_array_tasks=)(\d+)/gm)].map((match) =>
    Number(match[1]),
  );
  if (limits.includes(0))
    throw new InputError('--slurm: found MaxArraySize 0, expected a cluster that allows job arrays.');
  return limits.length > 0 ? Math.min(...limits) : USUAL_ARRAY_SIZE;
}

export interface QueuedTask {
  jobId: string;
  index: number;
  /** The path of its job script, which some versions of Slurm follow with its arguments. */
  command: string;
}

/** This user's array tasks that are waiting or running. */
export async function queuedTasks(): Promise<QueuedTask[]> {
  const options = ['--all', '--array', '--noheader', `--user=${os.userInfo().uid}`, '--format=<task %F %K %o'];
  // Not split at line ends, which a path may hold.
  return (await call('squeue', options)).split('<task ').flatMap((entry) => {
    const match = /^(\d+) (\d+) (.*)$/s.exec(entry.trimEnd());
    return match ? [{ jobId: match[1], index: Number(match[2]), command: match[3] }] : [];
  });
}

/** Returns the job's id. */
export async function submit(command: readonly string[], options: readonly string[]): Promise<string> {
  const output = await call('sbatch', ['--parsable', ...options, ...command]);
  const id = /^\d+/m.exec(output);
  if (!id) throw new InputError(`sbatch gave no job id, so nothing seems to be queued. It printed: ${output.trim()}`);
  return id[0];
}
