// Builds the lines of one change to stored labels. Nothing is rewritten: a label is corrected by an undo line and a
// new version, whose `origin` is the id of its first version. A reader may therefore ignore `origin`.
import { randomBytes } from 'node:crypto';
import { compareTimes, decisionsOf } from '../../core/runner/evaluation/labels/decisions';
import {
  answerKey,
  isDecision,
  type Label,
  type LabelChange,
  type LabelLine,
  lineFrom,
} from '../../core/runner/evaluation/labels/label';
import { labelClock } from './label-store';

export type RowSource = LabelLine['row'];

export interface Revision {
  change: LabelChange;
  /** What it has appended so far. */
  added: LabelLine[];
  find(id: string): LabelLine | undefined;
  isUndone(label: Label): boolean;
  /** Whether the change that wrote the line has been undone. */
  isReverted(line: LabelLine): boolean;
  /** The decisions not taken back that compete with this one, oldest first. */
  competingLabels(label: Parameters<typeof answerKey>[0]): Label[];
  /** Every version of the label, those taken back included. */
  versionsOf(label: Label): Label[];
  /** The lines that imports of a row wrote, oldest first, except by imports that were undone. */
  writtenFrom(rowId: string): LabelLine[];
  /** A time that makes a new decision the latest on its item. */
  timeFor(label: Label): string;
  append<Line extends LabelLine>(line: Line): Line;
  takeBack(label: Label, row?: RowSource): void;
  /** Appends a version of `label`. The caller takes back the one that it replaces. */
  addVersion(label: Label, fields?: Partial<Label>, row?: RowSource): Label;
}

export function originOf(label: Label): string {
  return label.origin ?? label.id;
}

function addTo<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  if (!index.get(key)?.push(value)) index.set(key, [value]);
}

export function startRevision(stored: readonly LabelLine[], about: Pick<LabelChange, 'title' | 'undoes'>): Revision {
  // Changes are ordered by time, so this one must follow any from a clock that runs ahead.
  const latestMs = stored.reduce((ms, { change }) => Math.max(ms, change ? Date.parse(change.time) : 0), 0);
  const time = new Date(Math.max(Date.now(), latestMs + 1)).toISOString();
  const change: LabelChange = { id: randomBytes(4).toString('hex'), time, ...about };
  const reverted = new Set(stored.flatMap((line) => line.change?.undoes ?? []));
  const clock = labelClock([]);
  const added: LabelLine[] = [];
  const byId = new Map<string, LabelLine>();
  const undone = new Set<string>();
  const [byAnswer, byOrigin] = [new Map<string, Label[]>(), new Map<string, Label[]>()];
  const byRow = new Map<string, LabelLine[]>();
  const isReverted = (line: LabelLine): boolean => line.change !== undefined && reverted.has(line.change.id);

  function index(line: LabelLine): void {
    byId.set(line.id, line);
    clock.see(line);
    if (line.row && !isReverted(line)) addTo(byRow, line.row.id, line);
    if (isDecision(line)) {
      addTo(byAnswer, answerKey(line), line);
      addTo(byOrigin, originOf(line), line);
    } else undone.add(line.undoes);
  }
  for (const line of stored) index(line);

  function append<Line extends LabelLine>(line: Line): Line {
    const stamped = { ...line, change };
    added.push(stamped);
    index(stamped);
    return stamped;
  }

  return {
    change,
    added,
    append,
    isReverted,
    find: (id) => byId.get(id),
    isUndone: ({ id }) => undone.has(id),
    competingLabels: (label) => decisionsOf((byAnswer.get(answerKey(label)) ?? []).filter(({ id }) => !undone.has(id))),
    versionsOf: (label) => (byOrigin.get(originOf(label)) ?? []).toSorted(compareWritten),
    writtenFrom: (rowId) => (byRow.get(rowId) ?? []).toSorted(compareWritten),
    timeFor: clock.timeFor,
    takeBack({ kind, session, stretch, scope, annotator, id }, row) {
      if (undone.has(id)) return;
      append({ ...lineFrom({ kind, session, stretch, scope, annotator, undoes: id }, crypto.randomUUID(), time), row });
    },
    addVersion: (label, fields, row) =>
      append({ ...label, ...fields, id: crypto.randomUUID(), origin: originOf(label), row }),
  };
}

/** Orders lines by the time of their change. Lines from the labelling view have no change, and come first. */
function compareWritten(a: LabelLine, b: LabelLine): number {
  return compareTimes(a.change ?? { time: '' }, b.change ?? { time: '' });
}
