// Every stretch's difficulty beside what people did there, and the route of the picked one.
import { Gauge } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { PlayedSession } from '../../bridge/calls/library';
import type { Span } from '../../core/analysis/chart-basics';
import { formatCount, formatSpan } from '../../core/analysis/format';
import { sum } from '../../core/analysis/statistics';
import { DIFFICULTY_CAVEAT } from '../../core/runner/difficulty/result';
import { difficultyCurve } from '../../core/runner/report/difficulty-curve';
import { DIFFICULTY_DEFINITIONS as DEFINED } from '../../core/runner/report/difficulty-definitions';
import {
  type DifficultyRow,
  type DifficultyView,
  hardestFirst,
  peopleText,
  rateText,
  tightestOf,
  windowText,
} from '../../core/runner/report/difficulty-views';
import { useAnswer } from '../components/answer';
import { Dialog } from '../components/dialog';
import { EmptyState } from '../components/empty-state';
import { type Column, PAGE_SIZE, Pager, Table } from '../components/table';
import { type ResultsSource, useLatest } from '../dashboards/source';
import { VerdictBadge } from '../truth/verdict';
import { Curve } from './curve';
import { RoutePlayer } from './route-player';

export type DifficultySource = Pick<ResultsSource, 'difficulty' | 'route'>;

const COLUMNS: Column<DifficultyRow>[] = [
  {
    title: 'Stretch',
    definition: 'Hardest first. Click one to watch its route.',
    cell: ({ zStart, zEnd }) => formatSpan([zStart, zEnd], 'm', 0),
  },
  {
    title: 'Success',
    definition: DEFINED.successRate.text,
    numeric: true,
    width: 98,
    cell: (row) => rateText(row) || <VerdictBadge verdict={row.verdict} />,
  },
  { title: 'Window', definition: DEFINED.window.text, numeric: true, width: 66, cell: windowText },
  {
    title: 'People',
    definition: `${DEFINED.people.text} It pools every session in the library that has the same stretch and player settings.`,
    numeric: true,
    width: 76,
    cell: (row) => peopleText(row) || <span className="muted">–</span>,
  },
];

/** Adds the attempts of other sessions to the rows, and counts the sessions that have any. */
function withPeople({ sessionId, rows }: DifficultyView, played: readonly PlayedSession[]): [DifficultyRow[], number] {
  const others = played.filter((one) => one.sessionId !== sessionId && rows.some((row) => one.at[row.fingerprint]));
  const pooled = rows.map((row) => {
    const tried = [row.people, ...others.map(({ at }) => at[row.fingerprint])].flatMap((one) => one ?? []);
    const [attempts, failures] = [sum(tried.map((one) => one.attempts)), sum(tried.map((one) => one.failures))];
    return { ...row, people: attempts > 0 ? { attempts, failures } : null };
  });
  return [pooled, others.length + Number(rows.some(({ people }) => people))];
}

/** The stretch nearest to `z`, or the tightest one. */
function rowAt(rows: readonly DifficultyRow[], z: number | null): DifficultyRow | undefined {
  if (z === null) return tightestOf(rows) ?? rows[0];
  const distance = ({ zStart, zEnd }: DifficultyRow): number => Math.max(zStart - z, z - zEnd);
  return rows.toSorted((a, b) => distance(a) - distance(b))[0];
}

function Route({ row, source }: { row: DifficultyRow; source: DifficultySource }): ReactElement | null {
  const read = useCallback(() => source.route(row.id), [source, row.id]);
  const route = useLatest(read, Number(row.difficulty !== null));
  if (route) return <RoutePlayer route={route} />;
  if (row.difficulty?.reason === null) return null;
  return (
    <EmptyState icon={Gauge} title="No route to watch">
      {row.difficulty?.reason ?? `This stretch is ${row.verdict}, and only passable ones have a difficulty.`}
    </EmptyState>
  );
}

interface DifficultyDialogProps {
  source: DifficultySource;
  revision: number;
  domain: Span;
  /** Where to look first; null for the tightest moment. */
  z: number | null;
  onClose(): void;
}

export function DifficultyDialog({ source, revision, domain, z, onClose }: DifficultyDialogProps): ReactElement {
  const view = useLatest(source.difficulty, revision);
  const played = useAnswer('listAttempts', null);
  const [rows, sessions] = useMemo(() => (view ? withPeople(view, played.value ?? []) : [[], 0]), [view, played.value]);
  const sorted = useMemo(() => hardestFirst(rows), [rows]);
  const [{ id, offset }, setChoice] = useState({ id: '', offset: 0 });

  function pick(row?: DifficultyRow): void {
    if (row) setChoice({ id: row.id, offset: PAGE_SIZE * Math.floor(sorted.indexOf(row) / PAGE_SIZE) });
  }

  // A stretch that was picked on the curve may be far down the list.
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (id) list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [id]);

  const picked = rows.find((one) => one.id === id);
  if (!picked) pick(rowAt(rows, z));
  const chart = { ...difficultyCurve(rows, domain), selected: picked && ([picked.zStart, picked.zEnd] as Span) };
  const people = played.value
    ? `People: ${sessions > 0 ? `${formatCount(sessions, 'session')} played by keyboard` : 'nobody has played these stretches'}`
    : (played.error ?? 'Looking for people’s attempts…');
  return (
    <Dialog
      title="Difficulty"
      size="large"
      onClose={onClose}
      tools={<span className="muted truncate">{people}</span>}
      footer={<span className="grow muted">{DIFFICULTY_CAVEAT}</span>}
    >
      <div className="difficulty-dialog">
        <Curve chart={chart} onPick={(at) => pick(rowAt(rows, at))} />
        <div ref={list} className="difficulty-list">
          <Table
            label="Difficulty of the stretches"
            columns={COLUMNS}
            rows={sorted.slice(offset, offset + PAGE_SIZE)}
            keyOf={(row) => row.id}
            selectedKey={id}
            onOpen={(row) => pick(row)}
          />
          {rows.length > PAGE_SIZE && (
            <Pager
              offset={offset}
              pageSize={PAGE_SIZE}
              total={rows.length}
              onMove={(moved) => setChoice({ id, offset: moved })}
            />
          )}
        </div>
        {picked && <Route row={picked} source={source} />}
      </div>
    </Dialog>
  );
}
