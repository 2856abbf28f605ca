// What a tuning has tried and found. It is the file tuning.json, beside the plan of the sweep that holds the runs.
import { z } from 'zod';
import { leaveOneOut } from '../analysis/clustered';
import type { Observation } from '../analysis/measure';
import { sum } from '../analysis/statistics';
import { checkFormat, InputError, parseOrExplain } from '../input-error';
import { type Goal, goalSchema, measuresIn } from './goal';

const [FORMAT, VERSION] = ['outrider-tuning', 1] as const;

const readingSchema = z.strictObject({
  value: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable().describe('95%, over seeds.'),
  error: z.number().describe('The standard error over seeds. It is 0 if they all agree.'),
});

const stepSchema = z.strictObject({
  trial: z.int().min(1).describe("The number of the sweep's cell."),
  settings: z.record(z.string(), z.number()),
  seeds: z.tuple([z.int().min(1), z.int().min(1)]).describe('The first and the last.'),
  isConfirmation: z.boolean(),
  readings: z.record(z.string(), readingSchema).describe('By measure.'),
});

const outcomeSchema = z.strictObject({
  status: z
    .enum(['met', 'out-of-reach', 'unconfirmed'])
    .describe('It is "out-of-reach" if the search fell short, and "unconfirmed" if only new seeds did.'),
  tolerance: z.number().nullable().describe('The one in force; null for max and min.'),
  wasCutShort: z.boolean().describe('It ran out of runs before it ran out of things to try.'),
});

export const tuningSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  goal: goalSchema,
  outcome: outcomeSchema.nullable().describe('Null until it has finished. The answer is then the last step.'),
  warnings: z.array(z.string()),
  steps: z.array(stepSchema).describe('In order. A trial comes again if it is confirmed, or gets more seeds.'),
});

export type Reading = z.infer<typeof readingSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type Tuning = z.infer<typeof tuningSchema>;

export function newTuning(goal: Goal): Tuning {
  return { format: FORMAT, version: VERSION, goal, outcome: null, warnings: [], steps: [] };
}

export function parseTuning(json: unknown, fileName: string): Tuning {
  checkFormat(json, FORMAT, VERSION, fileName);
  const tuning = parseOrExplain(tuningSchema, json, fileName);
  const { goal, steps, outcome } = tuning;
  const isWhole = ({ settings, readings }: Step): boolean =>
    goal.ranges.every(({ key }) => key in settings) && measuresIn(goal).every((key) => key in readings);
  if (steps.every(isWhole) && (!outcome || steps.at(-1)?.isConfirmation)) return tuning;
  throw new InputError(
    `${fileName}: found steps that do not belong to its goal, expected them as Outrider wrote them.`,
  );
}

/** Each trial's estimates on the most seeds that the search gave it, in the order first tried. */
export function trialsOf({ steps }: Tuning): Step[] {
  return [...new Map(steps.filter((step) => !step.isConfirmation).map((step) => [step.trial, step])).values()];
}

/** The confirmation that ended it. */
export function answerOf({ steps, outcome }: Tuning): Step | null {
  return outcome && steps[steps.length - 1];
}

export function runsMade({ steps }: Tuning): number {
  const runs = steps.flatMap(({ trial, seeds: [first, last] }) =>
    Array.from({ length: last - first + 1 }, (_, i) => `${trial} ${first + i}`),
  );
  return new Set(runs).size;
}

/** The jackknife's, of the pooled counts. */
export function standardError(runs: readonly Observation[]): number {
  const leftOut = leaveOneOut(runs.filter(({ total }) => total > 0));
  if (leftOut.length < 2) return 0;
  const mean = sum(leftOut) / leftOut.length;
  const error = Math.sqrt(sum(leftOut.map((value) => (value - mean) * (value - mean))) * (1 - 1 / leftOut.length));
  // Less than this is rounding.
  return error > 1e-12 * Math.abs(mean) ? error : 0;
}
