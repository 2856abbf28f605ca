// Adds detectors and metrics to a stored session, without running it again.
import { InputError } from '../../core/input-error';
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
import type { Config } from '../../core/session/settings';
import { APP_VERSION } from '../installation';
import type { ReducedLog } from '../storage/log-reader';
import { completeAnswers, type ScoringOptions, saveAnswers } from './answers';

export interface ScoreRequest {
  scorers: ScorerChoice;
  /** Valid parameters, by dotted key. */
  overrides: Overrides;
}

export interface ScoreOutcome {
  /** Of the plug-ins that failed. */
  errors: string[];
  /** The earlier versions that no longer count. */
  replaced: Scorer[];
}

function requireScoring({ header, results }: ReducedLog, log: string): Scoring {
  const scoring = scoringOf(results);
  if (scoring) return scoring;
  throw new InputError(
    `${log}: found a ${header.scenario} session, expected a runner one, which has stretches and tiles.`,
  );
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

/** `flags` are lines that were worked out elsewhere. Those that the session has already are not stored again. */
export async function scoreSession(
  reduced: ReducedLog,
  log: string,
  request: ScoreRequest,
  options: ScoringOptions,
  flags: readonly AnswerLine[] = [],
): Promise<ScoreOutcome> {
  const { store } = requireScoring(reduced, log);
  const before = store.scorers();
  const isStored = ({ scorer, answers }: AnswerLine): boolean =>
    store.counts(scorer) && answers.every(store.of(scorer).get);
  for (const line of flags.filter((one) => !isStored(one))) {
    await saveAnswers(log, [line]);
    store.file.take(line);
  }
  const errors = await completeAnswers(reduced.results, log, options, withParams(request, reduced.header.config));
  return { errors, replaced: before.filter((scorer) => !store.counts(scorer)) };
}
