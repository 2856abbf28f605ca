// Adds the answers of added detectors and metrics to a course's check.
import type { Clock } from '../../../session/time';
import type { TileMeans } from '../../measures/measure-tile';
import { type RunnerHeader, runnerContent } from '../../model/content';
import { buildShapeLibrary } from '../../model/shapes';
import { applyEvent, createRunnerTally } from '../tallies/tally';
import { chosenScorers, type ScorerChoice } from '../truth/answers/answer-store';
import { runScorers, type StartScorer } from '../truth/answers/ask';
import { createScoring, type ScorersSummary } from '../truth/answers/scoring';
import { createGroundTruth } from '../truth/ground-truth';
import type { CheckRequest, CourseCheck } from './check-course';
import { courseTiles } from './course-questions';

export interface ScoredCheck extends CourseCheck {
  /** Absent without an added detector or metric. */
  scorers?: ScorersSummary | null;
  /** Absent without a metric. */
  measures?: TileMeans;
}

export interface ScoreOptions extends ScorerChoice {
  start: StartScorer;
  clock: Clock;
  appVersion: string;
  signal?: { readonly aborted: boolean };
}

export async function scoreCourse(
  { course, catalogue, config }: CheckRequest,
  check: CourseCheck,
  { detectors, metrics, start, appVersion, ...options }: ScoreOptions,
): Promise<ScoredCheck> {
  const content = { ...runnerContent(course), catalogue, detectors, metrics };
  const header = { sessionId: 'check', seed: 0, appVersion, config, content } as RunnerHeader;
  const chosen = chosenScorers(header);
  if (chosen.length === 0) return check;
  const shapes = buildShapeLibrary(catalogue);
  const tally = createRunnerTally(header);
  const truth = createGroundTruth(tally, () => shapes);
  const scoring = createScoring(tally, truth, () => shapes);
  for (const tile of await courseTiles(course, config.terrain.tileLength, shapes)) {
    const event = { type: 'tile', tick: 0, ...tile, theme: '', leadIn: false, spawner: null };
    applyEvent(tally, event);
    truth.apply(event);
  }
  scoring.finish();
  await runScorers(scoring, chosen, start, options);
  const scorers = scoring.summary();
  return {
    ...check,
    stretches: check.stretches.map((finding) => ({ ...finding, flags: truth.answers.flagsOf(finding.stretch) })),
    scorers,
    ...(metrics?.length && { measures: scoring.tileMeans(scorers?.metrics) }),
  };
}
