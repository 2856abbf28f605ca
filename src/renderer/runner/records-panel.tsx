import { Eraser, Radar, SearchX, ShieldCheck } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { formatValue } from '../../core/analysis/format';
import type { BlockageRecord, RecordSort } from '../../core/runner/evaluation/tallies/records';
import type { Agent } from '../../core/runner/model/events';
import { RUNNER_DEFINITIONS } from '../../core/runner/report/runner-definitions';
import { EmptyState } from '../components/empty-state';
import { Swatch } from '../components/notice';
import type { Column } from '../components/table';
import { RecordList, type RecordListProps } from '../dashboards/record-list';
import { usePalette } from '../stores/theme';
import { VERDICT_MARKS_HELP, VerdictMarks } from '../truth/verdict';

export function AgentName({ agent }: { agent: Agent }): ReactElement {
  return (
    <>
      <Swatch color={usePalette()[agent]} />
      {agent}
    </>
  );
}

function culpritsOf({ culprits }: BlockageRecord): ReactElement {
  const prefabs = [...new Set(culprits.map((culprit) => culprit.prefab))].join(', ');
  const isGone = culprits.length > 0 && culprits.every((culprit) => culprit.removed);
  return (
    <span className="culprit-names" title={prefabs}>
      {isGone && <Eraser role="img" aria-label="Removed" />}
      {prefabs || 'none'}
    </span>
  );
}

const COLUMNS: Column<BlockageRecord, RecordSort>[] = [
  { title: 'No.', sortKey: 'id', width: 48, definition: 'Records count from 1, as filed.', cell: ({ id }) => id },
  {
    title: 'At',
    sortKey: 'distance',
    width: 62,
    numeric: true,
    definition: 'Where the blocked segment starts.',
    cell: ({ segmentStart }) => formatValue(segmentStart, 'm', 0),
  },
  {
    title: 'Agent',
    sortKey: 'agent',
    width: 68,
    definition: 'The agent that filed the record.',
    cell: ({ agent }) => <AgentName agent={agent} />,
  },
  {
    title: 'Detectors',
    sortKey: 'detectors',
    width: 86,
    definition: RUNNER_DEFINITIONS.detectors.text,
    cell: ({ detectors }) => detectors.map((detector) => detector.replace(/^\w+-/, '')).join(', '),
  },
  {
    title: 'Culprits',
    sortKey: 'culprit',
    definition: `${RUNNER_DEFINITIONS.culprits.text} The eraser marks those that are gone.`,
    cell: culpritsOf,
  },
  {
    title: 'Oracle',
    width: 56,
    definition: VERDICT_MARKS_HELP,
    cell: ({ stretch }) => <VerdictMarks verdicts={stretch} />,
  },
  {
    title: 'Warning',
    sortKey: 'warning',
    width: 62,
    numeric: true,
    definition: RUNNER_DEFINITIONS.warning.text,
    cell: ({ warningSeconds }) => (warningSeconds === null ? '–' : formatValue(warningSeconds, 's', 1)),
  },
];

type RecordsPanelProps = RecordListProps<BlockageRecord>;

function NoRecords({ records, count, isLive }: RecordsPanelProps): ReactElement {
  if (count > 0) {
    return (
      <EmptyState icon={SearchX} title="No record matches">
        Filter by agent, detector, theme, prefab or part, or by “removed” or “kept”.
      </EmptyState>
    );
  }
  if (!records) {
    return (
      <EmptyState icon={Radar} title="No session yet">
        Press Start. Two agents go ahead of the player, and file a record for each segment that they find blocked.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ShieldCheck} title={isLive ? 'No blockages so far' : 'No blockages were found'}>
      To give the agents more to find, raise the spawn density, or run the dense preset or a course.
    </EmptyState>
  );
}

export const RecordsPanel = memo(function RecordsPanel(props: RecordsPanelProps): ReactElement {
  return (
    <RecordList
      {...props}
      title="Blockage records"
      definition="A record for each segment that an agent found blocked. Click one for its culprits and a plan view."
      columns={COLUMNS}
      empty={<NoRecords {...props} />}
    />
  );
});
