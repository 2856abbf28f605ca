import { Activity, type ReactElement, useEffect } from 'react';
import { refreshLibrary } from '../stores/library';
import { useNavigation } from '../stores/navigation';
import { Library } from './library';
import { StoredSession } from './stored-session';
import './sessions.css';

export function SessionsView(): ReactElement {
  const openKey = useNavigation((state) => state.openKey);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a session opened from outside adds an entry
  useEffect(() => {
    void refreshLibrary();
    // The folder may have changed while the user was in another program.
    addEventListener('focus', refreshLibrary);
    return () => removeEventListener('focus', refreshLibrary);
  }, [openKey]);

  return (
    <>
      {openKey !== null && <StoredSession key={openKey} sessionKey={openKey} />}
      {/* Hidden rather than removed, so that its search and its order are there on the way back. */}
      <Activity mode={openKey === null ? 'visible' : 'hidden'}>
        <Library />
      </Activity>
    </>
  );
}
