// The labelling task: an annotator's open queue and the actions on it. The screen advances only once a label is on
// disk.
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
import { afterAmendment, afterDecision, afterUndo, latestDecision, type QueueCursor, resume } from './queue-cursor';
import {
  forgetRemarks,
  isSameRemarks,
  keepRemarks,
  keptRemarks,
  NO_REMARKS,
  type Remarks,
  remarksKey,
} from './remarks';

export interface LabelTask extends Omit<LabelQueue, 'cards'>, QueueRequest, Remarks {
  cursor: QueueCursor;
  tried: boolean;
  /** While a verdict or an undo is being written, the queue takes no other and does not move. */
  isSaving: boolean;
  /** The stretch has only just appeared, so a verdict now was probably meant for the previous one. */
  isJustShown: boolean;
  /** For the status line: what was last written or refused. */
  status: string;
}

interface LabelTaskState {
  task: LabelTask | null;
  /** What the form that starts a queue is set to. */
  form: Pick<QueueRequest, 'scope' | 'queue'>;
}

export const useLabelTask = create<LabelTaskState>(() => ({ task: null, form: { scope: 'corridor', queue: 'blind' } }));

export function setQueueForm(change: Partial<LabelTaskState['form']>): void {
  useLabelTask.setState(({ form }) => ({ form: { ...form, ...change } }));
}

/** Milliseconds that the stretch has been in view. Time spent in another window does not count. */
const stopwatch = { elapsedMs: 0, since: 0 };

document.addEventListener('visibilitychange', () => {
  if (document.hidden) stopwatch.elapsedMs += performance.now() - stopwatch.since;
  stopwatch.since = performance.now();
});

export function updateTask(change: Partial<LabelTask>): void {
  useLabelTask.setState(({ task }) => ({ task: task && { ...task, ...change } }));
}

function cardOf({ cursor }: Pick<LabelTask, 'cursor'>): Card | undefined {
  return cursor.cards.at(cursor.at);
}

/** Shows the card that `cursor` is at, with its unsaved remarks or else those of `label`. */
function showCard(
  request: QueueRequest,
  cursor: QueueCursor,
  label = cardOf({ cursor })?.history.at(-1),
): Pick<LabelTask, 'cursor' | 'cause' | 'note' | 'tried' | 'isJustShown'> {
  Object.assign(stopwatch, { elapsedMs: 0, since: performance.now() });
  const card = cardOf({ cursor });
  const { cause, note } = (card && keptRemarks(remarksKey(request, card))) ?? label ?? NO_REMARKS;
  return { cursor, cause, note, tried: label?.tried ?? false, isJustShown: true };
}

export async function openQueue(source: SourceKey, request: QueueRequest, options: CallOptions): Promise<void> {
  await writes;
  const { cards, ...queue } = await bridge().call('openLabelQueue', { source, ...request }, options);
  // Electron's reply may already be on its way when the user leaves.
  if (options.signal?.aborted) return;
  for (const warning of queue.warnings) showToast('danger', warning);
  useLabelTask.setState({
    task: { ...queue, ...request, ...showCard(request, resume(cards)), isSaving: false, status: '' },
  });
}

/** Closes the queue, and resets the form to a blind queue for the next annotator. */
export function leaveQueue(): void {
  const task = idleTask();
  saveRemarks();
  if (task?.cursor.cards.some((card) => card.history.length === 0 && keptRemarks(remarksKey(task, card))?.note)) {
    showToast('good', 'A note without a verdict is kept until this window closes. Give the verdict to save it.');
  }
  useLabelTask.setState({ task: null });
  setQueueForm({ queue: 'blind' });
}

function idleTask(): LabelTask | null {
  const { task } = useLabelTask.getState();
  return task?.isSaving ? null : task;
}

export function moveOn(move: (cursor: QueueCursor) => QueueCursor): void {
  const task = idleTask();
  const cursor = task && move(task.cursor);
  if (!cursor || cursor.at === task.cursor.at) return;
  saveRemarks();
  updateTask({ ...showCard(task, cursor), status: '' });
}

export function editRemarks(change: Partial<Remarks>): void {
  const { task } = useLabelTask.getState();
  const card = task && cardOf(task);
  if (!card) return;
  if (!task.isSaving) keepRemarks(remarksKey(task, card), { ...task, ...change });
  updateTask({ ...change, status: '' });
}

export function toggleCause(cause: Cause): void {
  const task = idleTask();
  if (!task) return;
  editRemarks({ cause: task.cause === cause ? null : cause });
  saveRemarks();
}

/** The toast of the last failed write. The next write dismisses it. */
let failureToast = 0;
/** Lines are written one at a time, so that the file has them in the order they were made. */
let writes: Promise<unknown> = Promise.resolve();

/** `then` gets the task as it is once the line is on disk. Neither it nor `always` is applied if the queue was closed. */
function write(
  { queueId }: LabelTask,
  draft: LabelDraft,
  then: (line: LabelLine, task: LabelTask) => Partial<LabelTask>,
  always: Partial<LabelTask> = {},
): Promise<LabelLine | null> {
  dismissToast(failureToast);
  const written = writes
    .then(() => bridge().call('recordLabel', { queueId, draft }))
    .catch((error) => {
      failureToast = showToast('danger', `That was not saved, but your earlier labels are. ${messageOf(error)}`);
      return null;
    })
    .then((line) => {
      const { task } = useLabelTask.getState();
      if (task?.queueId === queueId) updateTask({ ...(line && then(line, task)), ...always });
      return line;
    });
  writes = written;
  return written;
}

function subjectOf(
  { queue, scope, annotator }: LabelTask,
  { session, stretch }: Card,
): Pick<Label, 'kind' | 'session' | 'stretch' | 'scope' | 'annotator'> {
  return { kind: queue === 'adjudication' ? 'adjudication' : 'label', session, stretch: stretch.id, scope, annotator };
}

/** A label is not blind if the annotator has already labelled this stretch with its flags shown. */
function isBlind({ queue }: LabelTask, card: Card): boolean {
  return queue === 'blind' && card.history.every((label) => label.blind);
}

/** Remarks that are being written, by `remarksKey`. */
const beingSaved = new Map<string, Remarks>();

/** Saves a changed cause or note on a stretch that has a verdict, as a new line with the same verdict. */
export function saveRemarks(): void {
  const task = idleTask();
  const card = task && cardOf(task);
  const label = card?.history.at(-1);
  if (!task || !card || !label) return;
  const key = remarksKey(task, card);
  const remarks = { cause: task.cause, note: task.note };
  if (isSameRemarks(remarks, beingSaved.get(key) ?? label)) {
    if (!beingSaved.has(key)) forgetRemarks(key, remarks);
    return;
  }
  beingSaved.set(key, remarks);
  const { verdict, seconds, tried } = label;
  const draft = { ...subjectOf(task, card), ...remarks, verdict, seconds, tried, blind: isBlind(task, card) };
  void write(task, draft, (line, { cursor }) => ({
    cursor: afterAmendment(cursor, task.cursor.at, line as Label),
    status: `Saved the ${remarks.cause === label.cause ? 'note' : 'cause'}`,
  })).then((line) => {
    if (beingSaved.get(key) === remarks) beingSaved.delete(key);
    if (line) forgetRemarks(key, remarks);
  });
}

addEventListener('beforeunload', saveRemarks);

export async function decide(verdict: LabelVerdict): Promise<void> {
  const task = idleTask();
  const card = task && cardOf(task);
  if (!card) return;
  if (task.isJustShown) return updateTask({ status: `“${verdict}” came too soon for this stretch, and was not saved` });
  const { cause, note, tried } = task;
  const seconds = Math.round((stopwatch.elapsedMs + performance.now() - stopwatch.since) / 100) / 10;
  const draft = { ...subjectOf(task, card), verdict, cause, note, seconds, blind: isBlind(task, card), tried };
  updateTask({ isSaving: true });
  const line = await write(
    task,
    draft,
    (written, now) => {
      const next = showCard(task, afterDecision(now.cursor, written as Label));
      // What was typed during the write starts the next stretch's note, as it would a moment later.
      if (now.note.startsWith(note)) next.note += now.note.slice(note.length);
      return { ...next, status: `Saved “${verdict}”` };
    },
    { isSaving: false },
  );
  if (line) forgetRemarks(remarksKey(task, card), draft);
}

export function undoable({ cursor, annotator }: LabelTask): ReturnType<typeof latestDecision> {
  return latestDecision(cursor, (label) => personKey(label.annotator) === personKey(annotator));
}

export async function undo(): Promise<void> {
  if (!idleTask()) return;
  // A note that is still being saved is the latest decision.
  await writes;
  const task = idleTask();
  const latest = task && undoable(task);
  if (!latest) return;
  const cursor = afterUndo(task.cursor, latest);
  const restored = cursor.cards[cursor.at].history.at(-1);
  const { verdict, id } = latest.label;
  const status = restored?.verdict === verdict ? 'Took back the last change' : `Took back “${verdict}”`;
  updateTask({ isSaving: true });
  await write(
    task,
    { ...subjectOf(task, cursor.cards[cursor.at]), undoes: id },
    () => ({ ...showCard(task, cursor, restored ?? latest.label), isJustShown: false, status }),
    { isSaving: false },
  );
}
