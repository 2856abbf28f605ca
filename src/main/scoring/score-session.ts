// Adds detectors and metrics to a stored session, without running it again.
import type { OnProgress } from '../../bridge/wire';
import type { AnswerLine, Scorer } from '../../core/runner/evaluation/truth/answers/answer-line';
import type { Scoring } from '../../core/runner/evaluation/truth/answers/scoring';
import { scoringOf } from '../../core/runner/report/results';
import type { Results } from '../../core/session/results';
import { reduceAndAnalyse } from '../analysis';
import { checkReportTarget } from '../cli/report-file';
import { renderReport } from '../documents';
import { exists, saveFile } from '../storage/files';
import { reduceLog } from '../storage/log-reader';
import { readNotes } from '../storage/notes';
import { besideLog, REPORT_FILE } from '../storage/session-folder';
import { completeAnswers, saveAnswers } from './answers';
import type { FlagsFile } from './import-flags';
import { type ScorersWithParams, withParams } from './params';

export interface ScoreRequest extends ScorersWithParams {
  flags: FlagsFile[];
  /** By default, each session's own `generator.timeout`. */
  timeoutSeconds?: number;
}

/** What differs from one session of a request to the next. */
export interface SessionScoring {
  /** Those that the session has already are not stored again. */
  flags: readonly AnswerLine[];
  /** A sweep's copy of each scorer's file, by `scorerTitle`. */
  copies: ReadonlyMap<string, string>;
  isWanted(scorer: Scorer): boolean;
}

export interface ScoreOutcome {
  /** Each scorer that was asked, and why it stopped if it failed. */
  asked: { scorer: Scorer; error?: string }[];
  /** The earlier versions that no longer count. */
  replaced: Scorer[];
}

export function scorerTitle({ kind, name }: Pick<Scorer, 'kind' | 'name'>): string {
  return `The ${kind} ${name}`;
}

/** `log` must be a runner's. */
export async function scoreSession(
  log: string,
  request: ScoreRequest,
  { flags, copies, isWanted }: SessionScoring,
  onProgress: OnProgress,
): Promise<ScoreOutcome> {
  const { header, results } = await reduceLog(log, { onProgress });
  const { store } = scoringOf(results) as Scoring;
  const before = store.scorers();
  const withCopy = (scorer: Scorer): Scorer => ({ ...scorer, copy: copies.get(scorerTitle(scorer)) });
  const isStored = ({ scorer, answers }: AnswerLine): boolean =>
    store.counts(scorer) && answers.every(store.of(scorer).get);
  for (const line of flags.filter((one) => !isStored(one))) {
    await saveAnswers(log, [{ ...line, scorer: withCopy(line.scorer) }]);
    store.file.take(line);
  }
  const asked: ScoreOutcome['asked'] = [];
  for (const chosen of withParams(request, header.config).filter(({ scorer }) => isWanted(scorer))) {
    const [error] = await completeAnswers(results, log, { onProgress, timeoutSeconds: request.timeoutSeconds }, [
      { ...chosen, scorer: withCopy(chosen.scorer) },
    ]);
    asked.push({ scorer: chosen.scorer, error });
  }
  return { asked, replaced: before.filter((scorer) => !store.counts(scorer)) };
}

/** Reads a scored session. A report that is beside its log is written again, so that it does not lack the new results. */
export async function refreshSession(
  log: string,
  onProgress: OnProgress,
): Promise<{ results: Results; report: string | null }> {
  const { results } = await reduceAndAnalyse(log, { onProgress });
  const report = besideLog(log, REPORT_FILE);
  if (!(await exists(report))) return { results, report: null };
  await checkReportTarget(report);
  await saveFile(report, await renderReport(results, await readNotes(log), onProgress));
  return { results, report };
}
