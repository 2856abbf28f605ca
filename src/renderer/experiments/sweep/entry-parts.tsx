// What the pages of a sweep and of a tuning share: the heading, and the bar that shows progress or resumes.
import { Pencil, Play, Square, Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { SweepEntry } from '../../../bridge/calls/sweeps';
import { codeFilesOf } from '../../../core/sweep/plan';
import { Button, IconButton } from '../../components/button';
import { Definition } from '../../components/definition';
import { Badge } from '../../components/notice';
import { showRefusal } from '../../components/refused-fields';
import { ConfirmDeletion } from '../../sessions/entry-dialogs';
import { JobsField } from '../jobs-field';
import { type RunningSweep, useExperiments } from '../store';
import { deleteSweep, resumeSweep } from './actions';
import { RenameDialog } from './rename-dialog';
import './sweep.css';

export type ReadableEntry = Extract<SweepEntry, { error: null }>;

/** Null unless it is this entry that is running. */
export function useJob({ key }: SweepEntry): RunningSweep | null {
  return useExperiments((state) => (state.job?.key === key ? state.job : null));
}

export function Running({ job: { progress, cancel } }: { job: RunningSweep }): ReactElement {
  return (
    <div className="sweep-progress row">
      <progress aria-label="Progress" value={progress.fraction ?? undefined} />
      <span className="grow numeric">{progress.label}</span>
      <Button icon={Square} onClick={cancel}>
        Cancel
      </Button>
    </div>
  );
}

export function Unfinished({ entry, text }: { entry: ReadableEntry; text: string }): ReactElement {
  const { key, plan, finished, planned, tuning } = entry;
  const isBusy = useExperiments((state) => state.job !== null);
  const code = codeFilesOf(plan);
  return (
    <div className="sweep-progress row">
      {!tuning && <progress aria-label="Progress" value={finished / planned} />}
      <span className="grow">
        {`${text} `}
        <span className="muted">Resuming runs only the rest.</span>
        {code.length > 0 && <strong>{` It runs the code in ${code.join(', ')}.`}</strong>}
      </span>
      {!plan.rendered && <JobsField />}
      <Button
        variant="primary"
        icon={Play}
        disabled={isBusy}
        onClick={() => showRefusal('.sweep-progress') || resumeSweep(key, plan.rendered !== null)}
      >
        Resume
      </Button>
    </div>
  );
}

interface EntryHeadProps {
  entry: SweepEntry;
  badge: ReactNode;
  /** Its buttons, other than those to rename and delete it. */
  children: ReactNode;
}

export function EntryHead({ entry, badge, children }: EntryHeadProps): ReactElement {
  const { key, title, folder, external } = entry;
  const job = useJob(entry);
  const [dialog, setDialog] = useState<'rename' | 'delete' | null>(null);
  const close = (): void => setDialog(null);
  return (
    <>
      <div className="view-head row">
        <h2 className="truncate">
          <Definition text={[entry.plan?.description, folder].filter(Boolean).join('\n\n')}>{title}</Definition>
        </h2>
        <span className="row entry-marks">
          {entry.plan && <IconButton icon={Pencil} label="Rename" onClick={() => setDialog('rename')} />}
          {badge}
          {external && <Badge>Outside the library</Badge>}
        </span>
        {children}
        <IconButton
          icon={Trash2}
          label="Delete"
          disabled={external || job !== null}
          onClick={() => setDialog('delete')}
        />
      </div>
      {dialog === 'rename' && entry.plan && (
        <RenameDialog sweep={key} plan={entry.plan} tuning={entry.tuning} onClose={close} />
      )}
      {dialog === 'delete' && (
        <ConfirmDeletion
          {...{ title, folder }}
          noun={entry.plan && entry.tuning ? 'tuning' : 'sweep'}
          contents="every run and any labels given to them"
          onDelete={() => deleteSweep(key)}
          onClose={close}
        />
      )}
    </>
  );
}
