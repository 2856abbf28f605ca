import { type ReactElement, useEffect, useMemo } from 'react';
import { liveSource } from '../dashboards/source';
import { useGameOnly } from '../participants/participant';
import { scenarioUi } from '../registry/scenario-uis';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { pauseIfHidden } from './actions';
import { HiddenDashboards } from './hide-dashboards';
import { Setup } from './setup';
import { Stage } from './stage';
import { usePreview } from './use-preview';
import './run-view.css';

function RunDashboards({ scenario }: { scenario: string }): ReactElement | null {
  const isGameOnly = useGameOnly();
  const { Dashboards } = scenarioUi(scenario);
  const blank = usePreview();
  const live = useRun((state) => state.live);
  const dashboard = useRun((state) => state.dashboard);
  const selected = useRun((state) => state.selectedRecord);
  const hasEnded = useRun((state) => state.ending !== null);
  const areHidden = useRun((state) => state.hidesDashboards);
  const source = useMemo(() => live && liveSource(live.results), [live]);
  if (isGameOnly) return null;
  if (areHidden) return <HiddenDashboards />;
  return (
    <Dashboards
      key={live?.key}
      dashboard={dashboard ?? blank}
      source={source}
      isLive={!hasEnded}
      selected={selected}
      onSelect={selectRecord}
    />
  );
}

function selectRecord(selectedRecord: unknown): void {
  useRun.setState({ selectedRecord });
}

/** It stays mounted behind other views, so that its WebGL context and its session outlive a change of view. */
export function RunView(): ReactElement {
  const scenario = useDraft((state) => state.plan.config.scenario);
  const isShown = useNavigation((state) => state.view === 'run');
  // Not even a hidden part of the page may hold flags while someone labels blind.
  const isLabelling = useNavigation(({ view, review }) => view === 'review' && review.mode === 'label');
  const isGameOnly = useGameOnly();

  useEffect(() => {
    document.addEventListener('visibilitychange', pauseIfHidden);
    const unsubscribe = useNavigation.subscribe(pauseIfHidden);
    return () => {
      document.removeEventListener('visibilitychange', pauseIfHidden);
      unsubscribe();
    };
  }, []);

  return (
    <div key={scenario} className="dashboard-grid run-view" hidden={!isShown} data-game-only={isGameOnly}>
      {!isGameOnly && <Setup scenario={scenario} />}
      <Stage scenario={scenario} />
      {!isLabelling && <RunDashboards scenario={scenario} />}
    </div>
  );
}
