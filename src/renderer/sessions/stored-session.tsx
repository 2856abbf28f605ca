import { ArrowLeft } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { OpenedSession, SessionKey } from '../../bridge/calls/library';
import { Awaiting, useAnswer } from '../components/answer';
import { Button } from '../components/button';
import { storedSource } from '../dashboards/source';
import { bridge } from '../host';
import { scenarioUi } from '../registry/scenario-uis';
import { useLibrary } from '../stores/library';
import { showView } from '../stores/navigation';
import { StatusBadge, titleOf } from './entry';
import { EntryActions } from './entry-actions';
import { ScoreButton } from './score-button';
import { SessionFacts } from './session-facts';

function StoredDashboards({ session, notes }: { session: OpenedSession; notes: string }): ReactElement {
  const { key, header, dashboard } = session;
  const { Dashboards } = scenarioUi(header.scenario);
  const [selected, setSelected] = useState<unknown>(null);
  const source = useMemo(() => storedSource(key, bridge()), [key]);
  return (
    <div className="dashboard-grid stored-dashboards">
      <SessionFacts session={session} notes={notes} />
      <Dashboards dashboard={dashboard} source={source} isLive={false} selected={selected} onSelect={setSelected} />
    </div>
  );
}

/** A past session's dashboards, worked out by main from its log. */
export function StoredSession({ sessionKey }: { sessionKey: SessionKey }): ReactElement {
  const [timesScored, setTimesScored] = useState(0);
  const answer = useAnswer('openSession', { key: sessionKey }, timesScored);
  const session = answer.value;
  const entry = useLibrary((state) => state.entries?.find(({ key }) => key === sessionKey));
  return (
    <div className="library">
      <div className="view-head row">
        <Button variant="quiet" icon={ArrowLeft} onClick={() => showView('sessions')}>
          Library
        </Button>
        <div className="row grow">
          {entry && <h2 className="truncate">{titleOf(entry)}</h2>}
          {session && <StatusBadge status={session.summary.status} />}
        </div>
        {session?.header.scenario === 'runner' && (
          <ScoreButton
            target={{ kind: 'session', key: sessionKey }}
            disabled={session.summary.status === 'recording'}
            onScored={() => setTimesScored((times) => times + 1)}
          />
        )}
        {entry && <EntryActions entry={entry} />}
      </div>
      {session ? <StoredDashboards session={session} notes={(entry ?? session).notes} /> : <Awaiting answer={answer} />}
    </div>
  );
}
