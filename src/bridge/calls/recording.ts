import { z } from 'zod';
import { analysisLineSchema } from '../../core/runner/evaluation/truth/analysis-line';
import { answerLineSchema } from '../../core/runner/evaluation/truth/answers/answer-line';
import { displaySchema, headerSchema, type SessionHeader, type SessionPlan } from '../../core/session/header';
import { takes } from '../call';
import { keySchema, type SessionKey } from './library';
import { runRefSchema } from './sweeps';

const planSchema: z.ZodType<SessionPlan> = headerSchema.pick({
  preset: true,
  seed: true,
  limits: true,
  config: true,
  content: true,
  participant: true,
});

export const RECORDING_CALLS = {
  /** Creates the session's folder, in the library or in `run`'s sweep, and writes the log's header. */
  createSession: takes(
    z.strictObject({ plan: planSchema, display: displaySchema, run: runRefSchema.optional() }),
  ).returns<{
    key: SessionKey;
    header: SessionHeader;
  }>(),
  /**
   * Stays open until the session is closed. A page that is reloaded or closed drops the call, which tells main
   * that the session is now interrupted.
   */
  holdSession: takes(z.strictObject({ key: keySchema })).returns<null>(),
  /**
   * Resolves once the lines are written. `batch` counts from 0. Sending a batch again is harmless,
   * so a failed call can be retried.
   */
  appendLog: takes(
    z.strictObject({
      key: keySchema,
      batch: z.int().nonnegative(),
      lines: z.string().endsWith('\n', 'expected whole lines'),
    }),
  ).returns<null>(),
  /** Stores a verdict that the page computed. It may arrive after the log is closed. */
  appendAnalysis: takes(z.strictObject({ key: keySchema, line: analysisLineSchema })).returns<null>(),
  /** Likewise, for what added detectors and metrics said. */
  appendAnswers: takes(z.strictObject({ key: keySchema, line: answerLineSchema })).returns<null>(),
  closeSession: takes(z.strictObject({ key: keySchema })).returns<null>(),
};
