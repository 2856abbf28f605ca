import { z } from 'zod';
import type { LabelFindings } from '../../core/runner/labels/findings';
import { draftSchema, type LabelLine, LONGEST_NAME } from '../../core/runner/labels/label';
import { drawRequestSchema } from '../../core/runner/labels/label-set';
import { type Card, QUEUE_KINDS } from '../../core/runner/labels/queue';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
import type { Catalogue } from '../../core/runner/world/catalogue';
import { takes } from '../call';
import { keySchema } from './library';
import type { Saved } from './saving';

const sourceSchema = z.strictObject({ kind: z.enum(['session', 'set']), key: keySchema });
const uploadSchema = z.strictObject({ name: z.string(), base64: z.base64() });
const ofSource = z.strictObject({ source: sourceSchema });

/** A session or a label set, by its key. */
export type SourceKey = z.infer<typeof sourceSchema>;

export interface LabelSetOverview {
  scope: Scope;
  items: number;
  sessions: number;
  annotators: string[];
}

/** Its key is also its name. */
export type LabelSetEntry = { key: string } & (
  | { overview: LabelSetOverview; error: null }
  | { overview: null; error: string }
);

export interface LabelQueue {
  /** For `recordLabel`. */
  queueId: string;
  cards: Card[];
  catalogues: Catalogue[];
  /** Each session's place in `catalogues`. */
  sessions: { id: string; catalogue: number }[];
}

export interface ImportedLabels {
  /** Lines or rows in the files, and how many of them were new. */
  read: number;
  added: number;
  /** Those that were added to. For showing only. */
  files: string[];
  /** Given to the rows of a file that names no scope. */
  assumedScope: Scope | null;
}

export const LABEL_CALLS = {
  /** Everyone who has labelled it. */
  listAnnotators: takes(ofSource).returns<string[]>(),
  openLabelQueue: takes(
    ofSource.extend({
      annotator: z.string().trim().min(1).max(LONGEST_NAME),
      scope: z.enum(SCOPES),
      queue: z.enum(QUEUE_KINDS),
    }),
  ).returns<LabelQueue>(),
  /** Resolves once the line is on the disk. */
  recordLabel: takes(z.strictObject({ queueId: z.uuid(), draft: draftSchema })).returns<LabelLine>(),
  labelFindings: takes(ofSource).returns<LabelFindings>(),
  /** Each label goes to every session and set in the library that has its stretch. `source` is for rows that name no session. */
  importLabels: takes(
    z.strictObject({ file: uploadSchema, source: sourceSchema.nullable(), scope: z.enum(SCOPES).nullable() }),
  ).returns<ImportedLabels>(),
  saveLabels: takes(ofSource.extend({ format: z.enum(['jsonl', 'csv']) })).returns<Saved>(),

  listLabelSets: takes(z.null()).returns<LabelSetEntry[]>(),
  drawLabelSet: takes(
    z.strictObject({
      name: z.string(),
      sessions: z.array(keySchema),
      sweeps: z.array(keySchema),
      request: drawRequestSchema,
    }),
  ).returns<{ key: string; items: number; duplicates: number }>(),
  /** Copies a set into the library, unless it is there already. */
  addLabelSet: takes(uploadSchema).returns<{ key: string }>(),
  saveLabelSet: takes(z.strictObject({ key: keySchema })).returns<Saved>(),
};
