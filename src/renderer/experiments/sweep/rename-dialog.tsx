import { type ReactElement, useState } from 'react';
import type { SweepKey } from '../../../bridge/calls/sweeps';
import { MAX_NAME_LENGTH, type SweepPlan } from '../../../core/sweep/plan';
import { sweepTitle } from '../../../core/sweep/title';
import { Dialog, SubmitOrCancel } from '../../components/dialog';
import { TextField } from '../../components/fields';
import { useSubmit } from '../../sessions/entry-dialogs';
import { renameSweep } from './actions';

interface RenameProps {
  sweep: SweepKey;
  plan: SweepPlan;
  onClose(): void;
}

export function RenameDialog({ sweep, plan, onClose }: RenameProps): ReactElement {
  const [name, setName] = useState(plan.name);
  const { submit, failure } = useSubmit(() => renameSweep(sweep, name), onClose);
  const footer = <SubmitOrCancel label="Rename" onCancel={onClose} />;
  return (
    <Dialog title="Rename this sweep" onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="stack">
        <TextField
          label="Name"
          data-autofocus
          maxLength={MAX_NAME_LENGTH}
          placeholder={sweepTitle({ ...plan, name: '' })}
          value={name}
          onChange={setName}
        />
        {failure}
      </div>
    </Dialog>
  );
}
