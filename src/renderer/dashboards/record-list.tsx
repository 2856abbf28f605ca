// A scenario's records: paged, sorted and filtered.
import { type ReactElement, type ReactNode, useState } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { SearchInput } from '../components/fields';
import { Badge } from '../components/notice';
import { Panel } from '../components/panel';
import { type Column, Pager, Table } from '../components/table';
import { type RecordSource, useRecordPage } from './source';

const PAGE_SIZE = 25;

export interface RecordListProps<Row> {
  records: RecordSource | null;
  count: number;
  revision: number;
  isLive: boolean;
  selectedId?: number;
  onSelect(record: Row): void;
}

interface RecordListLook<Row> {
  title: string;
  definition: string;
  columns: readonly Column<Row>[];
  /** Shown when there is no record to list. */
  empty: ReactNode;
}

export function RecordList<Row extends { id: number }>(
  props: RecordListProps<Row> & RecordListLook<Row>,
): ReactElement {
  const { records, count, revision, isLive, selectedId, onSelect, title, definition, columns, empty } = props;
  // Newest first while they are still arriving.
  const [query, setQuery] = useState({
    sort: 'id',
    descending: isLive,
    filter: '',
    offset: 0,
    limit: PAGE_SIZE,
  });
  const page = useRecordPage<Row>(records, query, revision);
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
    <Panel title={title} area="records" definition={definition} tools={tools}>
      {page && page.total > 0 && (
        <Table
          label={title}
          columns={columns}
          rows={page.rows}
          keyOf={(record) => record.id}
          selectedKey={selectedId}
          sort={{ by: query.sort, descending: query.descending }}
          onSort={({ by, descending }) => setQuery({ ...query, sort: by, descending, offset: 0 })}
          onOpen={onSelect}
        />
      )}
      {(!records || page?.total === 0) && empty}
    </Panel>
  );
}
