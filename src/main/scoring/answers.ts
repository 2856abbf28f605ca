// Runs added detectors and metrics on a session, and stores their answers beside its log.
import type { OnProgress } from '../../bridge/wire';
import { ANSWERS_FILE, type AnswerLine } from '../../core/runner/evaluation/truth/answers/answer-line';
import { type ChosenScorer, chosenScorers } from '../../core/runner/evaluation/truth/answers/answer-store';
import { runScorers, type StartScorer } from '../../core/runner/evaluation/truth/answers/ask';
import { generatorTimeout } from '../../core/runner/model/settings/generator';
import { scoringOf } from '../../core/runner/report/results';
import type { Results } from '../../core/session/results';
import { systemClock } from '../installation';
import { runScorer } from '../plug-ins/runs';
import { besideLog } from '../storage/session-folder';
import { appendDerivedLines } from '../storage/side-files';

export interface ScoringOptions {
  /** Aborting leaves the rest unanswered. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** By default, the session's own `generator.timeout`. */
  timeoutSeconds?: number;
}

/** The plug-ins must be open in this thread. Aborting ends a call that is under way. */
export function scorerStarter(timeoutSeconds?: number, signal?: AbortSignal): StartScorer {
  return async ({ info, scorer }, { seed, config, content }) => {
    const run = await runScorer(scorer.kind, info, {
      seed,
      timeoutSeconds: timeoutSeconds ?? generatorTimeout(config),
    });
    signal?.addEventListener('abort', run.end);
    return {
      ask: (scene, params) => run.ask(scene, content.catalogue, params),
      end() {
        signal?.removeEventListener('abort', run.end);
        run.end();
      },
    };
  };
}

export function saveAnswers(log: string, lines: readonly AnswerLine[]): Promise<void> {
  return appendDerivedLines(besideLog(log, ANSWERS_FILE), lines);
}

/** By default it runs those that the session was started with. Returns the errors of any that failed. */
export async function completeAnswers(
  results: Results,
  log: string,
  { timeoutSeconds, ...options }: ScoringOptions = {},
  scorers?: readonly ChosenScorer[],
): Promise<string[]> {
  const scoring = scoringOf(results);
  if (!scoring) return [];
  const save = (line: AnswerLine): Promise<void> => saveAnswers(log, [line]);
  const start = scorerStarter(timeoutSeconds, options.signal);
  return runScorers(scoring, scorers ?? chosenScorers(scoring.header), start, {
    ...options,
    clock: systemClock,
    save,
  });
}
