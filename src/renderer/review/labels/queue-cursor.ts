// The annotator's position in a queue, and how it moves, as plain data.

import { compareTimes } from '../../../core/runner/evaluation/labels/decisions';
import type { Label } from '../../../core/runner/evaluation/labels/label';
import type { Card } from '../../../core/runner/evaluation/labels/queue';

/** The pace is the median of this many latest decisions, once there are a few. */
const PACE_SAMPLE = 20;
const MIN_PACE_SAMPLE = 3;

export interface QueueCursor {
  cards: readonly Card[];
  /** `cards.length` once nothing is left. */
  at: number;
}

export function countDone({ cards }: QueueCursor): number {
  return cards.filter(({ history }) => history.length > 0).length;
}

/** The next card with no decision after `from`, coming round again to those that were skipped. */
function nextOpen(cards: readonly Card[], from: number): number {
  const open = cards.flatMap(({ history }, i) => (history.length === 0 ? i : []));
  return open.find((i) => i > from) ?? open[0] ?? cards.length;
}

function decisionsByAge({ cards }: Pick<QueueCursor, 'cards'>): { at: number; label: Label }[] {
  return cards
    .flatMap(({ history }, at) => history.map((label) => ({ at, label })))
    .sort((a, b) => compareTimes(a.label, b.label));
}

/** Resumes just after the latest decision, so that skipped cards stay for the end. */
export function resume(cards: readonly Card[]): QueueCursor {
  return { cards, at: nextOpen(cards, decisionsByAge({ cards }).at(-1)?.at ?? -1) };
}

function withHistory({ cards }: QueueCursor, at: number, history: Label[]): Card[] {
  return cards.with(at, { ...cards[at], history });
}

export function afterDecision(cursor: QueueCursor, label: Label): QueueCursor {
  const cards = withHistory(cursor, cursor.at, [...cursor.cards[cursor.at].history, label]);
  return { cards, at: nextOpen(cards, cursor.at) };
}

/** A new note or cause for the card at `at`. The annotator stays where they are. */
export function afterAmendment(cursor: QueueCursor, at: number, label: Label): QueueCursor {
  return { ...cursor, cards: withHistory(cursor, at, [...cursor.cards[at].history, label]) };
}

export function skip({ cards, at }: QueueCursor): QueueCursor {
  return { cards, at: nextOpen(cards, at) };
}

/** Moves to a neighbouring card, whether or not it has been decided. */
export function step({ cards, at }: QueueCursor, by: -1 | 1): QueueCursor {
  return { cards, at: at + by < 0 ? at : at + by < cards.length ? at + by : nextOpen(cards, at) };
}

/** The decision that undo would remove: the annotator's latest, even from an earlier visit. */
export function latestDecision(
  cursor: QueueCursor,
  isOwn: (label: Label) => boolean,
): { at: number; label: Label } | undefined {
  return decisionsByAge(cursor).findLast(({ label }) => isOwn(label));
}

export function afterUndo(cursor: QueueCursor, { at, label }: { at: number; label: Label }): QueueCursor {
  const history = cursor.cards[at].history.filter((each) => each !== label);
  return { cards: withHistory(cursor, at, history), at };
}

export function secondsLeft(cursor: QueueCursor): number | null {
  const recent = decisionsByAge(cursor)
    .flatMap(({ label }) => label.seconds ?? [])
    .slice(-PACE_SAMPLE);
  if (recent.length < MIN_PACE_SAMPLE) return null;
  return recent.sort((a, b) => a - b)[recent.length >> 1] * (cursor.cards.length - countDone(cursor));
}
