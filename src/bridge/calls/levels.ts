import { z } from 'zod';
import type { ReportDocument } from '../../core/analysis/report-document';
import { type Catalogue, catalogueSchema } from '../../core/runner/model/catalogue';
import type { Course } from '../../core/runner/model/course';
import { takes } from '../call';
import { keySchema } from './library';
import type { Saved } from './saving';

/** A level's file that the user opened from outside the page. */
export interface LevelFile {
  key: string;
  /** From the folder that was opened. */
  name: string;
}

const fileOptionsSchema = z.strictObject({
  forward: z.enum(['x', '-x', 'z', '-z']).optional(),
  legend: z.strictObject({ fileName: z.string(), text: z.string() }).optional(),
});

/** What `--forward` and `--legend` give on the command line. */
export type FileOptions = z.infer<typeof fileOptionsSchema>;

const blocksSchema = z.array(z.looseObject({ kind: z.string() }));

/** Main only draws the blocks. None of them names a file. */
const reportSchema = z.strictObject({
  kind: z.string(),
  title: z.string(),
  subtitle: z.string(),
  date: z.iso.datetime(),
  footer: z.string(),
  lead: blocksSchema,
  sections: z.array(z.strictObject({ title: z.string(), blocks: blocksSchema })),
}) as unknown as z.ZodType<ReportDocument>;

export const LEVEL_CALLS = {
  /** Reads the file as it is now. */
  readLevel: takes(z.strictObject({ key: keySchema, catalogue: catalogueSchema, options: fileOptionsSchema })).returns<{
    course: Course;
    catalogue: Catalogue;
  }>(),
  /** Saves a report that the page put together. */
  saveDocument: takes(
    z.strictObject({ name: z.enum(['levels', 'leaderboard']), report: reportSchema }),
  ).returns<Saved>(),
};
