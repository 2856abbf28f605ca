// The Label mode: a short form, then the queue.
import { type ReactElement, useEffect, useId, useRef, useState } from 'react';
import type { SourceKey } from '../../../bridge/calls/labels';
import type { SessionKey } from '../../../bridge/calls/library';
import { MAX_NAME_LENGTH } from '../../../core/runner/evaluation/labels/label';
import type { QueueKind } from '../../../core/runner/evaluation/labels/queue';
import type { Scope } from '../../../core/runner/oracle/verdict';
import { QUESTIONS } from '../../../core/runner/report/label-definitions';
import { Button } from '../../components/button';
import { type Option, Segmented, TextField } from '../../components/fields';
import { bridge } from '../../host';
import { useShortcuts } from '../../keyboard/shortcuts';
import { attempt, attemptTask } from '../../stores/toasts';
import { ScopeSwitch } from '../../truth/scope-switch';
import { leaveQueue, openQueue, setQueueForm, useLabelTask } from './label-task';
import { QueueScreen } from './queue-screen';
import { NoSource } from './source-chooser';
import { useFixedScope, useSource } from './sources';
import './labels.css';

const NAME_KEY = 'outrider.annotator';

const QUEUES: Option<QueueKind>[] = [
  { value: 'blind', label: 'Blind' },
  { value: 'open', label: 'Flags shown' },
  { value: 'adjudication', label: 'Adjudication' },
];

const QUEUE_HELP: Record<QueueKind, string> = {
  blind:
    'The stretches are shuffled for you, with the flags, the oracle and other people’s labels hidden. Only these labels count toward agreement.',
  open: 'The same stretches, with the flags, the oracle and other people’s labels in view. These labels do not count toward agreement.',
  adjudication:
    'Ties, and majorities that disagree with the oracle. Your verdict settles the stretch, and is kept apart from the labels.',
};

function StartForm({ source }: { source: SourceKey }): ReactElement {
  const listId = useId();
  const nameField = useRef<HTMLInputElement>(null);
  const [annotator, setAnnotator] = useState(() => localStorage.getItem(NAME_KEY) ?? '');
  const [known, setKnown] = useState<string[]>([]);
  const { queue, scope: chosenScope } = useLabelTask((state) => state.form);
  const fixedScope = useFixedScope(source);
  const scope: Scope = fixedScope ?? chosenScope;
  const opening = useRef<AbortController>(null);

  useEffect(() => {
    const shown = new AbortController();
    opening.current = shown;
    // The arrow keys move through the modes and the list of sessions, which must not lose the focus meanwhile.
    if (!document.activeElement?.closest('.review-bar')) nameField.current?.select();
    void attempt(async () => setKnown(await bridge().call('listAnnotators', { source }, { signal: shown.signal })));
    return () => shown.abort();
  }, [source]);

  function start(): void {
    if (annotator.trim() === '') {
      nameField.current?.focus();
      return;
    }
    localStorage.setItem(NAME_KEY, annotator.trim());
    void attemptTask('Opening the queue', ({ signal, onProgress }) =>
      openQueue(
        source,
        { annotator: annotator.trim(), scope, queue },
        { signal: AbortSignal.any([signal, opening.current?.signal].filter((each) => each !== undefined)), onProgress },
      ),
    );
  }

  useShortcuts({ Enter: start });

  return (
    <form
      className="label-start stack"
      aria-label="Start labelling"
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <h2>Label stretches</h2>
      <p className="muted">
        One key gives a verdict and moves on. Each is saved at once, and you can resume later under the same name.
      </p>
      <TextField
        label="Your name"
        ref={nameField}
        list={listId}
        autoComplete="off"
        maxLength={MAX_NAME_LENGTH}
        value={annotator}
        onChange={setAnnotator}
      />
      <datalist id={listId}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {fixedScope ? (
        <p>{`Scope: ${fixedScope}, as the label set asks`}</p>
      ) : (
        <ScopeSwitch value={scope} onChange={(value) => setQueueForm({ scope: value })} />
      )}
      <p className="muted">{QUESTIONS[scope]}</p>
      <div className="row">
        <span className="muted">Queue</span>
        <Segmented label="Queue" value={queue} options={QUEUES} onChange={(value) => setQueueForm({ queue: value })} />
      </div>
      <p className="muted">{QUEUE_HELP[queue]}</p>
      <Button variant="primary" type="submit" disabled={annotator.trim() === ''}>
        Start labelling <kbd aria-hidden>Enter</kbd>
      </Button>
    </form>
  );
}

function Labelling({ source }: { source: SourceKey }): ReactElement {
  const task = useLabelTask((state) => state.task);
  useEffect(() => leaveQueue, []);
  return task ? <QueueScreen task={task} source={source} /> : <StartForm source={source} />;
}

export function LabelView({ sessionKey }: { sessionKey: SessionKey | null }): ReactElement {
  const source = useSource(sessionKey);
  return source ? <Labelling key={source.key} source={source} /> : <NoSource />;
}
