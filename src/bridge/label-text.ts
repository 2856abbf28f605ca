// Messages about label imports and edits, shared by the window and the terminal.
import { formatCount, formatNumber } from '../core/analysis/format';
import type { EditedLabels, ImportedLabels, RowOutcome } from './calls/labels';

export const OUTCOME_NAMES: Record<RowOutcome, string> = {
  added: 'Added',
  changed: 'Changed',
  removed: 'Removed',
  left: 'Not used',
  unchanged: 'Already stored',
};

export function importSentence({ read, added, counts, assumedScope, dryRun }: ImportedLabels): string {
  const [adds, changes, removes] = dryRun ? ['Would add', 'change', 'remove'] : ['Added', 'changed', 'removed'];
  return [
    `Read ${formatCount(read, 'label')}.`,
    added > 0 &&
      `${adds} ${formatNumber(counts.added)}, ${changes} ${formatNumber(counts.changed)} and ${removes} ${formatNumber(counts.removed)}.`,
    added === 0 && (counts.left > 0 ? 'No label changes.' : 'Found nothing new.'),
    counts.left > 0 && `Rows not used: ${formatNumber(counts.left)}.`,
    assumedScope && `Rows that name no scope are taken as ${assumedScope}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function editSentence({ title, labels }: EditedLabels): string {
  return `The ${title} changed ${formatCount(labels, 'label')}.`;
}
