// The open queue, and all that the annotator can do to it. The screen moves on only once main has the line on disk.
import { create } from 'zustand';
import type { LabelQueue, SourceKey } from '../../../bridge/calls/labels';
import type { CallOptions } from '../../../bridge/client/bridge';
import { messageOf } from '../../../core/input-error';
import {
  type Cause,
  type Label,
  type LabelDraft,
  type LabelLine,
  type LabelVerdict,
  personKey,
} from '../../../core/runner/labels/label';
import type { Card, QueueRequest } from '../../../core/runner/labels/queue';
import { bridge } from '../../host';
import { dismissToast, showToast } from '../../stores/toasts';
import { afterDecision, afterUndo, latestDecision, resume, type Work } from './work';

/** What has been put down about the stretch in view, to go with its verdict. */
interface Jottings {
  cause: Cause | null;
  note: string;
  tried: boolean;
}

export interface Desk extends Omit<LabelQueue, 'cards'>, QueueRequest, Jottings {
  work: Work;
  /** While true, the queue takes no verdict and does not move: a verdict must never fall on a stretch that has not been seen. */
  isSaving: boolean;
  /** What was last written, for the status line. */
  lastAction: { verdict: LabelVerdict; undone: boolean } | null;
}

interface DeskState {
  desk: Desk | null;
  /** What the form that starts a queue is set to. */
  offered: Pick<QueueRequest, 'scope' | 'queue'>;
}

export const useDesk = create<DeskState>(() => ({ desk: null, offered: { scope: 'corridor', queue: 'blind' } }));

export function offer(change: Partial<DeskState['offered']>): void {
  useDesk.setState(({ offered }) => ({ offered: { ...offered, ...change } }));
}

/** Milliseconds that the stretch has been in view. Time spent in another window does not count. */
const stopwatch = { banked: 0, since: 0 };

document.addEventListener('visibilitychange', () => {
  if (document.hidden) stopwatch.banked += performance.now() - stopwatch.since;
  stopwatch.since = performance.now();
});

export function updateDesk(change: Partial<Desk>): void {
  useDesk.setState(({ desk }) => ({ desk: desk && { ...desk, ...change } }));
}

/** Shows the card that `work` is at, with what was jotted for `label`. */
function turnTo(work: Work, label = work.cards.at(work.at)?.history.at(-1)): Jottings & { work: Work } {
  Object.assign(stopwatch, { banked: 0, since: performance.now() });
  return { work, cause: label?.cause ?? null, note: label?.note ?? '', tried: label?.tried ?? false };
}

export async function openQueue(source: SourceKey, request: QueueRequest, options: CallOptions): Promise<void> {
  const { cards, ...queue } = await bridge().call('openLabelQueue', { source, ...request }, options);
  // Electron's reply may already be on its way when the user leaves.
  if (options.signal?.aborted) return;
  useDesk.setState({ desk: { ...queue, ...request, ...turnTo(resume(cards)), isSaving: false, lastAction: null } });
}

/** The next person to sit down starts blind. */
export function leaveQueue(): void {
  useDesk.setState({ desk: null });
  offer({ queue: 'blind' });
}

function idleDesk(): Desk | null {
  const { desk } = useDesk.getState();
  return desk?.isSaving ? null : desk;
}

export function moveOn(move: (work: Work) => Work): void {
  const desk = idleDesk();
  const work = desk && move(desk.work);
  if (work && work.at !== desk.work.at) updateDesk(turnTo(work));
}

export function toggleCause(cause: Cause): void {
  const desk = idleDesk();
  if (desk) updateDesk({ cause: desk.cause === cause ? null : cause });
}

/** Of the last write that failed. The next one takes it down. */
let failureToast = 0;

async function write(
  { queueId, note }: Desk,
  draft: LabelDraft,
  then: (line: LabelLine) => Partial<Desk>,
): Promise<void> {
  updateDesk({ isSaving: true });
  let change: Partial<Desk> = {};
  dismissToast(failureToast);
  try {
    change = then(await bridge().call('recordLabel', { queueId, draft }));
  } catch (error) {
    failureToast = showToast('danger', `That was not saved, but your earlier labels are. ${messageOf(error)}`);
  }
  const { desk } = useDesk.getState();
  if (desk?.queueId !== queueId) return;
  // What was typed during the write starts the next stretch's note, as it would a moment later.
  if (change.note !== undefined && desk.note.startsWith(note)) change.note += desk.note.slice(note.length);
  updateDesk({ ...change, isSaving: false });
}

function subjectOf(
  { queue, scope, annotator }: Desk,
  { session, stretch }: Card,
): Pick<Label, 'kind' | 'session' | 'stretch' | 'scope' | 'annotator'> {
  return { kind: queue === 'adjudication' ? 'adjudication' : 'label', session, stretch: stretch.id, scope, annotator };
}

export async function decide(verdict: LabelVerdict): Promise<void> {
  const desk = idleDesk();
  const card = desk?.work.cards.at(desk.work.at);
  if (!desk || !card) return;
  const { cause, note, tried } = desk;
  const seconds = Math.round((stopwatch.banked + performance.now() - stopwatch.since) / 100) / 10;
  // One who has labelled it with the flags shown cannot unsee them.
  const blind = desk.queue === 'blind' && card.history.every((label) => label.blind);
  await write(desk, { ...subjectOf(desk, card), verdict, cause, note, seconds, blind, tried }, (line) => ({
    ...turnTo(afterDecision(desk.work, line as Label)),
    lastAction: { verdict, undone: false },
  }));
}

export function undoable({ work, annotator }: Desk): ReturnType<typeof latestDecision> {
  return latestDecision(work, (label) => personKey(label.annotator) === personKey(annotator));
}

export async function undo(): Promise<void> {
  const desk = idleDesk();
  const latest = desk && undoable(desk);
  if (!latest) return;
  await write(desk, { ...subjectOf(desk, desk.work.cards[latest.at]), undoes: latest.label.id }, () => ({
    ...turnTo(afterUndo(desk.work, latest), latest.label),
    lastAction: { verdict: latest.label.verdict, undone: true },
  }));
}
