// Asks a session's added detectors and metrics from the page. Their code runs under main.
import type { AnswerLine } from '../../core/runner/evaluation/truth/answers/answer-line';
import { chosenScorers } from '../../core/runner/evaluation/truth/answers/answer-store';
import { askUnanswered, lazyRun, type StartScorer } from '../../core/runner/evaluation/truth/answers/ask';
import type { Scoring } from '../../core/runner/evaluation/truth/answers/scoring';
import { generatorTimeout } from '../../core/runner/model/settings/generator';
import { bridge } from '../host';
import { clock } from '../workers/clock';
import { endPlugIn } from './page-session';

export const startPageScorer: StartScorer = async ({ info, scorer: { kind } }, { seed, config, content }) => {
  const start = { kind, info, seed, timeoutSeconds: generatorTimeout(config), catalogue: content.catalogue };
  const { runId } = await bridge().call('startScorer', start);
  return { ask: (scene, params) => bridge().call('askScorer', { runId, scene, params }), end: () => endPlugIn(runId) };
};

export interface LiveScoringOptions {
  save(line: AnswerLine): Promise<unknown>;
  /** Called once for each scorer that fails. The session and the other scorers go on. */
  onFailure?(message: string): void;
}

export interface LiveScoring {
  /** Asks about the track that has been generated since the last call. */
  resume(): void;
  /** For an ended session. Resolves once every scorer has answered or failed, and its process is ended. */
  finish(): Promise<void>;
}

export function startLiveScoring(scoring: Scoring | null, { save, onFailure }: LiveScoringOptions): LiveScoring {
  const scorers = (scoring ? chosenScorers(scoring.header) : []).map((chosen) => {
    const { header } = scoring as Scoring;
    const run = lazyRun(startPageScorer, chosen, header);
    let asking: Promise<void> | null = null;
    let hasFailed = false;

    async function ask(): Promise<void> {
      const error = await askUnanswered(scoring as Scoring, chosen.scorer, run.ask, { clock, save }).catch(
        ({ message }: Error) => `The answers of ${chosen.scorer.name} could not be saved. ${message}`,
      );
      asking = null;
      if (error === null) return;
      hasFailed = true;
      run.end();
      onFailure?.(error);
    }

    function resume(): Promise<void> | null {
      if (!hasFailed) asking ??= ask();
      return asking;
    }

    async function finish(): Promise<void> {
      // A round that is under way does not know of the last stretches.
      await asking;
      await resume();
      await run.end();
    }

    return { resume, finish };
  });
  return {
    resume() {
      for (const { resume } of scorers) void resume();
    },
    async finish() {
      await Promise.all(scorers.map(({ finish }) => finish()));
    },
  };
}
