// Working through a queue: progress above, the stretch in the middle, and the verdict below.
import { CircleCheck, Download, LogOut } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useRef } from 'react';
import type { SourceKey } from '../../../bridge/calls/labels';
import { formatNumber } from '../../../core/analysis/format';
import type { Card } from '../../../core/runner/evaluation/labels/queue';
import { buildShapeLibrary } from '../../../core/runner/model/shapes';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { Badge } from '../../components/notice';
import { useShortcuts } from '../../keyboard/shortcuts';
import { showKeys, showReviewMode } from '../../stores/navigation';
import { sceneOf } from '../../stretch/stretch-scene';
import { EvidenceCard } from './evidence-card';
import { type LabelTask, leaveQueue, moveOn, undo, updateTask } from './label-task';
import { countDone, secondsLeft, step } from './queue-cursor';
import { saveLabels } from './sources';
import { StretchViews } from './stretch-views';
import { VerdictBar } from './verdict-bar';

const QUEUE_NAMES = { blind: 'Blind', open: 'Flags shown', adjudication: 'Adjudication' };

/** A stretch takes no verdict until it has been drawn for this long, which outlasts a double click or a double tap. */
const MIN_VIEW_MS = 400;

function timeLeftText(seconds: number | null): string {
  if (!seconds) return '';
  const minutes = Math.round(seconds / 60);
  if (minutes < 1) return 'under a minute left';
  return `about ${minutes < 60 ? '' : `${Math.floor(minutes / 60)} h `}${minutes % 60} min left`;
}

function ProgressBar({ task }: { task: LabelTask }): ReactElement {
  const { cursor, status } = task;
  const [done, total] = [countDone(cursor), cursor.cards.length];
  return (
    <div className="queue-progress row">
      <strong className="truncate">{task.annotator}</strong>
      <Badge tone={task.queue === 'blind' ? 'neutral' : 'warning'}>{QUEUE_NAMES[task.queue]}</Badge>
      <progress aria-label="Progress" value={done} max={Math.max(1, total)} />
      <span className="numeric">{`${formatNumber(done)} of ${formatNumber(total)} done`}</span>
      <span className="muted">{timeLeftText(secondsLeft(cursor))}</span>
      <span className="grow muted truncate" role="status">
        {status}
      </span>
      {cursor.at < total && <span className="numeric muted">{`No. ${formatNumber(cursor.at + 1)}`}</span>}
      <Button variant="quiet" onClick={() => showKeys(true)}>
        All keys <kbd aria-hidden>?</kbd>
      </Button>
      <Button variant="quiet" icon={LogOut} onClick={leaveQueue}>
        Leave
      </Button>
    </div>
  );
}

function Stretch({ task, card }: { task: LabelTask; card: Card }): ReactElement {
  const { catalogues, sessions, scope } = task;
  const { session, stretch, theme, player, corridorX } = card;
  const catalogue = catalogues[sessions.find(({ id }) => id === session)?.catalogue ?? 0];
  const shapes = useMemo(() => buildShapeLibrary(catalogue), [catalogue]);
  const scene = useMemo(
    () => sceneOf({ session, stretch, theme, player, corridorX }, scope, catalogue, shapes),
    [session, stretch, theme, player, corridorX, scope, catalogue, shapes],
  );
  return <StretchViews scene={scene} />;
}

function Finished({ task, source }: { task: LabelTask; source: SourceKey }): ReactElement {
  useShortcuts({ Escape: leaveQueue });
  const action = (
    <div className="row">
      <Button variant="primary" onClick={() => showReviewMode('agreement')}>
        See the results
      </Button>
      <Button icon={Download} onClick={() => saveLabels(source, 'jsonl')}>
        Save the labels for a colleague
      </Button>
    </div>
  );
  if (task.cursor.cards.length > 0) {
    return (
      <EmptyState icon={CircleCheck} title="The queue is done" action={action}>
        Every verdict is on the disk. Press ← to look back through them, or Z to undo the last.
      </EmptyState>
    );
  }
  const isAdjudication = task.queue === 'adjudication';
  return (
    <EmptyState icon={CircleCheck} title={isAdjudication ? 'Nothing to adjudicate' : 'Nothing to label'}>
      {isAdjudication
        ? 'No stretch is tied, and no majority disagrees with the oracle.'
        : 'This session has no obstacle or gap. Record a longer or a denser one.'}
    </EmptyState>
  );
}

export function QueueScreen({ task, source }: { task: LabelTask; source: SourceKey }): ReactElement {
  const screen = useRef<HTMLElement>(null);
  const card = task.cursor.cards.at(task.cursor.at);
  const takeKeys = (): void => screen.current?.focus();

  useEffect(() => screen.current?.focus(), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each stretch starts the wait again
  useEffect(() => {
    if (!task.isJustShown) return;
    let timer: ReturnType<typeof setTimeout>;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(() => updateTask({ isJustShown: false }), MIN_VIEW_MS);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [task.isJustShown, task.cursor.at]);
  useShortcuts({
    Z: undo,
    ArrowLeft: () => moveOn((cursor) => step(cursor, -1)),
    ArrowRight: () => moveOn((cursor) => step(cursor, 1)),
  });

  return (
    <section
      ref={screen}
      className="queue-screen"
      aria-label="Labelling"
      aria-busy={task.isSaving || task.isJustShown}
      tabIndex={-1}
    >
      <ProgressBar task={task} />
      {card ? (
        <>
          <Stretch task={task} card={card} />
          {card.evidence && <EvidenceCard card={card} evidence={card.evidence} />}
          <VerdictBar task={task} card={card} onNoteDone={takeKeys} />
        </>
      ) : (
        <Finished task={task} source={source} />
      )}
    </section>
  );
}
