// Renaming and withdrawing annotators, and undoing those and imports.
import { History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { LabelEdit, SourceKey } from '../../../bridge/calls/labels';
import { editSentence } from '../../../bridge/label-text';
import { formatCount } from '../../../core/analysis/format';
import { messageOf } from '../../../core/input-error';
import { MAX_NAME_LENGTH } from '../../../core/runner/evaluation/labels/label';
import { useAnswer } from '../../components/answer';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Group } from '../../components/facts';
import { Badge, Notice, type NoticeTone } from '../../components/notice';
import { bridge } from '../../host';
import { labelsChanged, useLabelSets } from './sources';

function Annotator({ name, onEdit }: { name: string; onEdit(edit: LabelEdit): void }): ReactElement {
  const [typed, setTyped] = useState(name);
  const to = typed.trim();
  const isNew = to !== '' && to !== name;
  const rename = (): void => onEdit({ action: 'rename', from: name, to });
  return (
    <li className="row">
      <input
        className="input grow"
        aria-label={`Name of ${name}`}
        maxLength={MAX_NAME_LENGTH}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && isNew && rename()}
      />
      <Button aria-label={`Rename ${name}`} variant={isNew ? 'primary' : 'plain'} disabled={!isNew} onClick={rename}>
        Rename
      </Button>
      <Button
        aria-label={`Withdraw ${name}`}
        onClick={(event) => event.detail < 2 && onEdit({ action: 'withdraw', annotator: name })}
      >
        Withdraw
      </Button>
    </li>
  );
}

function HistoryDialog({ source, onClose }: { source: SourceKey; onClose(): void }): ReactElement {
  const { value, error } = useAnswer(
    'labelHistory',
    { source },
    useLabelSets((state) => state.revision),
  );
  const [isBusy, setBusy] = useState(false);
  const [result, setResult] = useState<{ tone: NoticeTone; text: string }>();

  async function edit(edit: LabelEdit): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    try {
      const edited = await bridge().call('editLabels', { source, edit });
      const tone = edited.warnings.length > 0 ? 'warning' : 'good';
      setResult({ tone, text: [editSentence(edited), ...edited.warnings].join('\n') });
    } catch (failure) {
      setResult({ tone: 'danger', text: messageOf(failure) });
    }
    await labelsChanged();
    setBusy(false);
  }

  return (
    <Dialog title="Annotators and imports" onClose={onClose}>
      <div className="label-changes stack">
        <Group title="Annotators">
          <p className="muted">
            Edit a name to correct it, or to join two names of one person. Withdrawing takes a person’s labels out of
            every figure. Both can be undone.
          </p>
          <ul className="stack">
            {value?.annotators.map((name) => (
              <Annotator key={name} name={name} onEdit={edit} />
            ))}
          </ul>
        </Group>
        <Group title="History">
          {value?.changes.length === 0 && <p className="muted">No import, renaming or withdrawal is recorded.</p>}
          <ul className="stack">
            {value?.changes.map(({ id, time, title, labels, undone }) => (
              <li key={id} className="row">
                <span className="grow">
                  {title[0].toUpperCase() + title.slice(1)}
                  <br />
                  <span className="muted">{`${new Date(time).toLocaleString()} · ${formatCount(labels, 'label')}`}</span>
                </span>
                {undone ? (
                  <Badge>Undone</Badge>
                ) : (
                  <Button aria-label={`Undo the ${title}`} onClick={() => edit({ action: 'undo', change: id })}>
                    Undo
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </Group>
        {error && <Notice tone="danger">{error}</Notice>}
        {result && <Notice tone={result.tone}>{result.text}</Notice>}
      </div>
    </Dialog>
  );
}

export function HistoryButton({ source }: { source: SourceKey }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={History} onClick={() => setOpen(true)}>
        Annotators and imports
      </Button>
      {isOpen && <HistoryDialog source={source} onClose={() => setOpen(false)} />}
    </>
  );
}

export function LabelWarnings({ warnings }: { warnings: readonly string[] | undefined }): ReactElement | null {
  if (!warnings?.length) return null;
  return (
    <div className="label-warnings stack">
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </div>
  );
}
