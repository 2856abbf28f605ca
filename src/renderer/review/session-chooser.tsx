// Choosing the session to review. It shows no findings, since labelling is blind.
import { Clapperboard } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SessionEntry } from '../../bridge/calls/library';
import { formatValue } from '../../core/analysis/format';
import { Button } from '../components/button';
import { EmptyState } from '../components/empty-state';
import { type Option, Select } from '../components/fields';
import { titleOf } from '../sessions/entry';
import { useLibrary } from '../stores/library';
import { chooseReviewSession, showView, useNavigation } from '../stores/navigation';

function optionFor(entry: SessionEntry): Option<string>[] {
  if (!entry.overview) return [];
  return [{ value: entry.key, label: `${titleOf(entry)} · ${formatValue(entry.overview.distance, 'm', 0)}` }];
}

/** The options always include the chosen session, even one outside the library. */
export function useSessionOptions(): Option<string>[] {
  const key = useNavigation((state) => state.review.key);
  const options = useLibrary((state) => state.entries)?.flatMap(optionFor) ?? [];
  const isListed = options.some(({ value }) => value === key);
  const unlisted = { value: key ?? '', label: key === null ? 'Choose a session' : 'A session outside the library' };
  return isListed ? options : [unlisted, ...options];
}

export function SessionChooser(): ReactElement {
  const key = useNavigation((state) => state.review.key);
  return <Select aria-label="Session" value={key ?? ''} options={useSessionOptions()} onChange={chooseReviewSession} />;
}

/** What a mode that needs a session shows until one is chosen. */
export function NoSession(): ReactElement {
  const entries = useLibrary((state) => state.entries);
  const latest = entries?.find((entry) => entry.overview);
  if (entries && !latest) {
    return (
      <EmptyState
        icon={Clapperboard}
        title="Nothing to review yet"
        action={<Button onClick={() => showView('run')}>Go to Run</Button>}
      >
        Record a session in the Run view, or import one in the Sessions view.
      </EmptyState>
    );
  }
  const action = latest && (
    <Button variant="primary" onClick={() => chooseReviewSession(latest.key)}>
      Open the latest session
    </Button>
  );
  return (
    <EmptyState icon={Clapperboard} title="No session chosen" action={action}>
      Choose one from the list above, or press Review on a session in the library.
    </EmptyState>
  );
}
