// Computes the oracle verdicts that a session lacks, and stores them beside its log.
import type { OnProgress } from '../bridge/wire';
import { InputError } from '../core/input-error';
import type { Results } from '../core/session/results';
import { systemClock } from './installation';
import { type ReadOptions, type ReducedLog, reduceLog } from './storage/log-reader';
import { besideLog } from './storage/session-folder';
import { appendDerivedLines } from './storage/side-files';

/** Time between writes. It bounds the work lost to a kill, and the wait after a stop. */
const WRITE_INTERVAL_MS = 250;

export interface AnalysisOptions {
  /** Aborting leaves the rest pending. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/** Where the file cannot be written, the verdicts go into the results alone. */
export async function completeAnalysis(
  { analysis }: Results,
  log: string,
  { signal, onProgress }: AnalysisOptions = {},
): Promise<void> {
  if (!analysis) return;
  const requests = analysis.pending();
  let done = 0;
  while (done < requests.length && !signal?.aborted) {
    onProgress?.({ label: 'Judging stretches', fraction: done / requests.length });
    const writeAt = systemClock.now() + WRITE_INTERVAL_MS;
    const lines = [];
    do lines.push(await analysis.job.run(requests[done++], systemClock));
    while (done < requests.length && systemClock.now() < writeAt);
    for (const line of lines) analysis.file.take(line);
    await appendDerivedLines(besideLog(log, analysis.file.name), lines).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  }
}

/** A session's results with no verdict pending. */
export async function reduceAndAnalyse(log: string, options: ReadOptions = {}): Promise<ReducedLog> {
  const reduced = await reduceLog(log, options);
  await completeAnalysis(reduced.results, log, options);
  return reduced;
}
