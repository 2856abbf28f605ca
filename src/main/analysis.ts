// Computes the oracle verdicts that a session lacks, and stores them beside its log.
import type { OnProgress } from '../bridge/wire';
import { InputError } from '../core/input-error';
import type { Job } from '../core/session/jobs';
import type { Results } from '../core/session/results';
import { systemClock } from './installation';
import { type ReadOptions, type ReducedLog, reduceLog } from './storage/log-reader';
import { besideLog } from './storage/session-folder';
import { appendDerivedLines } from './storage/side-files';

/** Time between writes. It bounds the work lost to a kill, and the wait after a stop. */
const WRITE_INTERVAL_MS = 250;

/** Yields the results in the order of the inputs. */
export type RunJobs = <Input, Result>(job: Job<Input, Result>, inputs: readonly Input[]) => AsyncIterable<Result>;

export interface AnalysisOptions {
  /** Aborting leaves the rest pending. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** By default they run on this thread, which suits a caller that is itself one of many workers. */
  runJobs?: RunJobs;
}

const runHere: RunJobs = async function* (job, inputs) {
  for (const input of inputs) yield job.run(input, systemClock);
};

/** Where the file cannot be written, the verdicts go into the results alone. */
export async function completeAnalysis(
  { analysis }: Results,
  log: string,
  { signal, onProgress, runJobs = runHere }: AnalysisOptions = {},
): Promise<void> {
  const requests = analysis?.pending() ?? [];
  if (!analysis || requests.length === 0 || signal?.aborted) return;
  const unwritten: unknown[] = [];
  let [done, writeAt] = [0, systemClock.now() + WRITE_INTERVAL_MS];
  const label = 'Judging stretches';
  onProgress?.({ label, fraction: 0 });
  for await (const line of runJobs(analysis.job, requests)) {
    analysis.file.take(line);
    unwritten.push(line);
    if (++done < requests.length && systemClock.now() < writeAt) continue;
    await appendDerivedLines(besideLog(log, analysis.file.name), unwritten.splice(0)).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (signal?.aborted) return;
    onProgress?.({ label, fraction: done / requests.length });
    writeAt = systemClock.now() + WRITE_INTERVAL_MS;
  }
}

/** A session's results with no verdict pending. */
export async function reduceAndAnalyse(log: string, options: ReadOptions & AnalysisOptions = {}): Promise<ReducedLog> {
  const reduced = await reduceLog(log, options);
  await completeAnalysis(reduced.results, log, options);
  return reduced;
}
