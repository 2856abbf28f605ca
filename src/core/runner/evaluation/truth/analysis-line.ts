// The lines of analysis.jsonl, and the requests that they answer.
import { z } from 'zod';
import { difficultySchema } from '../../difficulty/result';
import type { Question } from '../../oracle/question';
import { rulingSchema } from '../../oracle/verdict';

export const ANALYSIS_FILE = 'analysis.jsonl';
export const ANALYSIS_FORMAT = 'outrider-analysis';
export const ANALYSIS_VERSION = 1;

export const analysisLineSchema = z.object({
  format: z.literal(ANALYSIS_FORMAT),
  version: z.literal(ANALYSIS_VERSION),
  sessionId: z.string(),
  stretch: z.string(),
  oracleVersion: z.int(),
  /** Only for a stretch at the log's end. The verdict holds only for a log whose track ends at this z. */
  generatedTo: z.number().optional(),
  /** The objects taken away first. Empty for the stretch as generated. */
  without: z.array(z.string()),
  /** The player settings that it was judged with. */
  player: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  corridor: rulingSchema,
  /** Null once objects are taken away: removal aims at the corridor alone. */
  track: rulingSchema.nullable(),
  /** Only with `difficulty.enabled`, for a stretch that is passable for the track. */
  difficulty: difficultySchema.optional(),
});

export type AnalysisLine = z.infer<typeof analysisLineSchema>;

export interface AnalysisRequest extends Pick<AnalysisLine, 'sessionId' | 'without' | 'generatedTo'> {
  question: Question;
  /** In seconds. Absent unless difficulty is to be measured. */
  timingError?: number;
}
