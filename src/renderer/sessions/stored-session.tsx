import { ArrowLeft, CircleAlert } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useState } from 'react';
import type { OpenedSession, SessionKey } from '../../bridge/calls/library';
import { isCancellation, type Progress } from '../../bridge/wire';
import { Button } from '../components/button';
import { EmptyState } from '../components/empty-state';
import type { RecordSource } from '../dashboards/source';
import { bridge } from '../host';
import { scenarioUi } from '../scenario-ui';
import { useLibrary } from '../stores/library';
import { showView } from '../stores/navigation';
import { messageOf } from '../stores/toasts';
import { StatusBadge, titleOf } from './entry';
import { EntryActions } from './entry-actions';
import { SessionFacts } from './session-facts';

type Opening = { progress: Progress } | { session: OpenedSession } | { error: string };

function useOpening(key: SessionKey): Opening {
  const [opening, setOpening] = useState<Opening>({ progress: { label: 'Opening', fraction: null } });
  useEffect(() => {
    const controller = new AbortController();
    bridge()
      .call('openSession', { key }, { signal: controller.signal, onProgress: (progress) => setOpening({ progress }) })
      .then(
        (session) => setOpening({ session }),
        (error) => isCancellation(error) || setOpening({ error: messageOf(error) }),
      );
    return () => controller.abort();
  }, [key]);
  return opening;
}

function StoredDashboards({ session, notes }: { session: OpenedSession; notes: string }): ReactElement {
  const { key, header, dashboard } = session;
  const { Dashboards } = scenarioUi(header.scenario);
  const [selected, setSelected] = useState<unknown>(null);
  const records = useCallback<RecordSource>((query) => bridge().call('listRecords', { key, query }), [key]);
  return (
    <div className="dashboard-grid stored-dashboards">
      <SessionFacts session={session} notes={notes} />
      <Dashboards dashboard={dashboard} records={records} isLive={false} selected={selected} onSelect={setSelected} />
    </div>
  );
}

/** A past session's dashboards, worked out by main from its log. */
export function StoredSession({ sessionKey }: { sessionKey: SessionKey }): ReactElement {
  const opening = useOpening(sessionKey);
  const entry = useLibrary((state) => state.entries?.find(({ key }) => key === sessionKey));
  return (
    <div className="library">
      <div className="view-head row">
        <Button variant="quiet" icon={ArrowLeft} onClick={() => showView('sessions')}>
          Library
        </Button>
        <div className="row grow">
          {entry && <h2 className="truncate">{titleOf(entry)}</h2>}
          {'session' in opening && <StatusBadge status={opening.session.summary.status} />}
        </div>
        {entry && <EntryActions entry={entry} />}
      </div>
      {'session' in opening && <StoredDashboards session={opening.session} notes={(entry ?? opening.session).notes} />}
      {'error' in opening && (
        <EmptyState icon={CircleAlert} title="This session cannot be opened">
          {opening.error}
        </EmptyState>
      )}
      {'progress' in opening && (
        <EmptyState title={`${opening.progress.label}…`}>
          <progress aria-label={opening.progress.label} value={opening.progress.fraction ?? undefined} />
        </EmptyState>
      )}
    </div>
  );
}
