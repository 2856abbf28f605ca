import { SearchX, Table2, UsersRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { SessionKey, SessionOverview } from '../../../bridge/calls/library';
import { formatCount, formatDuration, formatValue } from '../../../core/analysis/format';
import type { Participant } from '../../../core/session/participant';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { SearchInput } from '../../components/fields';
import { Badge, Notice } from '../../components/notice';
import { isSameText, searchExactly } from '../../components/search';
import { type Column, Table } from '../../components/table';
import { bridge } from '../../host';
import { ParticipantButton } from '../../participants/participant-button';
import { formatDate, StatusBadge } from '../../sessions/entry';
import { useLibrary } from '../../stores/library';
import { showSession } from '../../stores/navigation';
import { save } from '../exports';

type Row = SessionOverview & Participant & { key: SessionKey };

const COLUMNS: Column<Row>[] = [
  { title: 'Participant', definition: 'The code that you gave.', cell: ({ code }) => <strong>{code}</strong> },
  { title: 'Condition', definition: 'The condition that you gave.', cell: (row) => row.condition },
  {
    title: 'Saw',
    definition: 'Whether the flags, agents, dashboards and sliders were hidden.',
    cell: ({ gameOnly }) => (gameOnly ? 'Only the game' : 'The workbench'),
  },
  { title: 'Started', width: 170, definition: 'In your time zone.', cell: (row) => formatDate(row.startedAt) },
  {
    title: 'Preset',
    optional: true,
    definition: 'The preset that it started from.',
    cell: (row) => row.preset,
  },
  {
    title: 'Seed',
    optional: true,
    width: 80,
    numeric: true,
    definition: 'The seed of its world.',
    cell: (row) => row.seed,
  },
  {
    title: 'Distance',
    numeric: true,
    definition: 'Distance covered.',
    cell: (row) => formatValue(row.distance, 'm', 0),
  },
  {
    title: 'Time',
    optional: true,
    numeric: true,
    definition: 'Simulated time.',
    cell: (row) => formatDuration(row.seconds),
  },
  {
    title: 'Status',
    numeric: true,
    definition: 'An interrupted session exports as far as its log goes.',
    cell: (row) => <StatusBadge status={row.status} />,
  },
];

function exportOutcomes(rows: readonly Row[]): Promise<void> {
  const keys = rows.map((row) => row.key).toReversed();
  return save('Gathering the outcomes', (options) => bridge().save('exportOutcomes', { keys }, options));
}

export function ParticipantsPage(): ReactElement {
  const entries = useLibrary((state) => state.entries) ?? [];
  const [search, setSearch] = useState('');
  const played = entries.flatMap(({ key, overview }): Row[] =>
    overview?.participant && overview.scenario === 'runner' ? [{ key, ...overview, ...overview.participant }] : [],
  );
  const rows = searchExactly(search, played, ({ code, condition, preset }) => [code, condition, preset]);
  const reused = played
    .map(({ code }) => code)
    .filter((code, i, codes) => codes.slice(0, i).filter((other) => isSameText(other, code)).length === 1);
  const damaged = entries.filter(({ overview }) => overview === null).length;
  return (
    <>
      <div className="view-head row">
        <h2>Participants</h2>
        <span className="grow">
          <Badge>{formatCount(rows.length, 'session')}</Badge>
        </span>
        <SearchInput label="Search by code or condition" value={search} onChange={setSearch} />
        <Button icon={Table2} disabled={rows.length === 0} onClick={() => exportOutcomes(rows)}>
          Export outcomes
        </Button>
        <ParticipantButton label="Next participant" />
      </div>
      {reused.length > 0 && (
        <Notice tone="warning">{`More than one session has the code ${reused.join(', ')}. The export tells them apart by sessionId.`}</Notice>
      )}
      {damaged > 0 && (
        <Notice tone="warning">{`The list and the export leave out ${formatCount(damaged, 'damaged session')}, which a participant may have played. See Sessions.`}</Notice>
      )}
      {rows.length > 0 && (
        <Table
          label="Played sessions"
          columns={COLUMNS}
          rows={rows}
          keyOf={(row) => row.key}
          onOpen={(row) => showSession(row.key)}
        />
      )}
      {played.length > 0 && rows.length === 0 && (
        <EmptyState icon={SearchX} title="No session matches">
          Type a whole code, condition or preset: P1 does not find P10.
        </EmptyState>
      )}
      {played.length === 0 && (
        <EmptyState icon={UsersRound} title="Nobody has played yet">
          Set the world up in Run, then click Next participant. Their outcomes on each stretch export from here, beside
          the oracle’s verdicts, as one CSV file.
        </EmptyState>
      )}
    </>
  );
}
