import { memo, type ReactElement, useCallback, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { DashboardAt } from '../../../bridge/calls/replay';
import { type Answer, Awaiting, useAnswer } from '../../components/answer';
import type { DashboardsProps } from '../../dashboards/source';
import { type ResultsSource, storedSource } from '../../dashboards/source';
import { bridge } from '../../host';
import { scenarioUi } from '../../registry/scenario-uis';
import { selectRecord } from './actions';
import { formatClock } from './clock-text';
import { followPlayhead } from './dashboard-follower';
import type { ReplayPlayer } from './player';

type PanelsProps = { player: ReplayPlayer } & Pick<DashboardsProps, 'dashboard' | 'source' | 'isLive'>;

const Panels = memo(function Panels({ player, ...props }: PanelsProps): ReactElement {
  const { Dashboards } = scenarioUi(player.header.scenario);
  const selected = useStore(player.store, (state) => state.selected);
  const onSelect = useCallback((record: unknown) => selectRecord(player, record), [player]);
  return <Dashboards {...props} selected={selected} onSelect={onSelect} />;
});

function Waiting({ answer }: { answer: Answer<unknown> }): ReactElement {
  return (
    <div className="replay-waiting">
      <Awaiting answer={answer} />
    </div>
  );
}

/** Says so while the figures on screen are not yet those of a playhead at rest. */
function CatchingUp({ player, tick }: { player: ReplayPlayer; tick: number }): ReactElement | null {
  const isBehind = useStore(player.store, (state) => !state.isPlaying && state.tick !== tick);
  return isBehind ? <p className="catching-up glass">Dashboards as of {formatClock(tick)}, catching up…</p> : null;
}

export function PlayheadDashboards({ player }: { player: ReplayPlayer }): ReactElement {
  const [shown, setShown] = useState<DashboardAt | null>(null);
  const [source, setSource] = useState<ResultsSource | null>(null);
  useEffect(() => {
    const follower = followPlayhead(player, bridge(), setShown);
    setSource(follower);
    return follower.dispose;
  }, [player]);
  if (!shown || !source) return <Waiting answer={{ progress: { label: 'Reading the log', fraction: null } }} />;
  return (
    <>
      <Panels player={player} dashboard={shown.dashboard} source={source} isLive />
      <CatchingUp player={player} tick={shown.tick} />
    </>
  );
}

export function SessionDashboards({ player }: { player: ReplayPlayer }): ReactElement {
  const { key } = player;
  const answer = useAnswer('openSession', { key });
  const source = useMemo(() => storedSource(key, bridge()), [key]);
  return answer.value ? (
    <Panels player={player} dashboard={answer.value.dashboard} source={source} isLive={false} />
  ) : (
    <Waiting answer={answer} />
  );
}
