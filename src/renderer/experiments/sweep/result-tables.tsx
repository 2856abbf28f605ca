import { GitCompareArrows, Grid3x3, Table2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { RunRow, SweepKey } from '../../../bridge/calls/sweeps';
import { formatValue } from '../../../core/analysis/format';
import { type MeasureInfo, measureLabel } from '../../../core/analysis/measure';
import { valueParts } from '../../../core/comparison/display';
import type { Scope } from '../../../core/runner/oracle/verdict';
import { valueText } from '../../../core/session/config';
import { cellsTable, estimatesTable } from '../../../core/sweep/estimate-tables';
import { axesOf, type GridCell, runName, type SweepRun, scenarioOf, shortKeys } from '../../../core/sweep/grid';
import type { SweepPlan } from '../../../core/sweep/plan';
import type { CellResults, RunFailure, SweepResults } from '../../../core/sweep/results';
import { SWEEP_PAIRS, sweepPairsTable } from '../../../core/sweep/scorer-tables';
import { Awaiting, useAnswer } from '../../components/answer';
import { Button, IconButton } from '../../components/button';
import { Select } from '../../components/fields';
import { Notice } from '../../components/notice';
import { type Column, PAGE_SIZE, Pager, Table } from '../../components/table';
import { ScopeSwitch } from '../../truth/scope-switch';
import { TextTableView } from '../../truth/score-extras';
import { Estimate } from '../estimate';
import { Exports } from '../exports';
import { chooseSubjects, showPage } from '../store';
import { cellOptions } from '../studies/subject-picker';
import { reviewRun, saveSweepFile } from './actions';

interface TableProps {
  sweep: SweepKey;
  results: SweepResults;
  measures: MeasureInfo[];
}

function axisColumns<Row>(plan: SweepPlan, cellOf: (row: Row) => GridCell): Column<Row>[] {
  return axesOf(plan).map(({ key }) => ({
    title: shortKeys(key),
    definition: `The cell's ${key}.`,
    // About 7 px for each character of the heading.
    width: Math.max(124, 16 + 7 * shortKeys(key).length),
    cell: (row) => valueText(cellOf(row).values[key]),
  }));
}

function runColumns<Row extends SweepRun>(plan: SweepPlan): Column<Row>[] {
  return [
    ...axisColumns<Row>(plan, (run) => run.cell),
    { title: 'Seed', definition: 'Every cell uses the same seeds.', width: 56, numeric: true, cell: (run) => run.seed },
  ];
}

function CellActions({
  sweep,
  cell,
  hasTiles,
}: {
  sweep: SweepKey;
  cell: CellResults;
  hasTiles: boolean;
}): ReactElement {
  const subject = { sweep, cell: cell.number };
  function compare(): void {
    chooseSubjects({ a: { sweep, cell: 1 }, b: subject });
    showPage('compare');
  }
  function showRange(): void {
    chooseSubjects({ range: subject });
    showPage('range');
  }
  const disabled = cell.runs === 0;
  return (
    <>
      <IconButton
        icon={GitCompareArrows}
        label="Compare with the first cell"
        disabled={disabled || cell.number === 1}
        onClick={compare}
      />
      <IconButton
        icon={Grid3x3}
        label="Show its expressive range"
        disabled={disabled || !hasTiles}
        onClick={showRange}
      />
    </>
  );
}

export function CellsTable({
  sweep,
  results,
  measures,
  onOpen,
}: TableProps & { onOpen(cell: number): void }): ReactElement {
  const { plan, cells } = results;
  const [offset, setOffset] = useState(0);
  const hasTiles = scenarioOf(plan) === 'runner';
  const columns: Column<CellResults>[] = [
    ...axisColumns<CellResults>(plan, (cell) => cell),
    { title: 'Runs', definition: 'Runs that have finished.', width: 64, cell: (cell) => cell.runs },
    ...measures.map((measure) => ({
      title: measureLabel(measure),
      definition: `${measure.definition.text}\n\nBeside it is its 95% interval over seeds. It has none if it rests on one seed, or if every seed gave the same value.`,
      cell: (cell: CellResults) => <Estimate parts={valueParts(measure, cell.estimates[measure.key])} />,
    })),
    {
      title: 'Actions',
      definition: "Compare it with the first cell, or plot its tiles. Click a row for the cell's runs.",
      width: 92,
      numeric: true,
      cell: (cell) => <CellActions {...{ sweep, cell, hasTiles }} />,
    },
  ];
  return (
    <>
      <Table
        label="Cells"
        columns={columns}
        rows={cells.slice(offset, offset + PAGE_SIZE)}
        keyOf={(cell) => cell.number}
        onOpen={(cell) => onOpen(cell.number)}
      />
      <div className="sweep-foot row">
        <Pager offset={offset} pageSize={PAGE_SIZE} total={cells.length} onMove={setOffset} />
        <span className="grow" />
        <Exports name="estimates" table={cellsTable(results, measures)} display={estimatesTable(results, measures)} />
        <Button icon={Table2} onClick={() => saveSweepFile(sweep, 'cellsTable')}>
          Save cells.csv
        </Button>
      </div>
    </>
  );
}

interface RunsTableProps extends TableProps {
  /** Null for every cell. */
  cell: number | null;
  onCell(cell: number | null): void;
}

export function RunsTable({ sweep, results, measures, cell, onCell }: RunsTableProps): ReactElement {
  const [offset, setOffset] = useState(0);
  const query = { cell, measures: measures.map(({ key }) => key), offset, limit: PAGE_SIZE };
  const answer = useAnswer('listSweepRuns', { sweep, query }, results);
  const columns: Column<RunRow>[] = [
    ...runColumns<RunRow>(results.plan),
    ...measures.map((measure, i) => ({
      title: measureLabel(measure),
      definition: measure.definition.text,
      numeric: true,
      cell: (run: RunRow) => formatValue(run.values[i], measure.definition.unit, measure.definition.decimals),
    })),
    {
      title: 'Digest',
      definition: 'The start of its hash. “outrider run” gives the same for these settings and this seed.',
      width: 130,
      numeric: true,
      cell: (run) => <code className="muted">{run.digest?.slice(0, 12)}</code>,
    },
  ];
  return (
    <>
      {answer.value ? (
        <Table
          label="Runs"
          columns={columns}
          rows={answer.value.rows}
          keyOf={runName}
          onOpen={(run) => reviewRun(sweep, run.cell.number, run.seed)}
        />
      ) : (
        <Awaiting answer={answer} failure="The runs cannot be listed" />
      )}
      <div className="sweep-foot row">
        <Pager offset={offset} pageSize={PAGE_SIZE} total={answer.value?.total ?? 0} onMove={setOffset} />
        <Select
          aria-label="Cell"
          value={String(cell ?? '')}
          options={[{ value: '', label: 'Every cell' }, ...cellOptions(results.plan)]}
          onChange={(number) => onCell(number ? Number(number) : null)}
        />
        <span className="grow muted">Click a run to replay it in Review.</span>
        <Button icon={Table2} onClick={() => saveSweepFile(sweep, 'runsTable')}>
          Save runs.csv
        </Button>
      </div>
    </>
  );
}

export function PairsTable({ results }: { results: SweepResults }): ReactElement {
  const [scope, setScope] = useState<Scope>('corridor');
  const [offset, setOffset] = useState(0);
  const table = sweepPairsTable(results, scope);
  const page = { ...table, rows: table.rows.slice(offset, offset + PAGE_SIZE) };
  return (
    <>
      <TextTableView table={page} definition={SWEEP_PAIRS} />
      <div className="sweep-foot row">
        <Pager offset={offset} pageSize={PAGE_SIZE} total={table.rows.length} onMove={setOffset} />
        <ScopeSwitch
          value={scope}
          onChange={(next) => {
            setScope(next);
            setOffset(0);
          }}
        />
        <span className="grow muted">Each added detector against the others, on the same stretches.</span>
      </div>
    </>
  );
}

export function FailuresTable({ results: { plan, failures } }: { results: SweepResults }): ReactElement {
  const [offset, setOffset] = useState(0);
  const columns: Column<RunFailure>[] = [
    ...runColumns<RunFailure>(plan),
    {
      title: 'What went wrong',
      definition: "It is kept in the sweep's failed folder, with what was logged.",
      cell: ({ message }) => <span className="failure">{message}</span>,
    },
  ];
  return (
    <>
      <Table label="Failed runs" columns={columns} rows={failures.slice(offset, offset + PAGE_SIZE)} keyOf={runName} />
      <div className="sweep-foot row">
        <Pager offset={offset} pageSize={PAGE_SIZE} total={failures.length} onMove={setOffset} />
        <Notice tone="warning">The estimates leave these runs out. Resume tries them again.</Notice>
      </div>
    </>
  );
}
