import { type ReactElement, useState } from 'react';
import type { SweepKey } from '../../../bridge/calls/sweeps';
import { MAX_NAME_LENGTH, type SweepPlan } from '../../../core/sweep/plan';
import { titleOf } from '../../../core/tuning/findings';
import type { Tuning } from '../../../core/tuning/record';
import { Dialog, SubmitOrCancel } from '../../components/dialog';
import { TextField } from '../../components/fields';
import { useSubmit } from '../../sessions/entry-dialogs';
import { renameSweep } from './actions';

interface RenameProps {
  sweep: SweepKey;
  plan: SweepPlan;
  tuning: Tuning | null;
  onClose(): void;
}

export function RenameDialog({ sweep, plan, tuning, onClose }: RenameProps): ReactElement {
  const [name, setName] = useState(plan.name);
  const { submit, failure } = useSubmit(() => renameSweep(sweep, name), onClose);
  const footer = <SubmitOrCancel label="Rename" onCancel={onClose} />;
  return (
    <Dialog title={`Rename this ${tuning ? 'tuning' : 'sweep'}`} onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="stack">
        <TextField
          label="Name"
          data-autofocus
          maxLength={MAX_NAME_LENGTH}
          placeholder={titleOf({ ...plan, name: '' }, tuning)}
          value={name}
          onChange={setName}
        />
        {failure}
      </div>
    </Dialog>
  );
}
