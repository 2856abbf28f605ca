import { Clapperboard, FileDown, Pencil, Table2, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { SessionEntry } from '../../bridge/calls/library';
import { Button, IconButton } from '../components/button';
import { saveFile } from '../stores/library';
import { openInReview } from '../stores/navigation';
import { DeleteDialog, NotesDialog } from './entry-dialogs';

interface EntryActionsProps {
  entry: SessionEntry;
  /** Icons alone, for a row of the library. */
  compact?: boolean;
}

export function EntryActions({ entry, compact }: EntryActionsProps): ReactElement {
  const [dialog, setDialog] = useState<'notes' | 'delete' | null>(null);
  const close = (): void => setDialog(null);
  const isDamaged = entry.overview === null;
  const isRecording = entry.overview?.status === 'recording';
  const actions = [
    { label: 'Review', icon: Clapperboard, disabled: isDamaged, onClick: () => openInReview(entry.key) },
    { label: 'Save PDF', icon: FileDown, disabled: isDamaged, onClick: () => saveFile('savePdf', entry.key) },
    { label: 'Export CSV', icon: Table2, disabled: isDamaged, onClick: () => saveFile('exportCsv', entry.key) },
    { label: 'Name and notes', icon: Pencil, onClick: () => setDialog('notes') },
    { label: 'Delete', icon: Trash2, disabled: entry.external || isRecording, onClick: () => setDialog('delete') },
  ];
  return (
    <>
      {actions.map(({ label, ...action }) =>
        compact ? (
          <IconButton key={label} label={label} {...action} />
        ) : (
          <Button key={label} {...action}>
            {label}
          </Button>
        ),
      )}
      {dialog === 'notes' && <NotesDialog entry={entry} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog entry={entry} onClose={close} />}
    </>
  );
}
