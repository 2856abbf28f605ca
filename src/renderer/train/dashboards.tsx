import { type ReactElement, useState } from 'react';
import { formatValue } from '../../core/analysis/format';
import type { SceneryFinding } from '../../core/scenery/inspector/findings';
import { laneName } from '../../core/scenery/layout';
import { ChartView } from '../components/chart';
import { Facts } from '../components/facts';
import { type Option, Segmented } from '../components/fields';
import { Panel } from '../components/panel';
import { CloseRecord } from '../dashboards/close-record';
import { MetricsPanel, TimingPanel } from '../dashboards/figures';
import type { DashboardsProps } from '../dashboards/source';
import { FindingsPanel } from './findings-panel';

const JOURNEY =
  'Where the area changed on each side, and where the inspector has findings. The area names are for the right side.';
const POOL =
  'Mix: the requested and realised share of picks for the most requested types. Use: objects queued or moving.';
type PoolChart = 'mix' | 'occupancy';
const POOL_CHARTS: Option<PoolChart>[] = [
  { value: 'mix', label: 'Mix' },
  { value: 'occupancy', label: 'Use' },
];

function FindingDetails({ finding, onClose }: { finding: SceneryFinding; onClose(): void }): ReactElement {
  const { id, kind, seconds, travel, lane, item, message } = finding;
  return (
    <Panel
      title={`Finding ${id}: ${kind}`}
      area="cost"
      tools={<CloseRecord label="Close the finding" onClose={onClose} />}
    >
      <div className="finding-details stack">
        <p>{message}</p>
        <Facts
          facts={[
            ['Type', item],
            ['Lane', laneName(lane)],
            ['When', `${formatValue(seconds, 's', 2)}, at ${formatValue(travel, 'm', 0)}`],
          ]}
        />
      </div>
    </Panel>
  );
}

export function Dashboards({ dashboard, source, isLive, selected, onSelect }: DashboardsProps): ReactElement {
  const { charts, recordCount, recordsRevision } = dashboard;
  const records = source?.records ?? null;
  const [poolChart, setPoolChart] = useState(POOL_CHARTS[0].value);
  const finding = selected as SceneryFinding | null;
  return (
    <div className="dashboard-panels">
      <MetricsPanel dashboard={dashboard} />
      <Panel title="Journey" area="track" definition={JOURNEY}>
        <ChartView chart={charts.journey} />
      </Panel>
      <FindingsPanel
        {...{ records, isLive, onSelect }}
        count={recordCount}
        revision={recordsRevision}
        selectedId={finding?.id}
      />
      {finding ? (
        <FindingDetails finding={finding} onClose={() => onSelect(null)} />
      ) : (
        <Panel
          title="Pool"
          area="cost"
          definition={POOL}
          tools={
            <Segmented<PoolChart> label="Pool chart" value={poolChart} options={POOL_CHARTS} onChange={setPoolChart} />
          }
        >
          <ChartView chart={charts[poolChart]} />
        </Panel>
      )}
      <TimingPanel dashboard={dashboard} />
    </div>
  );
}
