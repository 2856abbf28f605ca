import { z } from 'zod';
import type { HistogramChart } from '../../core/analysis/chart';
import type { MeasureDifference, SettingDifference } from '../../core/comparison/differences';
import type { ExpressiveRange } from '../../core/runner/report/expressive-range';
import { takes } from '../call';
import { keySchema } from './library';
import type { Saved } from './saving';
import { cellRefSchema } from './sweeps';

const subjectSchema = z.union([z.strictObject({ session: keySchema }), cellRefSchema]);

/** A session, or the finished runs of a sweep's cell. */
export type Subject = z.infer<typeof subjectSchema>;

/** Tiles and timings are taken from the first `sampled` of a subject's `runs`. */
export interface Coverage {
  runs: number;
  sampled: number;
  /** The sampled runs all have the same tiles, which are counted once. */
  isRepeated: boolean;
}

export interface Comparison {
  settings: SettingDifference[];
  differences: MeasureDifference[];
  histograms: HistogramChart[];
  coverage: Coverage[];
  /** About added detectors and metrics that lack answers. */
  warnings: string[];
}

const cellSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const STUDY_CALLS = {
  compare: takes(z.strictObject({ a: subjectSchema, b: subjectSchema })).returns<Comparison>(),
  expressiveRange: takes(z.strictObject({ subject: subjectSchema, x: z.string(), y: z.string() })).returns<
    ExpressiveRange & Coverage & Pick<Comparison, 'warnings'>
  >(),
  /** The sessions' stretches in one CSV file, each row with its session's participant and condition. */
  exportOutcomes: takes(z.strictObject({ keys: z.array(keySchema).min(1) })).returns<Saved>(),
  /** Saves text that the page made. `name` is the suggested file name. */
  saveText: takes(
    z.strictObject({ name: z.string(), extension: z.enum(['svg', 'tex', 'json']), text: z.string() }),
  ).returns<Saved>(),
  saveTable: takes(
    z.strictObject({ name: z.string(), columns: z.array(z.string()), rows: z.array(z.array(cellSchema)) }),
  ).returns<Saved>(),
};
