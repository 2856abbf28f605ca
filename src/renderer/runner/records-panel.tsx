import { Eraser, Radar, SearchX, ShieldCheck } from 'lucide-react';
import { memo, type ReactElement, useState } from 'react';
import { formatNumber, formatValue } from '../../core/analysis/format';
import type { Agent } from '../../core/runner/events';
import { RUNNER_DEFINITIONS } from '../../core/runner/results/definitions';
import type { BlockageRecord, RecordSort } from '../../core/runner/results/records';
import { EmptyState } from '../components/empty-state';
import { SearchInput } from '../components/fields';
import { Badge, Swatch } from '../components/notice';
import { Panel } from '../components/panel';
import { type Column, Pager, Table } from '../components/table';
import { type RecordSource, useRecordPage } from '../dashboards/source';
import { usePalette } from '../stores/theme';
import { VERDICT_MARKS_HELP, VerdictMarks } from '../truth/verdict';

const PAGE_SIZE = 25;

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
  { title: 'No.', sortKey: 'id', width: 42, definition: 'Records count from 1, as filed.', cell: ({ id }) => id },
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

interface RecordsPanelProps {
  records: RecordSource | null;
  count: number;
  revision: number;
  isLive: boolean;
  selectedId?: number;
  onSelect(record: BlockageRecord): void;
}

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
  const { records, count, revision, isLive, selectedId, onSelect } = props;
  // Newest first while they are still arriving.
  const [query, setQuery] = useState({
    sort: 'id' as RecordSort,
    descending: isLive,
    filter: '',
    offset: 0,
    limit: PAGE_SIZE,
  });
  const page = useRecordPage<BlockageRecord>(records, query, revision);
  // A replay that goes back has fewer records than it had.
  if (query.offset > 0 && page?.offset === query.offset && page.rows.length === 0) setQuery({ ...query, offset: 0 });

  const tools = count > 0 && (
    <>
      {page && page.total > PAGE_SIZE ? (
        <Pager {...page} pageSize={PAGE_SIZE} onMove={(offset) => setQuery({ ...query, offset })} />
      ) : (
        <Badge>{query.filter ? `${page?.total} of ${formatNumber(count)}` : count}</Badge>
      )}
      <SearchInput
        label="Filter"
        value={query.filter}
        onChange={(filter) => setQuery({ ...query, filter, offset: 0 })}
      />
    </>
  );

  return (
    <Panel
      title="Blockage records"
      area="records"
      definition="A record for each segment that an agent found blocked. Click one for its culprits and a plan view."
      tools={tools}
    >
      {page && page.total > 0 && (
        <Table
          label="Blockage records"
          columns={COLUMNS}
          rows={page.rows}
          keyOf={(record) => record.id}
          selectedKey={selectedId}
          sort={{ by: query.sort, descending: query.descending }}
          onSort={({ by, descending }) => setQuery({ ...query, sort: by, descending, offset: 0 })}
          onOpen={onSelect}
        />
      )}
      {(!records || page?.total === 0) && <NoRecords {...props} />}
    </Panel>
  );
});
