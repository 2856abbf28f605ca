import { UserRound } from 'lucide-react';
import { type ReactElement, useEffect, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatCount } from '../../core/analysis/format';
import { MAX_PARTICIPANT_LENGTH } from '../../core/session/participant';
import { Button } from '../components/button';
import { Dialog, SubmitOrCancel } from '../components/dialog';
import { Field, Switch, TextField } from '../components/fields';
import { Notice } from '../components/notice';
import { refusalIn, showRefusal } from '../components/refused-fields';
import { isSameText } from '../components/search';
import { SETUP_FIELDS, useDraft } from '../stores/draft';
import { refreshLibrary, useLibrary } from '../stores/library';
import { showView } from '../stores/navigation';
import { isOccupied, useRun } from '../stores/run';
import { setParticipant } from './participant';

const GAME_ONLY = 'Hides the flags, the overlays, the agents, the dashboards and the sliders. The agents still work.';

function ParticipantDialog({ onClose }: { onClose(): void }): ReactElement {
  const { preset, seed } = useDraft((state) => state.plan);
  const entries = useLibrary((state) => state.entries);
  const [code, setCode] = useState('');
  const [condition, setCondition] = useState('');
  const [gameOnly, setGameOnly] = useState(true);
  const listId = useId();
  const known = new Set(entries?.flatMap(({ overview }) => overview?.participant?.condition || []));
  const text = { maxLength: MAX_PARTICIPANT_LENGTH, spellCheck: false, autoComplete: 'off' };
  const earlier = (entries ?? []).filter(
    ({ overview }) => overview?.participant && isSameText(overview.participant.code, code),
  );

  // The list may be older than the last participant's session.
  useEffect(() => void refreshLibrary(), []);

  function submit(): void {
    onClose();
    setParticipant({ code: code.trim(), condition: condition.trim(), gameOnly });
  }

  const footer = (
    <>
      <span className="grow muted">{`Preset ${preset}, seed ${seed}, as set in Run.`}</span>
      <SubmitOrCancel label="Hand over" disabled={code.trim() === ''} onCancel={onClose} />
    </>
  );
  return (
    <Dialog title="A session with a participant" onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="stack">
        <TextField
          label="Participant code"
          {...text}
          data-autofocus
          placeholder="A code such as P07, not a name"
          value={code}
          onChange={setCode}
        />
        {earlier.length > 0 && (
          <Notice tone="warning">
            {`The code ${code.trim()} already has ${formatCount(earlier.length, 'session')}. Use it again only for the same person.`}
          </Notice>
        )}
        <TextField
          label="Condition"
          {...text}
          list={listId}
          placeholder="Optional. The participant does not see it."
          value={condition}
          onChange={setCondition}
        />
        <datalist id={listId}>
          {[...known].map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Field label="Show only the game">{(id) => <Switch id={id} checked={gameOnly} onChange={setGameOnly} />}</Field>
        <p className="muted">{GAME_ONLY}</p>
      </div>
    </Dialog>
  );
}

export function ParticipantButton({ label }: { label: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const isBusy = useRun(isOccupied);
  const isPlayable = useDraft((state) => 'player' in state.plan.config);

  function open(): void {
    // A refused field must be on show before it can take the focus.
    if (refusalIn(SETUP_FIELDS)) flushSync(() => showView('run'));
    if (!showRefusal(SETUP_FIELDS)) setOpen(true);
  }

  return (
    <>
      <Button icon={UserRound} disabled={isBusy || !isPlayable} onClick={open}>
        {label}
      </Button>
      {isOpen && <ParticipantDialog onClose={() => setOpen(false)} />}
    </>
  );
}
