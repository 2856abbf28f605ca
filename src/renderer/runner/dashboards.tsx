import { ArrowLeftRight } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { StripChart } from '../../core/analysis/chart';
import type { BlockageRecord } from '../../core/runner/evaluation/tallies/records';
import { MAX_ADDED_LANES } from '../../core/runner/report/detector-lanes';
import type { RunnerDashboard } from '../../core/runner/report/results';
import { Button } from '../components/button';
import { ChartView } from '../components/chart';
import { Panel } from '../components/panel';
import { MetricsPanel, TimingPanel } from '../dashboards/figures';
import type { DashboardsProps } from '../dashboards/source';
import { DifficultyPanel } from '../difficulty/difficulty-panel';
import { OracleTools } from '../truth/oracle-tools';
import { isPlaying } from './keyboard';
import { RecordDetails } from './record-details';
import { RecordsPanel } from './records-panel';
import { useViewOptions } from './view-options';

const SCAN_COST =
  'Rays cast in each segment. The bound is rows × rays per row, from the scanner settings; no scan can cast more.';
const TRACK = `Where the player and the agents are, how far each agent has scanned, and the segments that it flagged. The last ${MAX_ADDED_LANES} added detectors each have a lane of the stretches that they flagged in the corridor.`;

export function Dashboards({ dashboard, source, isLive, selected, onSelect }: DashboardsProps): ReactElement {
  const { charts, recordCount, recordsRevision } = dashboard;
  const { difficulty } = dashboard as RunnerDashboard;
  const [showsCost, setShowsCost] = useState(false);
  const swap = difficulty && (
    <Button variant="quiet" icon={ArrowLeftRight} onClick={() => setShowsCost(!showsCost)}>
      {showsCost ? 'Difficulty' : 'Scan cost'}
    </Button>
  );
  const records = source?.records ?? null;
  const record = selected as BlockageRecord | null;
  const open = useCallback(
    (opened: BlockageRecord) => {
      // The camera is never taken from someone who is steering.
      useViewOptions.setState({ looksAtRecord: !isPlaying() });
      onSelect(opened);
    },
    [onSelect],
  );
  return (
    <div className="dashboard-panels" data-lanes={(charts.track as StripChart).lanes.length}>
      <MetricsPanel dashboard={dashboard} />
      <Panel
        title="Track"
        area="track"
        definition={TRACK}
        tools={source && <OracleTools dashboard={dashboard as RunnerDashboard} source={source} />}
      >
        <ChartView chart={isLive ? charts.nearby : charts.track} />
      </Panel>
      <RecordsPanel
        records={records}
        count={recordCount}
        revision={recordsRevision}
        isLive={isLive}
        selectedId={record?.id}
        onSelect={open}
      />
      {record ? (
        <RecordDetails selected={record} records={records} revision={recordsRevision} onSelect={onSelect} />
      ) : (
        <>
          {difficulty && !showsCost ? (
            <DifficultyPanel chart={difficulty} source={source} revision={recordsRevision} area="cost" tools={swap} />
          ) : (
            <Panel title="Scan cost per segment" area="cost" definition={SCAN_COST} tools={swap}>
              <ChartView chart={charts.scanCost} />
            </Panel>
          )}
          <TimingPanel dashboard={dashboard} />
        </>
      )}
    </div>
  );
}
