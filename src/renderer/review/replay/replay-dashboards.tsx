import { type ComponentProps, memo, type ReactElement, useCallback, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { DashboardAt } from '../../../bridge/calls/replay';
import type { DashboardsProps, RecordSource } from '../../dashboards/source';
import { bridge } from '../../host';
import { scenarioUi } from '../../scenario-ui';
import { Opening, useOpening } from '../../sessions/opening';
import { selectRecord } from './actions';
import { formatClock } from './clock-text';
import { followPlayhead } from './dashboard-follower';
import type { Player } from './player';

type PanelsProps = { player: Player } & Pick<DashboardsProps, 'dashboard' | 'records' | 'isLive'>;

const Panels = memo(function Panels({ player, ...props }: PanelsProps): ReactElement {
  const { Dashboards } = scenarioUi(player.header.scenario);
  const selected = useStore(player.store, (state) => state.selected);
  const onSelect = useCallback((record: unknown) => selectRecord(player, record), [player]);
  return <Dashboards {...props} selected={selected} onSelect={onSelect} />;
});

function Waiting(opening: ComponentProps<typeof Opening>): ReactElement {
  return (
    <div className="replay-waiting">
      <Opening {...opening} />
    </div>
  );
}

/** Says so while the figures on screen are not yet those of a playhead at rest. */
function CatchingUp({ player, tick }: { player: Player; tick: number }): ReactElement | null {
  const isBehind = useStore(player.store, (state) => !state.isPlaying && state.tick !== tick);
  return isBehind ? <p className="catching-up glass">Dashboards as of {formatClock(tick)}, catching up…</p> : null;
}

export function PlayheadDashboards({ player }: { player: Player }): ReactElement {
  const [shown, setShown] = useState<DashboardAt | null>(null);
  const [source, setSource] = useState<{ records: RecordSource } | null>(null);
  useEffect(() => {
    const follower = followPlayhead(player, bridge(), setShown);
    setSource(follower);
    return follower.dispose;
  }, [player]);
  if (!shown || !source) return <Waiting progress={{ label: 'Reading the log', fraction: null }} />;
  return (
    <>
      <Panels player={player} dashboard={shown.dashboard} records={source.records} isLive />
      <CatchingUp player={player} tick={shown.tick} />
    </>
  );
}

export function SessionDashboards({ player }: { player: Player }): ReactElement {
  const { key } = player;
  const opening = useOpening('openSession', key);
  const records = useCallback<RecordSource>((query) => bridge().call('listRecords', { key, query }), [key]);
  return 'opened' in opening ? (
    <Panels player={player} dashboard={opening.opened.dashboard} records={records} isLive={false} />
  ) : (
    <Waiting {...opening} />
  );
}
