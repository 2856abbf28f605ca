// The lines of labels.jsonl and adjudications.jsonl. Each is complete in itself, so files can be joined end to end.
import { z } from 'zod';
import { SCOPES } from '../../oracle/verdict';

export const LABEL_FORMAT = 'outrider-label';
export const LABEL_VERSION = 1;

export const LABEL_VERDICTS = ['blocked', 'passable', 'unsure'] as const;
export type LabelVerdict = (typeof LABEL_VERDICTS)[number];

export const CAUSES = ['jumpable', 'room-beside-it', 'overhead-only', 'navmesh-artefact', 'other'] as const;
export type Cause = (typeof CAUSES)[number];

/** An adjudication settles a stretch once the labels have been seen, so it is no evidence of agreement. */
export const LABEL_KINDS = ['label', 'adjudication'] as const;
export type LabelKind = (typeof LABEL_KINDS)[number];

export const LABEL_FILES = { label: 'labels.jsonl', adjudication: 'adjudications.jsonl' } as const;

export const MAX_NAME_LENGTH = 100;
export const MAX_NOTE_LENGTH = 5000;

/** The parts of a label that a row of a sheet can set. */
export const LABEL_FIELDS = [
  'kind',
  'session',
  'stretch',
  'scope',
  'annotator',
  'verdict',
  'cause',
  'note',
  'time',
  'seconds',
  'blind',
  'tried',
] as const;
export type LabelField = (typeof LABEL_FIELDS)[number];

/** A bulk edit, such as an import, which can be undone as a whole. */
const changeSchema = z.object({
  id: z.string().min(1),
  time: z.iso.datetime(),
  /** Such as "import of ann.csv". */
  title: z.string(),
  /** The id of the change that this one undoes. */
  undoes: z.string().optional(),
});

const envelope = {
  format: z.literal(LABEL_FORMAT),
  version: z.literal(LABEL_VERSION),
  id: z.string().min(1),
  time: z.iso.datetime(),
  // The rest is for imports and their undoing. The labels in force follow from the lines without it.
  change: changeSchema.optional(),
  /** On a corrected, renamed or restored label: the id of its first version. */
  origin: z.string().optional(),
  /** The imported row that the line came from, and the cells that were taken from it. */
  row: z.object({ id: z.string(), fields: z.array(z.enum(LABEL_FIELDS)) }).optional(),
};

const subject = {
  kind: z.enum(LABEL_KINDS),
  /** The session's id. */
  session: z.string().min(1),
  stretch: z.string().min(1),
  scope: z.enum(SCOPES),
  annotator: z.string().trim().min(1).max(MAX_NAME_LENGTH),
};

const answerSchema = z.object({
  ...subject,
  verdict: z.enum(LABEL_VERDICTS),
  cause: z.enum(CAUSES).nullable(),
  note: z.string().trim().max(MAX_NOTE_LENGTH),
  /** Null if it was made elsewhere and not timed. */
  seconds: z.number().nonnegative().nullable(),
  blind: z.boolean(),
  tried: z.boolean(),
});

/** Undoes the decision with that id, so that the previous one applies again. */
const retractionSchema = z.object({ ...subject, undoes: z.string().min(1) });

const labelSchema = z.object({ ...envelope, ...answerSchema.shape });
const undoSchema = z.object({ ...envelope, ...retractionSchema.shape });
export const labelLineSchema = z.union([labelSchema, undoSchema]);

/** A line before main has given it an id and a time. */
export const draftSchema = z.union([answerSchema, retractionSchema]);

export type Label = z.infer<typeof labelSchema>;
export type LabelChange = z.infer<typeof changeSchema>;
export type LabelLine = z.infer<typeof labelLineSchema>;
export type LabelDraft = z.infer<typeof draftSchema>;

export function lineFrom<Draft extends LabelDraft>(draft: Draft, id: string, time: string): Draft & LabelLine {
  return { format: LABEL_FORMAT, version: LABEL_VERSION, id, time, ...draft } as Draft & LabelLine;
}

export function isDecision(line: LabelLine): line is Label {
  return 'verdict' in line;
}

/** "Ann Lee" and "ann  lee" are one person. */
export function personKey(annotator: string): string {
  return annotator.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** Names a stretch among those of many sessions. */
export function stretchKey(session: string, stretch: string): string {
  return `${session}/${stretch}`.toLowerCase();
}

/** An item is one question: a stretch and a scope. */
export function itemKey({ session, stretch, scope }: Pick<Label, 'session' | 'stretch' | 'scope'>): string {
  return `${stretchKey(session, stretch)}/${scope}`;
}

/** Among the decisions with one key, the latest counts: a person's labels of an item, or anyone's adjudications of it. */
export function answerKey(line: Pick<Label, 'kind' | 'session' | 'stretch' | 'scope' | 'annotator'>): string {
  return line.kind === 'label' ? `${itemKey(line)}/${personKey(line.annotator)}` : itemKey(line);
}
