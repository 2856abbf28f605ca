import { z } from 'zod';
import { runnerContentSchema } from '../../core/runner/model/content';
import { takes } from '../call';
import { keySchema } from './library';

export interface ScoreResult {
  /** Of the plug-ins that failed. Their earlier answers are stored. */
  errors: string[];
  notes: string[];
}

export const SCORING_CALLS = {
  /** Adds detectors, metrics or a CSV file of flags to a stored session or sweep. */
  score: takes(
    z.strictObject({
      target: z.strictObject({ kind: z.enum(['session', 'sweep']), key: keySchema }),
      scorers: runnerContentSchema.pick({ detectors: true, metrics: true }),
      /** Parameters, by dotted key. */
      overrides: z.record(z.string(), z.unknown()),
      flags: z.strictObject({ name: z.string(), base64: z.base64() }).nullable(),
      timeoutSeconds: z.number().positive().max(3600).optional(),
    }),
  ).returns<ScoreResult>(),
};
