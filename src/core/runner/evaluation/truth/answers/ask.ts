// Puts a session's questions to a running scorer. The command line and the page both use it.

import type { Stretch, Tile } from '../../../../../../types/content';
import { messageOf } from '../../../../input-error';
import { roundToMilli } from '../../../../math/portable';
import type { Clock } from '../../../../session/time';
import type { RunnerHeader } from '../../../model/content';
import { type Answer, type AnswerLine, answerLine, type Cost, type Scorer } from './answer-line';
import type { ChosenScorer } from './answer-store';
import type { Scoring } from './scoring';

/** Time between saves. It bounds the work lost to a kill. */
const SAVE_INTERVAL_MS = 250;

export type AskScorer = (scene: Stretch | Tile, params: Scorer['params']) => Promise<Cost & Pick<Answer, 'value'>>;

export interface RunningScorer {
  ask: AskScorer;
  end(): unknown;
}

export type StartScorer = (chosen: ChosenScorer, header: RunnerHeader) => Promise<RunningScorer>;

export interface AskOptions {
  clock: Clock;
  /** Gets each line after the results have taken it. */
  save?(line: AnswerLine): Promise<unknown>;
  signal?: { readonly aborted: boolean };
  onProgress?(progress: { label: string; fraction: number }): void;
}

/** Asks all that the scorer has not answered. Returns its error if it fails; the answers before that are kept. */
export async function askUnanswered(
  scoring: Scoring,
  scorer: Scorer,
  ask: AskScorer,
  { clock, save, signal, onProgress }: AskOptions,
): Promise<string | null> {
  const questions = scoring.unanswered(scorer);
  async function record(answers: Answer[], failure: string | null): Promise<void> {
    const line = answerLine(scoring.header.sessionId, scorer, answers, failure);
    scoring.store.file.take(line);
    await save?.(line);
  }
  // A version that has nothing to add must still become the one that counts.
  if (questions.length === 0 && !scoring.store.counts(scorer)) await record([], null);
  let error: string | null = null;
  let done = 0;
  while (done < questions.length && error === null && !signal?.aborted) {
    onProgress?.({ label: `Asking the ${scorer.kind} ${scorer.name}`, fraction: done / questions.length });
    const saveAt = clock.now() + SAVE_INTERVAL_MS;
    const answers: Answer[] = [];
    try {
      do {
        const { subject, scene } = questions[done++];
        const { value, micros, rays, boxes } = await ask(scene(), scorer.params);
        answers.push({ ...subject, value, cost: { micros: roundToMilli(micros), rays, boxes } } as Answer);
      } while (done < questions.length && clock.now() < saveAt);
    } catch (thrown) {
      // Ctrl-C reaches the plug-in's process too, which is no fault of the plug-in.
      error = signal?.aborted ? null : messageOf(thrown);
    }
    await record(answers, error);
  }
  return error;
}

/** Starts a scorer at its first question, so that one with nothing to answer is never run. */
export function lazyRun(start: StartScorer, chosen: ChosenScorer, header: RunnerHeader): RunningScorer {
  let run: Promise<RunningScorer> | undefined;
  return {
    async ask(scene, params) {
      run ??= start(chosen, header);
      return (await run).ask(scene, params);
    },
    end: () => run?.then(({ end }) => end()).catch(() => {}),
  };
}

/** Runs each scorer in turn. One that fails does not stop the others; their errors are returned. */
export async function runScorers(
  scoring: Scoring,
  scorers: readonly ChosenScorer[],
  start: StartScorer,
  options: AskOptions,
): Promise<string[]> {
  const errors: string[] = [];
  for (const chosen of scorers) {
    const run = lazyRun(start, chosen, scoring.header);
    const error = await askUnanswered(scoring, chosen.scorer, run.ask, options).finally(run.end);
    if (error !== null) errors.push(error);
  }
  return errors;
}
