import { type ReactElement, useState } from 'react';
import { formatValue } from '../../core/analysis/format';
import type { Scope } from '../../core/runner/oracle/verdict';
import { LEVEL_OUTCOMES, levelDifficulty, levelOutcome } from '../../core/runner/report/checked-level';
import { DIFFICULTY_DEFINITIONS } from '../../core/runner/report/difficulty-definitions';
import { Badge } from '../components/notice';
import { type Column, PAGE_SIZE, Pager, type Sort, Table } from '../components/table';
import { VERDICT_HELP, VerdictBadge } from '../truth/verdict';
import { useLevelSettings } from './settings';
import { isStale, type Level, useLevels } from './store';

const stopOf = ({ result }: Level, scope: Scope): number | null => result?.check.rulings[scope].stoppedAt ?? null;
const warningCount = ({ result }: Level): number => result?.warnings.length ?? 0;
const successOf = ({ result }: Level): number | null =>
  (result && levelDifficulty(result.check)?.successRate.value) ?? null;
const rankOf = (level: Level, scope: Scope): number => LEVEL_OUTCOMES.indexOf(levelOutcome(level, scope));

/** Each puts first what needs attention first. */
const ORDERS = {
  file: (a, b) => a.file.localeCompare(b.file, 'en', { numeric: true }),
  verdict: (a, b, scope) => rankOf(a, scope) - rankOf(b, scope),
  stop: (a, b, scope) => (stopOf(a, scope) ?? Number.MAX_VALUE) - (stopOf(b, scope) ?? Number.MAX_VALUE),
  success: (a, b) => (successOf(a) ?? 2) - (successOf(b) ?? 2),
  warnings: (a, b) => warningCount(b) - warningCount(a),
} satisfies Record<string, (a: Level, b: Level, scope: Scope) => number>;

type SortKey = keyof typeof ORDERS;

export function LevelBadge({ level, scope }: { level: Level; scope: Scope }): ReactElement {
  const isOld = isStale(level, useLevelSettings());
  const isChecking = useLevels((state) => state.checkingId === level.source.id);
  const outcome = levelOutcome(level, scope);
  if (outcome === 'unchecked') {
    return <span className="muted">{isChecking ? 'checking…' : level.isQueued ? 'waiting' : 'not checked'}</span>;
  }
  if (isOld && outcome !== 'error') return <Badge>was {outcome}</Badge>;
  return outcome === 'error' ? <Badge tone="danger">error</Badge> : <VerdictBadge verdict={outcome} />;
}

const SUCCESS_COLUMN: Column<Level, SortKey> = {
  title: 'Success',
  definition: DIFFICULTY_DEFINITIONS.meanSuccessRate.text,
  sortKey: 'success',
  numeric: true,
  optional: true,
  width: 74,
  cell: (level) => successOf(level) !== null && formatValue(successOf(level), '%', 1),
};

/** There is room for the success rate or for the stop, which the picked level shows anyway. */
function columnsFor(scope: Scope, hasDifficulty: boolean): Column<Level, SortKey>[] {
  return [
    {
      title: 'Level',
      definition: 'The file or the example.',
      sortKey: 'file',
      cell: ({ file }) => (
        <span className="level-name truncate" title={file}>
          <bdi>{file}</bdi>
        </span>
      ),
    },
    {
      title: 'Verdict',
      definition: VERDICT_HELP,
      sortKey: 'verdict',
      width: 112,
      cell: (level) => <LevelBadge level={level} scope={scope} />,
    },
    hasDifficulty
      ? SUCCESS_COLUMN
      : {
          title: 'Stop',
          definition: 'How far the player can get, or where the best attempt ended if the level is undecided.',
          sortKey: 'stop',
          numeric: true,
          optional: true,
          width: 66,
          cell: (level) => stopOf(level, scope) !== null && formatValue(stopOf(level, scope), 'm', 0),
        },
    {
      title: 'Warnings',
      definition: 'Signs that the level is not what its author meant. Pick the level to read them.',
      sortKey: 'warnings',
      numeric: true,
      width: 82,
      cell: (level) => warningCount(level) > 0 && <Badge tone="warning">{warningCount(level)}</Badge>,
    },
  ];
}

export function LevelList(): ReactElement {
  const { levels, scope, selectedId } = useLevels();
  const [sort, setSort] = useState<Sort<SortKey>>();
  const [wanted, setOffset] = useState(0);
  const offset = wanted < levels.length ? wanted : 0;
  const sorted = sort ? levels.toSorted((a, b) => (sort.descending ? -1 : 1) * ORDERS[sort.by](a, b, scope)) : levels;

  function onSort(chosen: Sort<SortKey>): void {
    setSort(chosen);
    setOffset(0);
  }

  return (
    <>
      <Table
        label="Levels"
        columns={columnsFor(
          scope,
          levels.some(({ result }) => result?.config.difficulty.enabled),
        )}
        rows={sorted.slice(offset, offset + PAGE_SIZE)}
        keyOf={({ source }) => source.id}
        selectedKey={selectedId ?? undefined}
        sort={sort}
        onSort={onSort}
        onOpen={({ source }) => useLevels.setState({ selectedId: source.id })}
      />
      {levels.length > PAGE_SIZE && (
        <Pager offset={offset} pageSize={PAGE_SIZE} total={levels.length} onMove={setOffset} />
      )}
    </>
  );
}
