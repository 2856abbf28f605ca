import type { ReactElement } from 'react';
import type { SessionEntry } from '../../bridge/calls/library';
import { Badge, type NoticeTone } from '../components/notice';

export type Status = 'complete' | 'interrupted' | 'damaged' | 'recording';

const STATUSES: Record<Status, [label: string, tone: NoticeTone]> = {
  complete: ['Complete', 'neutral'],
  interrupted: ['Interrupted', 'warning'],
  damaged: ['Damaged', 'danger'],
  recording: ['Recording', 'good'],
};

export function StatusBadge({ status }: { status: Status }): ReactElement {
  const [label, tone] = STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}

/** What the user called it, or else its folder's name. */
export function titleOf({ name, folder }: Pick<SessionEntry, 'name' | 'folder'>): string {
  return name || folder.replace(/^.*[\\/]/, '');
}

const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatDate(iso: string): string {
  return DATE_FORMAT.format(new Date(iso));
}
