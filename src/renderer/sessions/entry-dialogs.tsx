import { type ReactElement, type ReactNode, useState } from 'react';
import { notesSchema, type SessionEntry } from '../../bridge/calls/library';
import { messageOf } from '../../core/input-error';
import { Button } from '../components/button';
import { Dialog, SubmitOrCancel } from '../components/dialog';
import { Field, LengthLimit, TextField } from '../components/fields';
import { Notice } from '../components/notice';
import { annotate, deleteSession } from '../stores/library';
import { titleOf } from './entry';

interface EntryDialogProps {
  entry: SessionEntry;
  onClose(): void;
}

/** Closes the dialog once the action is done. A failure stays in the dialog, beside what was typed. */
export function useSubmit(action: () => Promise<void>, onClose: () => void): { submit(): void; failure: ReactNode } {
  const [error, setError] = useState<string | null>(null);
  return {
    submit: () => action().then(onClose, (failure) => setError(messageOf(failure))),
    failure: error && <Notice tone="danger">{error}</Notice>,
  };
}

export function NotesDialog({ entry, onClose }: EntryDialogProps): ReactElement {
  const [name, setName] = useState(entry.name);
  const [notes, setNotes] = useState(entry.notes);
  const { submit, failure } = useSubmit(() => annotate(entry.key, { name: name.trim(), notes }), onClose);
  const footer = <SubmitOrCancel label="Save" onCancel={onClose} />;
  return (
    <Dialog title="Name and notes" onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="stack">
        <TextField
          label="Name"
          data-autofocus
          maxLength={notesSchema.shape.name.maxLength ?? undefined}
          placeholder={titleOf({ ...entry, name: '' })}
          value={name}
          onChange={setName}
        />
        <Field label="Notes" stacked>
          {(id) => (
            <textarea
              id={id}
              className="input"
              maxLength={notesSchema.shape.notes.maxLength ?? undefined}
              value={notes}
              onChange={(event) => setNotes(event.target.value)}
            />
          )}
        </Field>
        <LengthLimit text={notes} maxLength={notesSchema.shape.notes.maxLength ?? undefined} />
        <p className="muted">Both appear in the PDF. The log is never changed.</p>
        {failure}
      </div>
    </Dialog>
  );
}

interface DeletionProps {
  noun: string;
  title: string;
  /** What goes with it. */
  contents: string;
  folder: string;
  onDelete(): Promise<void>;
  onClose(): void;
}

export function ConfirmDeletion({ noun, title, contents, folder, onDelete, onClose }: DeletionProps): ReactElement {
  const { submit, failure } = useSubmit(onDelete, onClose);
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" type="submit">
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete this ${noun}?`} onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="stack">
        <p>
          <strong>{title}</strong> will be deleted, with {contents}. This cannot be undone.
        </p>
        <code className="muted">{folder}</code>
        {failure}
      </div>
    </Dialog>
  );
}

export function DeleteDialog({ entry, onClose }: EntryDialogProps): ReactElement {
  return (
    <ConfirmDeletion
      noun="session"
      title={titleOf(entry)}
      contents="its log, its notes and any labels"
      folder={entry.folder}
      onDelete={() => deleteSession(entry.key)}
      onClose={onClose}
    />
  );
}
