import type { ReactElement } from 'react';
import type { SessionKey } from '../../../bridge/calls/library';
import { StoredSession } from '../../sessions/stored-session';
import { NoSession } from '../session-chooser';

export function ReplayView({ sessionKey }: { sessionKey: SessionKey | null }): ReactElement {
  return sessionKey === null ? <NoSession /> : <StoredSession sessionKey={sessionKey} />;
}
