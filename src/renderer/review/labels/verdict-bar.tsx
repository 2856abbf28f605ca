// The question, and the controls that answer it.
import { SkipForward, Undo2 } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { CAUSES, LABEL_VERDICTS, MAX_NOTE_LENGTH } from '../../../core/runner/evaluation/labels/label';
import type { Card } from '../../../core/runner/evaluation/labels/queue';
import { CAUSE_NAMES, QUESTIONS, VERDICT_NAMES } from '../../../core/runner/report/label-definitions';
import { Button } from '../../components/button';
import { LengthLimit } from '../../components/fields';
import { useShortcuts } from '../../keyboard/shortcuts';
import { VERDICT_KEYS } from './keys';
import { decide, editRemarks, type LabelTask, moveOn, saveRemarks, toggleCause, undo, undoable } from './label-task';
import { skip } from './queue-cursor';

interface VerdictBarProps {
  task: LabelTask;
  card: Card;
  /** Gives the keys back to the queue. */
  onNoteDone(): void;
}

export function VerdictBar({ task, card, onNoteDone }: VerdictBarProps): ReactElement {
  const note = useRef<HTMLInputElement>(null);
  const standing = card.history.at(-1)?.verdict;

  useShortcuts({
    ...Object.fromEntries(LABEL_VERDICTS.map((verdict) => [VERDICT_KEYS[verdict], () => decide(verdict)])),
    ...Object.fromEntries(CAUSES.map((cause, i) => [i + 1, () => toggleCause(cause)])),
    N: () => note.current?.focus(),
    S: () => moveOn(skip),
  });

  return (
    <section className="verdict-bar" aria-label="Verdict">
      <div className="row">
        <h2 className="grow">{QUESTIONS[task.scope]}</h2>
        <Button variant="quiet" icon={Undo2} aria-keyshortcuts="Z" disabled={!undoable(task)} onClick={undo}>
          Undo <kbd aria-hidden>Z</kbd>
        </Button>
        <Button variant="quiet" icon={SkipForward} aria-keyshortcuts="S" data-repeats onClick={() => moveOn(skip)}>
          Skip <kbd aria-hidden>S</kbd>
        </Button>
      </div>
      <div className="row verdicts">
        {LABEL_VERDICTS.map((verdict) => (
          <Button
            key={verdict}
            data-verdict={verdict}
            aria-pressed={standing === verdict}
            aria-keyshortcuts={VERDICT_KEYS[verdict]}
            onClick={() => decide(verdict)}
          >
            <kbd aria-hidden>{VERDICT_KEYS[verdict]}</kbd>
            {VERDICT_NAMES[verdict]}
          </Button>
        ))}
      </div>
      <div className="row">
        {CAUSES.map((cause, i) => (
          <Button
            key={cause}
            aria-pressed={task.cause === cause}
            aria-keyshortcuts={String(i + 1)}
            onClick={() => toggleCause(cause)}
          >
            <kbd aria-hidden>{i + 1}</kbd>
            {CAUSE_NAMES[cause]}
          </Button>
        ))}
        <input
          ref={note}
          className="input grow"
          aria-label="Note"
          placeholder={standing ? 'Note (N), saved by Enter' : 'Note (N), saved with the verdict'}
          maxLength={MAX_NOTE_LENGTH}
          value={task.note}
          onChange={(event) => editRemarks({ note: event.target.value })}
          onBlur={saveRemarks}
          onKeyDown={(event) => {
            if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
            event.preventDefault();
            onNoteDone();
          }}
        />
      </div>
      <LengthLimit text={task.note} maxLength={MAX_NOTE_LENGTH} />
    </section>
  );
}
