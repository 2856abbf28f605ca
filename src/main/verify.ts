// All that `outrider verify` checks: the simulation, the log's integrity, and the stored verdicts.
import type { OnProgress } from '../bridge/wire';
import { InputError } from '../core/input-error';
import type { AnalysisLine } from '../core/runner/evaluation/truth/analysis-line';
import { ORACLE_JOB } from '../core/runner/evaluation/truth/ground-truth';
import { ORACLE_VERSION } from '../core/runner/oracle/verdict';
import { groundTruthOf } from '../core/runner/report/results';
import { canonicalJson } from '../core/session/digest';
import { runJobsHere } from '../core/session/jobs';
import { firstDifference, type Verification } from '../core/session/verify';
import { verifyLog } from './headless';
import { systemClock } from './installation';
import { type ReducedLog, reduceEvents } from './storage/log-reader';
import { readSideFiles } from './storage/side-files';

type Outcome<Name> = Extract<Verification, { outcome: Name }>;

/** Lines of analysis.jsonl that were judged again, and verdicts that it does not hold yet. */
export type VerdictCounts = Record<'checked' | 'pending', number>;

export type SessionVerification =
  /** `verdicts` is null for a session without the oracle. */
  | (Outcome<'match'> & { verdicts: VerdictCounts | null })
  /** `damage` is null if the log agrees with its own digests. */
  | (Outcome<'mismatch'> & { damage: string | null })
  | { outcome: 'verdict-mismatch'; stretch: string; message: string }
  | Outcome<'other-version'>;

type VerdictMismatch = Extract<SessionVerification, { outcome: 'verdict-mismatch' }>;

const runJob = runJobsHere(systemClock);

/** Recomputes every stored verdict that would be used. `results` must not hold any verdict yet. */
async function verifyVerdicts(
  { header, results }: ReducedLog,
  log: string,
  onProgress?: OnProgress,
): Promise<VerdictCounts | VerdictMismatch | null> {
  const { progress } = results;
  const analysis = groundTruthOf(results)?.analysis;
  if (!analysis) return null;
  const requests = new Map(analysis.pending().map((request) => [request.question.stretch.id, request]));
  const stored: AnalysisLine[] = [];
  await readSideFiles([{ ...analysis.file, take: (line) => stored.push(line as AnalysisLine) }], log);
  const lines = stored.filter((line) => line.sessionId === header.sessionId && line.oracleVersion === ORACLE_VERSION);
  let checked = 0;
  for (const line of lines) {
    onProgress?.({ label: 'Judging stretches again', fraction: checked / lines.length });
    const { stretch, without, generatedTo } = line;
    const request = requests.get(stretch);
    // It was judged when the log ended elsewhere, so no reader uses it.
    if (request ? request.generatedTo !== generatedTo : generatedTo !== undefined) continue;
    // A verdict can reach the disk before the last lines of a log that is then cut.
    if (!request && progress.status !== 'complete') continue;
    if (!request) return { outcome: 'verdict-mismatch', stretch, message: 'the log has no such stretch' };
    const judged = await runJob(ORACLE_JOB, { ...request, without });
    if (canonicalJson(line) !== canonicalJson(judged)) {
      const message = firstDifference(line, judged, [analysis.file.name, 'the oracle’s own answer']);
      return { outcome: 'verdict-mismatch', stretch, message };
    }
    analysis.file.take(line);
    checked++;
  }
  return { checked, pending: analysis.pending().length };
}

function damageIn(log: string): Promise<string | null> {
  return reduceEvents(log).then(
    () => null,
    (error) => {
      if (error instanceof InputError) return error.message;
      throw error;
    },
  );
}

/** It writes nothing. */
export async function verifyStoredSession(log: string, onProgress?: OnProgress): Promise<SessionVerification> {
  const simulation = await verifyLog(log, onProgress);
  // Damage does not depend on the version, and reading the log reports it.
  if (simulation.outcome === 'other-version') return reduceEvents(log).then(() => simulation);
  if (simulation.outcome === 'mismatch') return { ...simulation, damage: await damageIn(log) };
  const verdicts = await verifyVerdicts(await reduceEvents(log, { onProgress }), log, onProgress);
  return verdicts && 'outcome' in verdicts ? verdicts : { ...simulation, verdicts };
}
