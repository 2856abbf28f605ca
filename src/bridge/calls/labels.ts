import { z } from 'zod';
import type { LabelFindings } from '../../core/runner/evaluation/labels/findings';
import {
  draftSchema,
  type Label,
  type LabelChange,
  type LabelLine,
  MAX_NAME_LENGTH,
} from '../../core/runner/evaluation/labels/label';
import { drawRequestSchema } from '../../core/runner/evaluation/labels/label-set';
import { type Card, QUEUE_KINDS } from '../../core/runner/evaluation/labels/queue';
import type { Catalogue } from '../../core/runner/model/catalogue';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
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
  /** Lines that are not counted, and copies that could not be brought up to date. */
  warnings: string[];
  catalogues: Catalogue[];
  /** Each session's index in `catalogues`. */
  sessions: { id: string; catalogue: number }[];
}

/** `unchanged` rows match the current labels. `left` rows were not used, and each has a `reason`. */
export const ROW_OUTCOMES = ['added', 'changed', 'removed', 'left', 'unchanged'] as const;
export type RowOutcome = (typeof ROW_OUTCOMES)[number];

export interface ImportedRow extends Pick<Label, 'stretch' | 'scope' | 'annotator'> {
  /** Such as `labels.csv, row 7`. */
  place: string;
  outcome: RowOutcome;
  reason: string;
}

export interface WrittenLabels {
  /** The change's id, for undoing it. Null if nothing was appended. */
  change: string | null;
  /** The files that were written. For display only. */
  files: string[];
  warnings: string[];
}

export interface ImportedLabels extends WrittenLabels {
  /** Lines or rows in the files, and how many of them added, changed or removed a label. */
  read: number;
  added: number;
  counts: Record<RowOutcome, number>;
  /** Unchanged rows are omitted. */
  rows: ImportedRow[];
  /** The scope used for rows that name none. */
  assumedScope: Scope | null;
  dryRun: boolean;
}

export interface EditedLabels extends WrittenLabels {
  title: string;
  /** How many labels and adjudications it touched. */
  labels: number;
}

export interface ChangeEntry extends Omit<LabelChange, 'undoes'> {
  labels: number;
  undone: boolean;
}

export interface LabelHistory {
  annotators: string[];
  /** Newest first. */
  changes: ChangeEntry[];
  warnings: string[];
}

const nameSchema = z.string().trim().min(1).max(MAX_NAME_LENGTH);

const editSchema = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('rename'), from: nameSchema, to: nameSchema }),
  z.strictObject({ action: z.literal('withdraw'), annotator: nameSchema }),
  /** Null for the latest change that is not yet undone. */
  z.strictObject({ action: z.literal('undo'), change: z.string().nullable() }),
]);

export type LabelEdit = z.infer<typeof editSchema>;

export const LABEL_CALLS = {
  /** Everyone who has labelled the source. */
  listAnnotators: takes(ofSource).returns<string[]>(),
  labelHistory: takes(ofSource).returns<LabelHistory>(),
  editLabels: takes(ofSource.extend({ edit: editSchema })).returns<EditedLabels>(),
  openLabelQueue: takes(
    ofSource.extend({
      annotator: nameSchema,
      scope: z.enum(SCOPES),
      queue: z.enum(QUEUE_KINDS),
    }),
  ).returns<LabelQueue>(),
  /** Resolves once the line is on the disk. */
  recordLabel: takes(z.strictObject({ queueId: z.uuid(), draft: draftSchema })).returns<LabelLine>(),
  labelFindings: takes(ofSource).returns<LabelFindings>(),
  /** Each label goes to every session and set in the library that has its stretch. `source` is for rows that name no session. */
  importLabels: takes(
    z.strictObject({
      file: uploadSchema,
      source: sourceSchema.nullable(),
      /** For rows that name no scope: the one that the user chose, and the one on screen. */
      scope: z.enum(SCOPES).nullable(),
      shownScope: z.enum(SCOPES).nullable(),
      dryRun: z.boolean(),
    }),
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
