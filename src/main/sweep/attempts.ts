// One attempt at a run: a working folder, which ends up in runs/ or failed/, or is thrown away.

import { createHash, randomBytes } from 'node:crypto';
import { readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Estimate } from '../../core/analysis/statistics';
import { checkFormat, InputError } from '../../core/input-error';
import { ANSWERS_FILE } from '../../core/runner/evaluation/truth/answers/answer-line';
import { lacksTileMeasures } from '../../core/runner/measures/measure-tile';
import { ORACLE_VERSION } from '../../core/runner/oracle/verdict';
import type { RunnerSummary } from '../../core/runner/report/summary';
import type { SessionSummary } from '../../core/session/results';
import { runName, runsOf, type SweepRun } from '../../core/sweep/grid';
import type { RunFailure, RunResult } from '../../core/sweep/results';
import { completeAnalysis } from '../analysis';
import { markTemporary, unmarkTemporary } from '../leftovers';
import { ensureFolder, exists, namesIn, onFile, readUserJson, rename, saveFile, withAdvice } from '../storage/files';
import { type ReducedLog, reduceLog } from '../storage/log-reader';
import { hasExited } from '../storage/recording-marker';
import { logIn } from '../storage/session-folder';
import { inSweep, runFolder, type Sweep } from './folder';

const RESULT = { file: 'result.json', format: 'outrider-run-result', version: 1 };
/** Result files without this, or with another, hold intervals by methods that are no longer used. */
const INTERVALS_VERSION = 2;
const ERROR_FILE = 'error.txt';
const HOST = os.hostname().replace(/[^\w.-]/g, '_');

function remove(folder: string): Promise<void> {
  return onFile('remove', folder, () => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** The folder to record a run in. Its name holds the host and process id, so that an abandoned one can be recognised. */
export function newAttempt(sweep: Sweep, run: SweepRun): string {
  const name = [runName(run), HOST, process.pid, randomBytes(4).toString('hex')].join('@');
  return markTemporary(inSweep(sweep, 'working', name));
}

export function discardAttempt(attempt: string): Promise<void> {
  return remove(attempt);
}

/** A process on another machine cannot be asked, and is taken to be alive. */
function isAbandoned(attemptName: string): boolean {
  const [, host, pid] = attemptName.split('@');
  return host === HOST && hasExited(Number(pid));
}

/** Whether another process seems to be at work on the run. */
export async function isBeingRun(sweep: Sweep, run: SweepRun): Promise<boolean> {
  const names = await namesIn(inSweep(sweep, 'working'));
  return names.some((name) => name.startsWith(`${runName(run)}@`) && !isAbandoned(name));
}

/** Removes what killed processes left behind. */
export async function clearAbandonedAttempts(sweep: Sweep): Promise<void> {
  for (const name of await namesIn(inSweep(sweep, 'working'))) {
    const isStale = isAbandoned(name) || (await exists(inSweep(sweep, 'runs', name.split('@')[0])));
    if (isStale) await remove(inSweep(sweep, 'working', name));
  }
}

type SavedResult = RunResult & { intervalsVersion?: number; answersHash?: string };

/** Undefined if the run has no answers. */
function answersHash(folder: string): Promise<string | undefined> {
  return readFile(path.join(folder, ANSWERS_FILE)).then(
    (bytes) => createHash('sha256').update(bytes).digest('hex'),
    () => undefined,
  );
}

async function resultText(result: RunResult, folder: string): Promise<string> {
  const { format, version } = RESULT;
  const hash = await answersHash(folder);
  return JSON.stringify({ format, version, intervalsVersion: INTERVALS_VERSION, answersHash: hash, ...result });
}

/** Whether the run's answers changed after its result was saved, and its log can still give a new one. */
async function hasOtherAnswers(saved: SavedResult, folder: string): Promise<boolean> {
  return (await answersHash(folder)) !== saved.answersHash && exists(logIn(folder));
}

function resultOf({ header: { hardware, display }, results }: ReducedLog): RunResult {
  return { hardware, display, summary: results.summary() };
}

/**
 * Moves the folder `attempt` into runs/. `reduced` saves reading its log again. If another process finished the run
 * first, its result is kept.
 */
export async function finishAttempt(sweep: Sweep, run: SweepRun, attempt: string, reduced?: ReducedLog): Promise<void> {
  const result = resultOf(reduced ?? (await reduceLog(logIn(attempt))));
  const { status, endReason, endMessage } = result.summary;
  if (status !== 'complete' || endReason === 'stopped' || endReason === 'error') {
    throw new InputError(endMessage ?? 'The session was stopped before its end.');
  }
  const target = runFolder(sweep, run);
  await ensureFolder(path.dirname(target));
  await onFile('write', target, async () => {
    await writeFile(path.join(attempt, RESULT.file), await resultText(result, attempt), { flush: true });
    await rename(attempt, target).catch(async (error) => {
      if (!(await exists(logIn(target)))) throw error;
      await remove(attempt);
    });
  });
  unmarkTemporary(attempt);
  await remove(inSweep(sweep, 'failed', runName(run)));
}

/** Keeps the reason, and whatever was logged, until the run succeeds. */
export async function failAttempt(sweep: Sweep, run: SweepRun, attempt: string, message: string): Promise<void> {
  const target = inSweep(sweep, 'failed', runName(run));
  await ensureFolder(attempt);
  await ensureFolder(path.dirname(target));
  await remove(target);
  await onFile('write', target, async () => {
    await writeFile(path.join(attempt, ERROR_FILE), `${message}\n`);
    await rename(attempt, target);
  });
}

/** The failures of runs that have not succeeded since. */
export async function readFailures(sweep: Sweep): Promise<RunFailure[]> {
  const failed = new Set(await namesIn(inSweep(sweep, 'failed')));
  const failures: RunFailure[] = [];
  for (const run of failed.size > 0 ? runsOf(sweep.plan) : []) {
    if (!failed.has(runName(run)) || (await exists(runFolder(sweep, run)))) continue;
    const text = await readFile(inSweep(sweep, 'failed', runName(run), ERROR_FILE), 'utf8').catch(() => '');
    failures.push({ ...run, message: text.trim() || 'No reason was recorded.' });
  }
  return failures;
}

async function reduceFinishedRun(folder: string): Promise<ReducedLog> {
  const advice = `Delete ${folder} and resume the sweep to make that run again.`;
  const reduced = await reduceLog(logIn(folder)).catch(withAdvice(advice));
  if (reduced.results.progress.status === 'complete') return reduced;
  throw new InputError(`${logIn(folder)} is damaged: found no end, expected a finished run. ${advice}`);
}

/** Computes a run's result from its log, judging any stretch that has no verdict from the current oracle. */
async function recomputeResult(folder: string): Promise<RunResult> {
  const reduced = await reduceFinishedRun(folder);
  await completeAnalysis(reduced.results, logIn(folder));
  return resultOf(reduced);
}

/** Null if no oracle judged the run. */
export function oracleVersionOf(summary: SessionSummary): number | null {
  return (summary as Partial<RunnerSummary>).oracle?.version ?? null;
}

export function hasOldVerdicts(summary: SessionSummary): boolean {
  return (oracleVersionOf(summary) ?? ORACLE_VERSION) !== ORACLE_VERSION;
}

async function isNewer(file: string, than: string): Promise<boolean> {
  const [first, second] = await Promise.all([file, than].map((each) => stat(each).catch(() => null)));
  return first !== null && second !== null && first.mtimeMs > second.mtimeMs;
}

/** A finished run's result. The result file is a cache: if it is lost or damaged, the log gives the same result. */
export async function readRunResult(sweep: Sweep, run: SweepRun): Promise<RunResult> {
  const folder = runFolder(sweep, run);
  const file = path.join(folder, RESULT.file);
  const saved = (await readUserJson(file).catch(() => null)) as SavedResult | null;
  if (saved?.summary?.seed !== run.seed) return recomputeResult(folder);
  checkFormat(saved, RESULT.format, RESULT.version, file);
  if (await hasOtherAnswers(saved, folder)) return recomputeResult(folder);
  // A log that was edited or copied after its result is checked, once.
  if (await isNewer(logIn(folder), file)) {
    await reduceFinishedRun(folder);
    await utimes(file, new Date(), new Date()).catch(() => {});
  }
  return { hardware: saved.hardware, display: saved.display, summary: saved.summary };
}

/**
 * Updates a result file that has old intervals, verdicts or answers, or lacks a tile measure. If the log is gone, old intervals
 * are dropped, and old verdicts stay with a warning.
 */
export async function refreshResult(sweep: Sweep, run: SweepRun): Promise<void> {
  const folder = runFolder(sweep, run);
  const file = path.join(folder, RESULT.file);
  const saved = (await readUserJson(file).catch(() => null)) as SavedResult | null;
  if (!saved?.summary) return;
  const hasOldIntervals = saved.intervalsVersion !== INTERVALS_VERSION;
  const isOld = hasOldIntervals || hasOldVerdicts(saved.summary) || lacksTileMeasures(saved.summary);
  if (!isOld && !(await hasOtherAnswers(saved, folder))) return;
  checkFormat(saved, RESULT.format, RESULT.version, file);
  const withoutInterval = (_: string, value: Partial<Estimate> | null): unknown =>
    value?.method ? { ...value, interval: null, method: null } : value;
  if (await exists(logIn(folder))) await saveFile(file, await resultText(await recomputeResult(folder), folder));
  else if (hasOldIntervals) await saveFile(file, JSON.stringify(saved, withoutInterval));
}
