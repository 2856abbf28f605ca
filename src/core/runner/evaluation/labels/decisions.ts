// Reduces the history of decisions to the current ones, and those to a verdict on each stretch.

import { groupBy } from '../../../group-by';
import type { VerdictOrPending } from '../../oracle/verdict';
import {
  answerKey,
  isDecision,
  itemKey,
  type Label,
  type LabelLine,
  type LabelVerdict,
  personKey,
  stretchKey,
} from './label';

export type Decided = Exclude<LabelVerdict, 'unsure'>;

export interface CurrentDecisions {
  /** The latest of each annotator on each item, oldest first. */
  labels: Label[];
  /** The same among blind labels alone: a second look with the flags shown does not replace them. */
  independent: Label[];
  /** The latest on each item, whoever made it. */
  adjudications: Label[];
}

function latestOf(decisions: readonly Label[]): Label[] {
  const latest = new Set(new Map(decisions.map((label) => [answerKey(label), label])).values());
  return decisions.filter((label) => latest.has(label));
}

/** UTC times sort as text, once the Z that would put 05Z after 05.1Z is gone. */
export function compareTimes(a: Pick<Label, 'time'>, b: Pick<Label, 'time'>): number {
  const [first, second] = [a.time.slice(0, -1), b.time.slice(0, -1)];
  return first < second ? -1 : first > second ? 1 : 0;
}

/**
 * The decisions that were not undone, oldest first. Of two made at the same time, the later line is the newer.
 * A label that follows the same person's open one is not blind, whatever it says: it may come from another copy.
 */
export function decisionsOf(lines: readonly LabelLine[]): Label[] {
  const undone = new Set(lines.flatMap((line) => (isDecision(line) ? [] : line.undoes)));
  const opened = new Set<string>();
  return lines
    .filter(isDecision)
    .filter(({ id }) => !undone.has(id))
    .sort(compareTimes)
    .map((label) => {
      if (!label.blind) opened.add(answerKey(label));
      return label.blind && opened.has(answerKey(label)) ? { ...label, blind: false } : label;
    });
}

export function currentDecisions(lines: readonly LabelLine[]): CurrentDecisions {
  const decisions = decisionsOf(lines);
  const labels = decisions.filter(({ kind }) => kind === 'label');
  return {
    labels: latestOf(labels),
    independent: latestOf(labels.filter(({ blind }) => blind)),
    adjudications: latestOf(decisions.filter(({ kind }) => kind === 'adjudication')),
  };
}

/**
 * Returns a test of whether a person has judged a stretch with its flags shown, in any scope or queue.
 * Undoing that verdict in the queue does not make them blind again; correcting it in a sheet does.
 */
export function flagsSeenIn(
  lines: readonly LabelLine[],
): (label: Pick<Label, 'session' | 'stretch' | 'annotator'>) => boolean {
  const keyOf = ({ session, stretch, annotator }: Pick<Label, 'session' | 'stretch' | 'annotator'>): string =>
    `${stretchKey(session, stretch)}/${personKey(annotator)}`;
  const corrected = new Set(lines.flatMap((line) => (!isDecision(line) && line.change ? line.undoes : [])));
  const seen = new Set(lines.filter((line) => isDecision(line) && !line.blind && !corrected.has(line.id)).map(keyOf));
  return (label) => seen.has(keyOf(label));
}

/** Each annotator's labels, in order of name. A name is spelt as it first was. */
export function byAnnotator(labels: readonly Label[]): { annotator: string; labels: Label[] }[] {
  return [...groupBy(labels, ({ annotator }) => personKey(annotator))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => ({ annotator: own[0].annotator, labels: own }));
}

/** `unsure` counts as missing, so it is the majority only if nobody said anything else. */
export function majorityOf(labels: readonly Label[]): LabelVerdict | 'tie' {
  const [blocked, passable] = ['blocked', 'passable'].map((said) => labels.filter((label) => label.verdict === said));
  if (blocked.length === passable.length) return blocked.length === 0 ? 'unsure' : 'tie';
  return blocked.length > passable.length ? 'blocked' : 'passable';
}

/** The oracle's verdict in an annotator's words. */
export function asLabelVerdict(verdict: VerdictOrPending): Decided | null {
  return verdict === 'impassable' ? 'blocked' : verdict === 'passable' ? 'passable' : null;
}

export interface Consensus {
  labels: Label[];
  adjudication: Label | null;
  majority: LabelVerdict | 'tie';
  /** The adjudicator's, or else the majority's. Null for a tie, or if all were unsure. */
  verdict: Decided | null;
}

export function consensusByItem({ labels, adjudications }: CurrentDecisions): Map<string, Consensus> {
  const outcomes = new Map<string, Consensus>();
  for (const [key, decisions] of groupBy([...labels, ...adjudications], itemKey)) {
    const given = decisions.filter(({ kind }) => kind === 'label');
    const adjudication = decisions.find(({ kind }) => kind === 'adjudication') ?? null;
    const majority = majorityOf(given);
    const verdict = [adjudication?.verdict, majority].find((said) => said === 'blocked' || said === 'passable') ?? null;
    outcomes.set(key, { labels: given, adjudication, majority, verdict });
  }
  return outcomes;
}

export type Dispute = 'tie' | 'oracle';

/** Why an item calls for adjudication, whether or not it has had it. */
export function disputeOf({ majority }: Consensus, oracle: VerdictOrPending): Dispute | null {
  if (majority === 'tie') return 'tie';
  const expected = asLabelVerdict(oracle);
  return expected !== null && majority !== 'unsure' && majority !== expected ? 'oracle' : null;
}
