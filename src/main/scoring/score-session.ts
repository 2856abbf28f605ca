// Adds detectors and metrics to a stored session, without running it again.
import type { OnProgress } from '../../bridge/wire';
import type { AnswerLine, Scorer } from '../../core/runner/evaluation/truth/answers/answer-line';
import {
  type ChosenScorer,
  chosenScorers,
  type ScorerChoice,
} from '../../core/runner/evaluation/truth/answers/answer-store';
import type { Scoring } from '../../core/runner/evaluation/truth/answers/scoring';
import { scorersIn } from '../../core/runner/model/content';
import { paramSettings } from '../../core/runner/model/plug-in-info';
import { scoringOf } from '../../core/runner/report/results';
import { type Overrides, readSetting, withSetting } from '../../core/session/config';
import type { Results } from '../../core/session/results';
import type { Config } from '../../core/session/settings';
import { reduceAndAnalyse } from '../analysis';
import { checkReportTarget } from '../cli/report-file';
import { renderReport } from '../documents';
import { APP_VERSION } from '../installation';
import { exists, saveFile } from '../storage/files';
import { reduceLog } from '../storage/log-reader';
import { readNotes } from '../storage/notes';
import { besideLog, REPORT_FILE } from '../storage/session-folder';
import { completeAnswers, saveAnswers } from './answers';
import type { FlagsFile } from './import-flags';

export interface ScoreRequest {
  scorers: ScorerChoice;
  /** Valid parameters, by dotted key. */
  overrides: Overrides;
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

/** A parameter that is not given keeps the value that the session was run with, as a sweep's cells need. */
function withParams({ scorers, overrides }: ScoreRequest, stored: Config): ChosenScorer[] {
  let config: Config = { scenario: stored.scenario };
  for (const [key, { schema }] of scorersIn(scorers).flatMap(({ kind, info }) => paramSettings(kind, info))) {
    const value = overrides[key] ?? readSetting(stored, key);
    if (schema.safeParse(value).success) config = withSetting(config, key, value);
  }
  return chosenScorers({ content: scorers, config, appVersion: APP_VERSION });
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
