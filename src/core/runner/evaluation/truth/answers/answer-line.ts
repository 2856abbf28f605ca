// The lines of answers.jsonl: what added detectors and metrics (the scorers) said about a session.
import { z } from 'zod';
import { scorerNameSchema } from '../../../model/plug-in-info';
import { SCOPES } from '../../../oracle/verdict';

export const ANSWERS_FILE = 'answers.jsonl';
export const ANSWERS_FORMAT = 'outrider-answers';
export const ANSWERS_VERSION = 1;

/** A score of this or more is a flag. */
const FLAG_THRESHOLD = 0.5;

const scorerSchema = z.object({
  kind: z.enum(['detector', 'metric']),
  name: scorerNameSchema,
  file: z.string().nullable().describe('The name of its file. Null if it is built in.'),
  hash: z.string().describe("The SHA-256 of its code or of its imported flags, or a built-in one's Outrider version."),
  params: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  unit: z.string(),
  help: z.string(),
  imported: z.literal(true).optional().describe('For flags that were read from a CSV file.'),
  copy: z.string().optional().describe("For one that was added to a sweep: its copy, relative to the sweep's folder."),
});

const costSchema = z.object({ micros: z.number().nonnegative(), rays: z.int(), boxes: z.int() });

const costField = { cost: costSchema.nullable().describe('Null for flags that were worked out elsewhere.') };

const answerSchema = z.union([
  z.object({
    stretch: z.string(),
    zEnd: z.number().describe('The answer holds only for a stretch that ends here.'),
    scope: z.enum(SCOPES),
    value: z.union([z.boolean(), z.number().min(0).max(1)]),
    ...costField,
  }),
  z.object({ tile: z.int(), value: z.number().nullable(), ...costField }),
]);

export const answerLineSchema = z.object({
  format: z.literal(ANSWERS_FORMAT),
  version: z.literal(ANSWERS_VERSION),
  sessionId: z.string(),
  scorer: scorerSchema,
  answers: z.array(answerSchema),
  error: z.string().nullable().describe('Why it stopped after these answers.'),
});

/** One version of a detector or metric, with the parameters that it was given. */
export type Scorer = z.infer<typeof scorerSchema>;
export type Cost = z.infer<typeof costSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type AnswerLine = z.infer<typeof answerLineSchema>;

/** What an answer is about. */
export type Subject = { stretch: string; zEnd: number; scope: (typeof SCOPES)[number] } | { tile: number };

export function isFlag(value: Answer['value']): boolean {
  return Number(value) >= FLAG_THRESHOLD;
}

export function answerLine(
  sessionId: string,
  scorer: Scorer,
  answers: Answer[],
  error: string | null = null,
): AnswerLine {
  return { format: ANSWERS_FORMAT, version: ANSWERS_VERSION, sessionId, scorer, answers, error };
}
