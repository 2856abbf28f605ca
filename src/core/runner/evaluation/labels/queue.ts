// Which stretches an annotator is given, in what order, and how much is shown of each.

import { groupBy } from '../../../group-by';
import { randomStream } from '../../../math/random';
import type { Scope } from '../../oracle/verdict';
import { flaggerNames } from '../truth/flags';
import { consensusByItem, currentDecisions, type Dispute, decisionsOf, disputeOf } from './decisions';
import { type LabelItem, layoutOf, type SamplingPool, type StretchLayout, stratumOf } from './item';
import { itemKey, type Label, type LabelLine, personKey, stretchKey } from './label';

/** A session's queue takes this share of its unflagged stretches, and no fewer than this many. */
const UNFLAGGED_SHARE = 0.25;
const MIN_UNFLAGGED = 20;

export const QUEUE_KINDS = ['blind', 'open', 'adjudication'] as const;
export type QueueKind = (typeof QUEUE_KINDS)[number];

export interface QueueRequest {
  annotator: string;
  scope: Scope;
  queue: QueueKind;
}

export interface CardEvidence {
  flaggedBy: string[];
  oracle: LabelItem['oracle'][Scope];
  labels: Label[];
  dispute: Dispute | null;
}

export interface Card extends StretchLayout {
  /** The annotator's own decisions on it, oldest first. In adjudication, everybody's. */
  history: Label[];
  /** Null in a blind queue, so that the page never has it. */
  evidence: CardEvidence | null;
}

/** Each item gets its own random sort key, so those already there keep their order when a running session adds more. */
export function inSeededOrder(items: readonly LabelItem[], seed: number, ...purpose: string[]): LabelItem[] {
  return items
    .map((item) => ({ item, key: randomStream(seed, ...purpose, item.stretch.id, item.session)() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Every flagged stretch, and a sample of the rest, without which false negatives could not be estimated. */
export function sessionSample({ items, population, seed }: SamplingPool): LabelItem[] {
  const size = Math.max(MIN_UNFLAGGED, Math.ceil(UNFLAGGED_SHARE * population.unflagged));
  // With both agents off there are no flags to score, but labels can still be compared with the oracle.
  const wasScanned = population.flagged + population.unflagged > 0;
  const unflagged = items.filter((item) => !wasScanned || stratumOf(item) === 'unflagged');
  return [
    ...items.filter((item) => stratumOf(item) === 'flagged'),
    ...inSeededOrder(unflagged, seed, 'sample').slice(0, size),
  ];
}

export function keyOfItem({ session, stretch }: StretchLayout, scope: Scope): string {
  return itemKey({ session, stretch: stretch.id, scope });
}

export function stretchKeys(items: readonly LabelItem[]): Map<string, LabelItem> {
  return new Map(items.map((item) => [stretchKey(item.session, item.stretch.id), item]));
}

/** `sample` is what everyone labels. Any stretch of the pool may come up for adjudication. */
export function buildQueue(
  pool: SamplingPool,
  sample: readonly LabelItem[],
  lines: readonly LabelLine[],
  request: QueueRequest,
): Card[] {
  const { scope, queue } = request;
  const person = personKey(request.annotator);
  const outcomes = consensusByItem(currentDecisions(lines));
  const isOwn = ({ kind, annotator }: Label): boolean =>
    queue === 'adjudication' ? kind === 'adjudication' : kind === 'label' && personKey(annotator) === person;
  const histories = groupBy(decisionsOf(lines).filter(isOwn), itemKey);

  function cardOf(item: LabelItem): Card {
    const outcome = outcomes.get(keyOfItem(item, scope));
    const evidence: CardEvidence = {
      flaggedBy: flaggerNames(item),
      oracle: item.oracle[scope],
      labels: outcome?.labels ?? [],
      dispute: outcome ? disputeOf(outcome, item.oracle[scope]) : null,
    };
    const history = histories.get(keyOfItem(item, scope)) ?? [];
    return { ...layoutOf(item), history, evidence: queue === 'blind' ? null : evidence };
  }

  if (queue === 'adjudication') {
    return (
      pool.items
        .map(cardOf)
        .filter(({ evidence, history }) => evidence?.dispute || history.length > 0)
        // An adjudication of `unsure` settles nothing, so the stretch stays in the queue.
        .map((card) => (card.history.at(-1)?.verdict === 'unsure' ? { ...card, history: [] } : card))
    );
  }
  return inSeededOrder(sample, pool.seed, 'order', person).map(cardOf);
}
