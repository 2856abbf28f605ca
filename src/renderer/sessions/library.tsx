import { CircleAlert, FileUp, FolderCog, FolderUp, Library as LibraryIcon, SearchX } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { SessionEntry } from '../../bridge/calls/library';
import { formatCount, formatDuration, formatNumber, formatValue } from '../../core/analysis/format';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import { EmptyState } from '../components/empty-state';
import { SearchInput } from '../components/fields';
import { FileButton } from '../components/file-button';
import { Badge } from '../components/notice';
import { matchesWords } from '../components/search';
import { type Column, PAGE_SIZE, Pager, type Sort, Table } from '../components/table';
import { chooseLibrary, importFiles, useLibrary } from '../stores/library';
import { showSession, showView } from '../stores/navigation';
import { isOccupied, isUnderWay, useRun } from '../stores/run';
import { formatDate, type Status, StatusBadge, titleOf } from './entry';
import { EntryActions } from './entry-actions';

type Row = SessionEntry & { status: Status };

const SORTS = {
  name: titleOf,
  started: ({ overview }) => overview?.startedAt ?? '',
  preset: ({ overview }) => overview?.preset ?? '',
  seed: ({ overview }) => overview?.seed ?? -1,
  distance: ({ overview }) => overview?.distance ?? -1,
  seconds: ({ overview }) => overview?.seconds ?? -1,
  records: ({ overview }) => overview?.records ?? -1,
  status: ({ status }) => status,
} satisfies Record<string, (row: Row) => string | number>;

type SortKey = keyof typeof SORTS;

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a: string | number, b: string | number): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
}

function participantOf({ overview }: Row): string {
  return [overview?.participant?.code, overview?.participant?.condition].filter(Boolean).join(' · ');
}

function nameCell(row: Row): ReactElement {
  return (
    <>
      <strong>{titleOf(row)}</strong> {row.external && <Badge>Opened from elsewhere</Badge>}{' '}
      {participantOf(row) && <Badge>{participantOf(row)}</Badge>}{' '}
      <span className="muted">{row.error ?? row.notes}</span>
    </>
  );
}

const COLUMNS: Column<Row, SortKey>[] = [
  { title: 'Name', sortKey: 'name', definition: 'Your name for it, or its folder’s; then your notes.', cell: nameCell },
  {
    title: 'Started',
    sortKey: 'started',
    width: 160,
    definition: 'When it started, in your time zone.',
    cell: ({ overview }) => overview && formatDate(overview.startedAt),
  },
  {
    title: 'Preset',
    sortKey: 'preset',
    width: 104,
    definition: 'The preset that it started from.',
    cell: ({ overview }) => overview?.preset,
  },
  {
    title: 'Seed',
    sortKey: 'seed',
    width: 88,
    numeric: true,
    definition: 'The seed of its world.',
    cell: ({ overview }) => overview?.seed,
  },
  {
    title: 'Distance',
    sortKey: 'distance',
    width: 96,
    numeric: true,
    definition: 'Distance covered.',
    cell: ({ overview }) => overview && formatValue(overview.distance, 'm', 0),
  },
  {
    title: 'Time',
    optional: true,
    sortKey: 'seconds',
    width: 96,
    numeric: true,
    definition: 'Simulated time.',
    cell: ({ overview }) => overview && formatDuration(overview.seconds),
  },
  {
    title: 'Records',
    optional: true,
    sortKey: 'records',
    width: 80,
    numeric: true,
    definition: 'Records filed.',
    cell: ({ overview }) => overview && formatNumber(overview.records),
  },
  {
    title: 'Status',
    sortKey: 'status',
    width: 104,
    definition:
      'An interrupted log has no end, and opens as far as it goes. A damaged one has been altered, and cannot be read. One that is recording, here or elsewhere, cannot be deleted.',
    cell: ({ status }) => <StatusBadge status={status} />,
  },
  {
    title: 'Actions',
    width: 152,
    definition: 'Replay it, save the PDF, export CSV files, rename and annotate, or delete.',
    cell: (row) => <EntryActions compact entry={row} />,
  },
];

function open({ key }: Row): void {
  const run = useRun.getState();
  if (isUnderWay(run) && run.live?.key === key) showView('run');
  else showSession(key);
}

function LibraryFolder(): ReactElement {
  const { libraryFolder, canChooseLibrary } = useLibrary();
  const isBusy = useRun(isOccupied);
  const how = canChooseLibrary ? '' : ' To use another, start Outrider with “outrider open --library FOLDER”.';
  return (
    <>
      <Definition text={`Each session is a folder in here.${how}`}>
        <code className="library-folder truncate muted">{libraryFolder}</code>
      </Definition>
      {canChooseLibrary && (
        <Button variant="quiet" icon={FolderCog} disabled={isBusy} onClick={chooseLibrary}>
          Change folder
        </Button>
      )}
    </>
  );
}

function NoSessions({ error, isSearching }: { error: string | null; isSearching: boolean }): ReactElement {
  if (error) {
    return (
      <EmptyState icon={CircleAlert} title="The library cannot be read">
        {error}
      </EmptyState>
    );
  }
  if (isSearching) {
    return (
      <EmptyState icon={SearchX} title="No session matches">
        Search by name, notes, participant, preset, seed or status.
      </EmptyState>
    );
  }
  const action = (
    <Button variant="primary" onClick={() => showView('run')}>
      Run a session
    </Button>
  );
  return (
    <EmptyState icon={LibraryIcon} title="No sessions yet" action={action}>
      Every session that you run is kept here. You can also import one from the command line or from a colleague.
    </EmptyState>
  );
}

export function Library(): ReactElement {
  const { entries, error } = useLibrary();
  const [search, setSearch] = useState('');
  const [sort, setSort] = useState<Sort<SortKey>>({ by: 'started', descending: true });
  const [wantedOffset, setOffset] = useState(0);

  const rows = (entries ?? [])
    .map((entry): Row => ({ ...entry, status: entry.overview?.status ?? 'damaged' }))
    .filter((row) =>
      matchesWords(search, [
        titleOf(row),
        row.notes,
        participantOf(row),
        row.status,
        row.overview?.preset,
        row.overview?.seed,
      ]),
    )
    .sort((a, b) => (sort.descending ? -1 : 1) * compare(SORTS[sort.by](a), SORTS[sort.by](b)));
  const offset = wantedOffset < rows.length ? wantedOffset : 0;

  return (
    <section className="library" aria-label="Library">
      <div className="view-head row">
        <h2>Library</h2>
        {entries && <Badge>{formatCount(entries.length, 'session')}</Badge>}
        <div className="row grow">
          <LibraryFolder />
        </div>
        {rows.length > PAGE_SIZE && (
          <Pager offset={offset} pageSize={PAGE_SIZE} total={rows.length} onMove={setOffset} />
        )}
        <SearchInput label="Search sessions" value={search} onChange={setSearch} />
        <FileButton icon={FileUp} label="Import a log" accept=".jsonl" onPick={importFiles} />
        <FileButton icon={FolderUp} label="Import a folder" folder onPick={importFiles} />
      </div>
      {rows.length > 0 && (
        <Table
          label="Sessions"
          columns={COLUMNS}
          rows={rows.slice(offset, offset + PAGE_SIZE)}
          keyOf={(row) => row.key}
          sort={sort}
          onSort={setSort}
          onOpen={open}
        />
      )}
      {!entries && (
        <EmptyState title="Reading the library…">A new session’s log is read once, for its figures.</EmptyState>
      )}
      {entries && rows.length === 0 && <NoSessions error={error} isSearching={entries.length > 0} />}
    </section>
  );
}
