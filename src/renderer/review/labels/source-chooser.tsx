// Choosing a session or a label set. Like the session chooser, it shows no findings.
import { FolderOpen, Tags } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { Select } from '../../components/fields';
import { FileButton } from '../../components/file-button';
import { useLibrary } from '../../stores/library';
import { chooseReviewSession, useNavigation } from '../../stores/navigation';
import { useSessionOptions } from '../session-chooser';
import { addSet, chooseSet, refreshSets, useLabelSets } from './sources';

const SET_PREFIX = 'set:';

export function SourceChooser(): ReactElement {
  const sessionKey = useNavigation((state) => state.review.key);
  const { sets, chosen } = useLabelSets();
  const sessions = useSessionOptions();
  const setOptions = (sets ?? []).flatMap(({ key, overview }) =>
    overview ? { value: SET_PREFIX + key, label: `Label set: ${key}` } : [],
  );

  useEffect(() => void refreshSets(), []);

  function choose(value: string): void {
    const isSet = value.startsWith(SET_PREFIX);
    if (!isSet) chooseReviewSession(value || null);
    chooseSet(isSet ? value.slice(SET_PREFIX.length) : null);
  }

  return (
    <Select
      aria-label="Session or label set"
      value={chosen ? SET_PREFIX + chosen : (sessionKey ?? '')}
      options={[...sessions, ...setOptions]}
      onChange={choose}
    />
  );
}

export function OpenSetButton(): ReactElement {
  return <FileButton icon={FolderOpen} label="Open a label set" accept=".json" onPick={addSet} />;
}

export function NoSource(): ReactElement {
  const latest = useLibrary((state) => state.entries)?.find((entry) => entry.overview?.scenario === 'runner');
  const action = (
    <div className="row">
      {latest && (
        <Button variant="primary" onClick={() => chooseReviewSession(latest.key)}>
          Open the latest session
        </Button>
      )}
      <OpenSetButton />
    </div>
  );
  return (
    <EmptyState icon={Tags} title="Nothing chosen" action={action}>
      Choose a session or a label set from the list above, or open a label set that a colleague has sent you.
    </EmptyState>
  );
}
