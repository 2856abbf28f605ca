// Renaming and withdrawing an annotator, and undoing those and imports. All of them append.
import type { ChangeEntry, EditedLabels, LabelEdit } from '../../bridge/calls/labels';
import { formatCount } from '../../core/analysis/format';
import { groupBy } from '../../core/group-by';
import { InputError, quote, suggestion } from '../../core/input-error';
import { byAnnotator, compareTimes, decisionsOf } from '../../core/runner/evaluation/labels/decisions';
import {
  isDecision,
  type Label,
  type LabelChange,
  type LabelLine,
  lineFrom,
  personKey,
} from '../../core/runner/evaluation/labels/label';
import { type Holder, readCopies, writeCopies } from './copies';
import { originOf, type Revision, startRevision } from './revision';

/** For each change, the origins of the labels that it added or took back. */
function touchedByChange(lines: readonly LabelLine[]): Map<string, { change: LabelChange; origins: Set<string> }> {
  const origins = new Map(lines.filter(isDecision).map((label) => [label.id, originOf(label)]));
  const originFor = (line: LabelLine): string =>
    isDecision(line) ? originOf(line) : (origins.get(line.undoes) ?? line.undoes);
  const groups = groupBy(
    lines.filter(({ change }) => change),
    ({ change }) => change?.id as string,
  );
  return new Map(
    [...groups].map(([id, own]) => [
      id,
      { change: own[0].change as LabelChange, origins: new Set(own.map(originFor)) },
    ]),
  );
}

/** Newest first. `pending` holds the origins of the labels for which the change is not undone. */
function changesIn(lines: readonly LabelLine[]): { change: LabelChange; labels: number; pending: Set<string> }[] {
  const touched = [...touchedByChange(lines).values()];
  return touched
    .filter(({ change }) => !change.undoes)
    .map(({ change, origins }) => {
      // A copy that was unavailable at the time may have missed the undo.
      const undos = touched.filter((other) => other.change.undoes === change.id);
      const pending = [...origins].filter((origin) => !undos.some((undo) => undo.origins.has(origin)));
      return { change, labels: origins.size, pending: new Set(pending) };
    })
    .sort((a, b) => compareTimes(b.change, a.change));
}

export function listChanges(lines: readonly LabelLine[]): ChangeEntry[] {
  return changesIn(lines).map(({ change, labels, pending }) => ({ ...change, labels, undone: pending.size === 0 }));
}

function undoChange(lines: readonly LabelLine[], own: readonly LabelLine[], wanted: string | null): Revision {
  const changes = changesIn(lines);
  const id = wanted?.trim().toLowerCase() ?? listChanges(own).find(({ undone }) => !undone)?.id;
  const at = changes.findIndex(({ change }) => change.id === id);
  if (at < 0) {
    throw new InputError(
      `Found no ${wanted ? `change ${quote(wanted)}` : 'import, renaming or withdrawal'} to undo here.`,
    );
  }
  const { change, pending } = changes[at];
  if (pending.size === 0) throw new InputError(`The ${change.title} has already been undone.`);
  const later = changes.slice(0, at).find((other) => [...other.pending].some((origin) => pending.has(origin)));
  if (later) {
    throw new InputError(
      `The later ${later.change.title} (${later.change.id}) changed the same labels. Undo that first.`,
    );
  }

  const revision = startRevision(lines, { title: `undoing of the ${change.title}`, undoes: change.id });
  const isOwn = (line: LabelLine): boolean => line.change?.id === change.id;
  const undos = groupBy(
    lines.flatMap((line) => (isDecision(line) ? [] : line)),
    ({ undoes }) => undoes,
  );
  const labels = lines.filter(isDecision).filter((label) => pending.has(originOf(label)));
  const added = new Set(labels.filter(isOwn).map(originOf));
  for (const label of labels) if (added.has(originOf(label))) revision.takeBack(label);
  for (const label of labels) if (!isOwn(label) && undos.get(label.id)?.every(isOwn)) revision.addVersion(label);
  // Where there was nothing left to take back, one more undo line records that the change is undone there too.
  const [done] = [...touchedByChange([...labels, ...revision.added]).values()].filter(
    (each) => each.change === revision.change,
  );
  for (const line of lines.filter(isOwn)) {
    const target = isDecision(line) ? line : revision.find(line.undoes);
    const origin = target && isDecision(target) ? originOf(target) : (line as { undoes: string }).undoes;
    if (!pending.has(origin) || done?.origins.has(origin)) continue;
    const { kind, session, stretch, scope, annotator } = line;
    const undo = { kind, session, stretch, scope, annotator, undoes: isDecision(line) ? line.id : line.undoes };
    revision.append(lineFrom(undo, crypto.randomUUID(), change.time));
  }
  return revision;
}

function labelsBy(name: string, lines: readonly LabelLine[]): Label[] {
  const people = byAnnotator(decisionsOf(lines));
  const person = people.find(({ annotator }) => personKey(annotator) === personKey(name));
  if (person) return person.labels;
  const names = people.map(({ annotator }) => annotator);
  throw new InputError(`Found no labels by ${quote(name)} here.${suggestion(name, names)}`);
}

/** `own` holds the lines of the sessions and sets that the user named. `lines` also holds those of linked ones. */
function revise(edit: LabelEdit, lines: readonly LabelLine[], own: readonly LabelLine[]): Revision {
  if (edit.action === 'undo') return undoChange(lines, own, edit.change);
  const labels = labelsBy(edit.action === 'rename' ? edit.from : edit.annotator, own);
  const { annotator } = labels[0];
  const title = edit.action === 'rename' ? `renaming of ${annotator} to ${edit.to}` : `withdrawal of ${annotator}`;
  const revision = startRevision(lines, { title });
  for (const label of labels) {
    revision.takeBack(label);
    if (edit.action === 'rename') revision.addVersion(label, { annotator: edit.to });
  }
  return revision;
}

/** Edits the labels of the required holders, and their copies in the other holders. */
export async function editLabels(holders: readonly Holder[], edit: LabelEdit): Promise<EditedLabels> {
  const copies = await readCopies(holders);
  const named = holders.filter(({ isRequired }) => isRequired);
  const isNamed = (line: LabelLine): boolean => named.some((holder) => holder.holds(line));
  const { change, added } = revise(edit, copies.lines, copies.lines.filter(isNamed));
  const { files, warnings } = await writeCopies(copies, added);
  const lines = [...copies.lines, ...added];
  if (edit.action !== 'undo') {
    const name = edit.action === 'rename' ? edit.from : edit.annotator;
    const rest = decisionsOf(lines).filter(
      (label) => !isNamed(label) && personKey(label.annotator) === personKey(name),
    );
    if (rest.length > 0) {
      warnings.push(
        `${name} also has ${formatCount(rest.length, 'label')} of other stretches in a linked session or set. Those were left as they are.`,
      );
    }
  }
  const labels = touchedByChange(lines).get(change.id)?.origins.size ?? 0;
  return { change: change.id, title: change.title, labels, files, warnings };
}
