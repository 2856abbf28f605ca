// How hard a passable stretch is, as it is stored and shown. docs/difficulty.md defines each figure.
import { z } from 'zod';
import { clusteredRatio } from '../../analysis/clustered';
import { type Rate, sum, wilsonRate } from '../../analysis/statistics';
import { vec3Schema } from '../model/geometry';
import { witnessSchema } from '../oracle/verdict';

/** Every report that shows a difficulty says this. */
export const DIFFICULTY_CAVEAT =
  'Difficulty comes from a model of timing error that no study with people has validated.';

const keyChangeSchema = z.object({
  key: z.enum(['jump', 'left', 'right', 'run']),
  /** A jump is one tap, which counts as a press. */
  action: z.enum(['press', 'release']),
  /** The ticks of `run` that come before it. */
  tick: z.int(),
  /** The feet at that moment. */
  position: vec3Schema,
});

export const difficultySchema = z.object({
  /** Seconds by which the tightest key change can move. Null if just running gets through, or if there is a `reason`. */
  window: z.number().nullable(),
  /** The attempts that got through. Its value is null if there is a `reason`. */
  successRate: z.object({
    value: z.number().nullable(),
    count: z.int(),
    total: z.int(),
    interval: z.tuple([z.number(), z.number()]).readonly().nullable(),
    method: z.literal('wilson').nullable(),
  }),
  /** Why the stretch could not be measured, in a sentence. Null if it was. */
  reason: z.string().nullable(),
  /** How many the route has. Null if there is a `reason`. */
  keyChanges: z.int().nullable(),
  /** The key change that has the `window`. */
  tightest: keyChangeSchema.nullable(),
  /** The route, played without error. Null if there is a `reason`. */
  run: witnessSchema.nullable(),
});

export type KeyChange = z.infer<typeof keyChangeSchema>;
export type Difficulty = z.infer<typeof difficultySchema>;

export interface DifficultySummary {
  /** The mean over the measured stretches: `count` is the sum of their rates, and `total` is how many they are. */
  successRate: Rate;
  /** Passable stretches that have a `reason` in place of a rate. */
  unmeasured: number;
  /** The mean in seconds, over the stretches that have one. */
  window: Rate;
}

export function unmeasured(reason: string): Difficulty {
  const successRate = { value: null, count: 0, total: 0, interval: null, method: null };
  return { window: null, successRate, reason, keyChanges: null, tightest: null, run: null };
}

/** A rate between 0 and 1 varies no more than a pass or fail with the same mean, so Wilson's interval covers the mean. */
export function meanSuccessRate(rates: readonly number[]): Rate {
  return wilsonRate(sum(rates), rates.length);
}

export function summariseDifficulty(stretches: readonly { difficulty: Difficulty | null }[]): DifficultySummary {
  const passable = stretches.flatMap(({ difficulty }) => difficulty ?? []);
  const rates = passable.flatMap(({ successRate }) => successRate.value ?? []);
  const window = clusteredRatio(passable.flatMap(({ window: count }) => (count === null ? [] : { count, total: 1 })));
  return { successRate: meanSuccessRate(rates), unmeasured: passable.length - rates.length, window };
}
