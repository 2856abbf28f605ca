import { Radar, SearchX, ShieldCheck } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { formatValue } from '../../core/analysis/format';
import type { FindingSort, SceneryFinding } from '../../core/scenery/inspector/findings';
import { laneName } from '../../core/scenery/layout';
import { EmptyState } from '../components/empty-state';
import type { Column } from '../components/table';
import { RecordList, type RecordListProps } from '../dashboards/record-list';

const COLUMNS: Column<SceneryFinding, FindingSort>[] = [
  { title: 'No.', sortKey: 'id', width: 46, definition: 'Findings count from 1.', cell: ({ id }) => id },
  {
    title: 'At',
    sortKey: 'travel',
    width: 76,
    numeric: true,
    definition: 'How far the train had come.',
    cell: ({ travel }) => formatValue(travel, 'm', 0),
  },
  {
    title: 'Kind',
    sortKey: 'kind',
    width: 76,
    definition: 'An overlap, a misfit, a cooldown violation, a pool fault, or picks that found no free copy (starved).',
    cell: ({ kind }) => kind,
  },
  { title: 'Lane', sortKey: 'lane', width: 66, definition: 'Its side and number.', cell: ({ lane }) => laneName(lane) },
  { title: 'Type', sortKey: 'item', definition: 'Its row of the items table.', cell: ({ item }) => item },
];

function NoFindings({ records, count, isLive }: RecordListProps<SceneryFinding>): ReactElement {
  if (count > 0) {
    return (
      <EmptyState icon={SearchX} title="No finding matches">
        Filter by kind, lane, type or mesh.
      </EmptyState>
    );
  }
  return records ? (
    <EmptyState icon={ShieldCheck} title={isLive ? 'No findings so far' : 'Nothing was found'}>
      To see the pool run out, open a scenery file with fewer copies of an item.
    </EmptyState>
  ) : (
    <EmptyState icon={Radar} title="No journey yet">
      Press Start. The inspector reads the log as it is written, and lists what breaks the rules or runs out.
    </EmptyState>
  );
}

export const FindingsPanel = memo(function FindingsPanel(props: RecordListProps<SceneryFinding>): ReactElement {
  return (
    <RecordList
      {...props}
      title="Inspector's findings"
      definition="What the inspector found in the log. Click one for its details; its objects are highlighted in the view."
      columns={COLUMNS}
      empty={<NoFindings {...props} />}
    />
  );
});
