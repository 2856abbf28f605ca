// Causes and notes that are not on the disk yet. They survive a skip, leaving the queue and a reload.
import { type Label, personKey } from '../../../core/runner/evaluation/labels/label';
import { type Card, keyOfItem, type QueueRequest } from '../../../core/runner/evaluation/labels/queue';

export type Remarks = Pick<Label, 'cause' | 'note'>;

export const NO_REMARKS: Remarks = { cause: null, note: '' };

export function isSameRemarks(a: Remarks, b: Remarks): boolean {
  return a.cause === b.cause && a.note.trim() === b.note.trim();
}

/** By annotator and queue too, so that nobody who labels blind sees another's note. */
export function remarksKey({ annotator, queue, scope }: QueueRequest, card: Card): string {
  return `outrider.remarks/${personKey(annotator)}/${queue}/${keyOfItem(card, scope)}`;
}

export function keepRemarks(key: string, { cause, note }: Remarks): void {
  sessionStorage.setItem(key, JSON.stringify({ cause, note }));
}

export function keptRemarks(key: string): Remarks | null {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null');
}

/** Drops the kept remarks, unless they have been edited since `saved` was sent. */
export function forgetRemarks(key: string, saved: Remarks): void {
  if (isSameRemarks(keptRemarks(key) ?? saved, saved)) sessionStorage.removeItem(key);
}
