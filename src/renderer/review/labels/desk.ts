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
} from '../../../core/runner/evaluation/labels/label';
import type { Card, QueueRequest } from '../../../core/runner/evaluation/labels/queue';
import { bridge } from '../../host';
import { dismissToast, showToast } from '../../stores/toasts';
import {
  forgetRemarks,
  isSameRemarks,
  keepRemarks,
  keptRemarks,
  NO_REMARKS,
  type Remarks,
  remarksKey,
} from './remarks';
import { afterAmendment, afterDecision, afterUndo, latestDecision, resume, type Work } from './work';

export interface Desk extends Omit<LabelQueue, 'cards'>, QueueRequest, Remarks {
  work: Work;
  tried: boolean;
  /** While a verdict or an undo is being written, the queue takes no other and does not move. */
  isSaving: boolean;
  /** The stretch has only just appeared, so a verdict now was meant for the one before. */
  isUnseen: boolean;
  /** For the status line: what was last written or refused. */
  status: string;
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

function cardOf({ work }: Pick<Desk, 'work'>): Card | undefined {
  return work.cards.at(work.at);
}

/** Shows the card that `work` is at, with its unsaved remarks or else those of `label`. */
function turnTo(
  request: QueueRequest,
  work: Work,
  label = cardOf({ work })?.history.at(-1),
): Pick<Desk, 'work' | 'cause' | 'note' | 'tried' | 'isUnseen'> {
  Object.assign(stopwatch, { banked: 0, since: performance.now() });
  const card = cardOf({ work });
  const { cause, note } = (card && keptRemarks(remarksKey(request, card))) ?? label ?? NO_REMARKS;
  return { work, cause, note, tried: label?.tried ?? false, isUnseen: true };
}

export async function openQueue(source: SourceKey, request: QueueRequest, options: CallOptions): Promise<void> {
  await writes;
  const { cards, ...queue } = await bridge().call('openLabelQueue', { source, ...request }, options);
  // Electron's reply may already be on its way when the user leaves.
  if (options.signal?.aborted) return;
  for (const warning of queue.warnings) showToast('danger', warning);
  useDesk.setState({ desk: { ...queue, ...request, ...turnTo(request, resume(cards)), isSaving: false, status: '' } });
}

/** The next person to sit down starts blind. */
export function leaveQueue(): void {
  const desk = idleDesk();
  saveRemarks();
  if (desk?.work.cards.some((card) => card.history.length === 0 && keptRemarks(remarksKey(desk, card))?.note)) {
    showToast('good', 'A note without a verdict is kept until this window closes. Give the verdict to save it.');
  }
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
  if (!work || work.at === desk.work.at) return;
  saveRemarks();
  updateDesk({ ...turnTo(desk, work), status: '' });
}

export function editRemarks(change: Partial<Remarks>): void {
  const { desk } = useDesk.getState();
  const card = desk && cardOf(desk);
  if (!card) return;
  if (!desk.isSaving) keepRemarks(remarksKey(desk, card), { ...desk, ...change });
  updateDesk({ ...change, status: '' });
}

export function toggleCause(cause: Cause): void {
  const desk = idleDesk();
  if (!desk) return;
  editRemarks({ cause: desk.cause === cause ? null : cause });
  saveRemarks();
}

/** Of the last write that failed. The next one takes it down. */
let failureToast = 0;
/** Lines are written one at a time, so that the file has them in the order they were made. */
let writes: Promise<unknown> = Promise.resolve();

/** `then` is given the desk as it is once the line is on disk. Neither it nor `always` applies to a queue that was left. */
function write(
  { queueId }: Desk,
  draft: LabelDraft,
  then: (line: LabelLine, desk: Desk) => Partial<Desk>,
  always: Partial<Desk> = {},
): Promise<LabelLine | null> {
  dismissToast(failureToast);
  const written = writes
    .then(() => bridge().call('recordLabel', { queueId, draft }))
    .catch((error) => {
      failureToast = showToast('danger', `That was not saved, but your earlier labels are. ${messageOf(error)}`);
      return null;
    })
    .then((line) => {
      const { desk } = useDesk.getState();
      if (desk?.queueId === queueId) updateDesk({ ...(line && then(line, desk)), ...always });
      return line;
    });
  writes = written;
  return written;
}

function subjectOf(
  { queue, scope, annotator }: Desk,
  { session, stretch }: Card,
): Pick<Label, 'kind' | 'session' | 'stretch' | 'scope' | 'annotator'> {
  return { kind: queue === 'adjudication' ? 'adjudication' : 'label', session, stretch: stretch.id, scope, annotator };
}

/** One who has labelled it with the flags shown cannot unsee them. */
function isBlind({ queue }: Desk, card: Card): boolean {
  return queue === 'blind' && card.history.every((label) => label.blind);
}

/** Remarks on their way to the disk, by `remarksKey`. */
const beingSaved = new Map<string, Remarks>();

/** Saves a changed cause or note on a stretch that has a verdict, as a new line with the same verdict. */
export function saveRemarks(): void {
  const desk = idleDesk();
  const card = desk && cardOf(desk);
  const label = card?.history.at(-1);
  if (!desk || !card || !label) return;
  const key = remarksKey(desk, card);
  const remarks = { cause: desk.cause, note: desk.note };
  if (isSameRemarks(remarks, beingSaved.get(key) ?? label)) {
    if (!beingSaved.has(key)) forgetRemarks(key, remarks);
    return;
  }
  beingSaved.set(key, remarks);
  const { verdict, seconds, tried } = label;
  const draft = { ...subjectOf(desk, card), ...remarks, verdict, seconds, tried, blind: isBlind(desk, card) };
  void write(desk, draft, (line, { work }) => ({
    work: afterAmendment(work, desk.work.at, line as Label),
    status: `Saved the ${remarks.cause === label.cause ? 'note' : 'cause'}`,
  })).then((line) => {
    if (beingSaved.get(key) === remarks) beingSaved.delete(key);
    if (line) forgetRemarks(key, remarks);
  });
}

addEventListener('beforeunload', saveRemarks);

export async function decide(verdict: LabelVerdict): Promise<void> {
  const desk = idleDesk();
  const card = desk && cardOf(desk);
  if (!card) return;
  if (desk.isUnseen) return updateDesk({ status: `“${verdict}” came too soon for this stretch, and was not saved` });
  const { cause, note, tried } = desk;
  const seconds = Math.round((stopwatch.banked + performance.now() - stopwatch.since) / 100) / 10;
  const draft = { ...subjectOf(desk, card), verdict, cause, note, seconds, blind: isBlind(desk, card), tried };
  updateDesk({ isSaving: true });
  const line = await write(
    desk,
    draft,
    (written, now) => {
      const next = turnTo(desk, afterDecision(now.work, written as Label));
      // What was typed during the write starts the next stretch's note, as it would a moment later.
      if (now.note.startsWith(note)) next.note += now.note.slice(note.length);
      return { ...next, status: `Saved “${verdict}”` };
    },
    { isSaving: false },
  );
  if (line) forgetRemarks(remarksKey(desk, card), draft);
}

export function undoable({ work, annotator }: Desk): ReturnType<typeof latestDecision> {
  return latestDecision(work, (label) => personKey(label.annotator) === personKey(annotator));
}

export async function undo(): Promise<void> {
  if (!idleDesk()) return;
  // A note that is still being saved is the latest decision.
  await writes;
  const desk = idleDesk();
  const latest = desk && undoable(desk);
  if (!latest) return;
  const work = afterUndo(desk.work, latest);
  const uncovered = work.cards[work.at].history.at(-1);
  const { verdict, id } = latest.label;
  const status = uncovered?.verdict === verdict ? 'Took back the last change' : `Took back “${verdict}”`;
  updateDesk({ isSaving: true });
  await write(
    desk,
    { ...subjectOf(desk, work.cards[work.at]), undoes: id },
    () => ({ ...turnTo(desk, work, uncovered ?? latest.label), isUnseen: false, status }),
    { isSaving: false },
  );
}
