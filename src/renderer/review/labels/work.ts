// Working through a queue, as plain data: where the annotator is, and what comes next.

import type { Label } from '../../../core/runner/evaluation/labels/label';
import type { Card } from '../../../core/runner/evaluation/labels/queue';
import { compareTimes } from '../../../core/runner/evaluation/labels/standing';

/** The pace is the median of this many latest decisions, once there are a few. */
const PACE_SAMPLE = 20;
const MIN_PACE_SAMPLE = 3;

export interface Work {
  cards: readonly Card[];
  /** `cards.length` once nothing is left. */
  at: number;
}

export function countDone({ cards }: Work): number {
  return cards.filter(({ history }) => history.length > 0).length;
}

/** The next card with no decision after `from`, coming round again to those that were skipped. */
function nextOpen(cards: readonly Card[], from: number): number {
  const open = cards.flatMap(({ history }, i) => (history.length === 0 ? i : []));
  return open.find((i) => i > from) ?? open[0] ?? cards.length;
}

function decisionsByAge({ cards }: Pick<Work, 'cards'>): { at: number; label: Label }[] {
  return cards
    .flatMap(({ history }, at) => history.map((label) => ({ at, label })))
    .sort((a, b) => compareTimes(a.label, b.label));
}

/** Just after the latest decision, so that what was skipped stays for the end. */
export function resume(cards: readonly Card[]): Work {
  return { cards, at: nextOpen(cards, decisionsByAge({ cards }).at(-1)?.at ?? -1) };
}

function withHistory({ cards }: Work, at: number, history: Label[]): Card[] {
  return cards.with(at, { ...cards[at], history });
}

export function afterDecision(work: Work, label: Label): Work {
  const cards = withHistory(work, work.at, [...work.cards[work.at].history, label]);
  return { cards, at: nextOpen(cards, work.at) };
}

/** A new note or cause for the card at `at`. The annotator stays where they are. */
export function afterAmendment(work: Work, at: number, label: Label): Work {
  return { ...work, cards: withHistory(work, at, [...work.cards[at].history, label]) };
}

export function skip({ cards, at }: Work): Work {
  return { cards, at: nextOpen(cards, at) };
}

/** To a neighbour, whether or not it has been decided. */
export function step({ cards, at }: Work, by: -1 | 1): Work {
  return { cards, at: at + by < 0 ? at : at + by < cards.length ? at + by : nextOpen(cards, at) };
}

/** What undo would take back: one's own latest decision, from this sitting or an earlier one. */
export function latestDecision(work: Work, isOwn: (label: Label) => boolean): { at: number; label: Label } | undefined {
  return decisionsByAge(work).findLast(({ label }) => isOwn(label));
}

export function afterUndo(work: Work, { at, label }: { at: number; label: Label }): Work {
  const history = work.cards[at].history.filter((each) => each !== label);
  return { cards: withHistory(work, at, history), at };
}

export function secondsLeft(work: Work): number | null {
  const recent = decisionsByAge(work)
    .flatMap(({ label }) => label.seconds ?? [])
    .slice(-PACE_SAMPLE);
  if (recent.length < MIN_PACE_SAMPLE) return null;
  return recent.sort((a, b) => a - b)[recent.length >> 1] * (work.cards.length - countDone(work));
}
