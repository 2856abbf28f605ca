import { Crosshair } from 'lucide-react';
import { memo, type ReactElement, useMemo } from 'react';
import { formatCount, formatDuration, formatNumber, formatSpan, formatValue } from '../../core/analysis/format';
import { type BlockageRecord, culpritObjects } from '../../core/runner/evaluation/tallies/records';
import type { Culprit } from '../../core/runner/model/events';
import type { Vec3 } from '../../core/runner/model/geometry';
import type { RunnerPlayback } from '../../core/runner/model/playback';
import { RUNNER_DEFINITIONS } from '../../core/runner/report/runner-definitions';
import { Button } from '../components/button';
import { ChartView } from '../components/chart';
import { type Fact, Facts, Group } from '../components/facts';
import { Badge } from '../components/notice';
import { Panel } from '../components/panel';
import { CloseRecord } from '../dashboards/close-record';
import { type RecordSource, useRecordPage } from '../dashboards/source';
import { isRecordInWorld } from '../scene/runner/frame';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { stretchFacts } from '../truth/verdict';
import { AgentName } from './records-panel';
import { useViewOptions } from './view-options';

const PLAN_KEY =
  'The segment from above as it was generated, in metres; the player runs to the right. The outlined box is the scanned corridor. Culprits are red and other objects grey. A dashed part is above the player’s head, and bars mark the rays that hit.';

function metres(values: Vec3, separator: string): string {
  return `${values.map((value) => formatNumber(value, 2)).join(separator)} m`;
}

function factsOf(record: BlockageRecord): Fact[] {
  const { segmentStart, scanner, spawner, cost, firstFailingRow, pathEnd } = record;
  const span = formatSpan([segmentStart, segmentStart + scanner.segmentLength], 'm', 0);
  const facts: (Fact | null)[] = [
    ['Agent', <AgentName key="agent" agent={record.agent} />],
    ['Detectors', record.detectors.join(', '), RUNNER_DEFINITIONS.detectors.text],
    ['Segment', `${record.segment}, at ${span}`, 'The length of corridor that one scan covers.'],
    ['Tile', `${record.tile}, ${record.theme}; the farthest was ${record.farthestTile}`, 'The tile and its theme.'],
    firstFailingRow === null
      ? null
      : ['First failing row', firstFailingRow, 'The first row of rays without enough clear width, counted from 0.'],
    pathEnd && ['Path ended at', metres(pathEnd, ', '), 'The x, y and z beyond which the navmesh has no path.'],
    [
      'Rays',
      `${formatNumber(cost.rays)} cast; ${formatNumber(cost.exhaustiveRays)} if exhaustive`,
      RUNNER_DEFINITIONS.rays.text,
    ],
    ['Warning time', formatValue(record.warningSeconds, 's', 1), RUNNER_DEFINITIONS.warning.text],
    [
      'Player',
      `${metres(record.playerPosition, ', ')}, at ${formatValue(record.playerSpeed, 'm/s', 1)}`,
      'Its x, y and z, and its forward speed, when the record was filed.',
    ],
    [
      'Filed',
      `${formatDuration(record.seconds)}, tick ${formatNumber(record.tick)}, ${new Date(record.timing.wallClock).toLocaleTimeString()}`,
      'Session time, tick and time of day.',
    ],
    [
      'Scanner',
      `${scanner.width} m wide, clearance ${scanner.clearance} m, rows ${scanner.rowGap} m and rays ${scanner.xStep} m apart, cast from ${scanner.rayHeight} m; box ${scanner.sweepHeight} m high`,
      'The settings of this scan.',
    ],
    spawner && [
      'Spawner',
      `density ${spawner.density}%, quota ${spawner.quota}, ${formatCount(spawner.bands, 'band')}, clear half-width ${spawner.clearHalfWidth} m`,
      'The settings that made this tile.',
    ],
  ];
  return facts.filter((fact) => fact !== null);
}

function CulpritObject({ culprit, record }: { culprit: Culprit; record: BlockageRecord }): ReactElement {
  const { object, prefab, layer, removed } = culprit;
  const parts = record.culprits.filter((other) => other.object === object);
  return (
    <div>
      <div className="row">
        <strong>{prefab}</strong>
        <span className="grow muted">
          object {object}, layer {layer}
        </span>
        <Badge tone={removed ? 'good' : 'warning'}>{removed ? 'Removed' : 'Kept'}</Badge>
      </div>
      <table className="culprit-parts" aria-label={`Parts of ${prefab}`}>
        <thead className="muted">
          <tr>
            <th>Part</th>
            <th>Width × height × depth</th>
            <th>Centre x, y, z</th>
          </tr>
        </thead>
        <tbody>
          {parts.map(({ part, size, center }) => (
            <tr key={`${part} ${center}`}>
              <td>{part}</td>
              <td data-numeric>{metres(size, ' × ')}</td>
              <td data-numeric>{metres(center, ', ')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Shown while the record's segment still exists in the Run view's world. */
function LookButton({ record }: { record: BlockageRecord }): ReactElement | null {
  const looksAtRecord = useViewOptions((state) => state.looksAtRecord);
  const isInWorld = useRun(
    ({ live, stage, selectedRecord }) =>
      selectedRecord === record &&
      stage?.viewport &&
      live &&
      isRecordInWorld((live.session.playback as RunnerPlayback).state, record),
  );
  // A replay goes to the record, so there it is always in the world.
  const isReplayed = useNavigation((state) => state.view === 'review');
  if (!isInWorld && !isReplayed) return null;
  return (
    <Button icon={Crosshair} onClick={() => useViewOptions.setState({ looksAtRecord: !looksAtRecord })}>
      {looksAtRecord ? 'Look away' : 'Look at it'}
    </Button>
  );
}

interface RecordDetailsProps {
  selected: BlockageRecord;
  records: RecordSource | null;
  revision: number;
  onSelect(record: null): void;
}

export const RecordDetails = memo(function RecordDetails(props: RecordDetailsProps): ReactElement {
  const { selected, records, revision, onSelect } = props;
  // Ids count from 1 in log order.
  const query = useMemo(() => ({ offset: selected.id - 1, limit: 1, plans: true }), [selected.id]);
  // A stored session's answer takes a moment, and until then the page is that of the record opened before.
  const found = useRecordPage<BlockageRecord>(records, query, revision)?.rows.find(({ id }) => id === selected.id);
  const record = found ?? selected;

  return (
    <Panel
      title={`Record ${record.id}`}
      definition={PLAN_KEY}
      area="cost / cost / timing / timing"
      tools={
        <>
          <LookButton record={selected} />
          <CloseRecord label="Close the record" onClose={() => onSelect(null)} />
        </>
      }
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="record-details" tabIndex={0}>
        <div className="record-plan">{found?.plan && <ChartView chart={found.plan} />}</div>
        {record.stretch && (
          <Group title="Stretch">
            <Facts facts={[['Name', record.stretch.id], ...stretchFacts(record.stretch)]} />
          </Group>
        )}
        <Group title="Culprits">
          {record.culprits.length === 0 && <p className="muted">None: no obstacle stands where the path ended.</p>}
          {culpritObjects(record).map((culprit) => (
            <CulpritObject key={culprit.object} culprit={culprit} record={record} />
          ))}
        </Group>
        <Group title="Details">
          <Facts facts={factsOf(record)} />
        </Group>
      </div>
    </Panel>
  );
});
