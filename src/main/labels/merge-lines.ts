// Works out what the lines of another labels.jsonl do to the stored labels. Each line is imported once.
import { isDecision, type Label, type LabelLine } from '../../core/runner/evaluation/labels/label';
import { checkStanding, type Merged } from './merge-rows';
import type { Revision } from './revision';

/** Appends to `revision`, and returns a result for each line. */
export function mergeLines(lines: readonly LabelLine[], revision: Revision): Merged[] {
  const ids = new Set(lines.map(({ id }) => id));
  const undoneInFile = new Set(lines.flatMap((line) => (isDecision(line) ? [] : line.undoes)));
  const liveVersionsOf = (label: Label): Label[] =>
    revision.versionsOf(label).filter((each) => !revision.isUndone(each));

  function mergeLine(line: LabelLine): Merged {
    const stored = revision.find(line.id);
    // After its import was undone, a line can come in again as a new version.
    const isImported = stored && (!revision.isReverted(stored) || revision.writtenFrom(line.id).length > 0);
    const source = { id: line.id, fields: [] };
    if (!isDecision(line)) {
      if (isImported) return { outcome: 'unchanged', reasons: [] };
      const target = revision.find(line.undoes);
      // The label may have been renamed or corrected here since the file's author made it.
      const versions = target && isDecision(target) ? liveVersionsOf(target) : [];
      if (!stored) revision.append(line);
      const others = versions.filter(({ id, change }) => !ids.has(id) && change !== revision.change);
      for (const version of others) revision.takeBack(version, source);
      return stored && others.length === 0
        ? { outcome: 'unchanged', reasons: [] }
        : { outcome: 'removed', reasons: ['An undo'] };
    }
    if (undoneInFile.has(line.id)) {
      if (stored) return { outcome: 'unchanged', reasons: [] };
      revision.append(line);
      return { outcome: 'added', reasons: [`${line.verdict}, which a later line undoes`] };
    }
    if (isImported) {
      const same = ({ verdict, annotator }: Label): boolean => verdict === line.verdict && annotator === line.annotator;
      if (liveVersionsOf(line).some(same)) return { outcome: 'unchanged', reasons: [] };
      return {
        outcome: 'left',
        reasons: ['The label has been changed, undone or withdrawn since this file was saved'],
      };
    }
    const before = revision.competingLabels(line).at(-1);
    const label = stored ? revision.addVersion(line, {}, source) : revision.append(line);
    const replaces = before && revision.competingLabels(line).at(-1)?.id === label.id;
    return {
      outcome: replaces ? 'changed' : 'added',
      reasons: [replaces ? `${line.verdict}, in place of ${before.verdict}` : line.verdict],
      label,
    };
  }

  return lines.map(mergeLine).map((merged) => checkStanding(merged, revision));
}
