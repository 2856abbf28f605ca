// What the scoreboard shows below its rates: cost, paired differences and the precision-recall curve.
import type { ReactElement } from 'react';
import type { Definition } from '../../core/analysis/figure';
import type { TextTable } from '../../core/analysis/latex';
import { SCORER_DEFINITIONS, type ScopeExtras } from '../../core/runner/report/scorer-views';
import { ChartView } from '../components/chart';
import { Group } from '../components/facts';
import { type Column, Table } from '../components/table';

interface TableProps {
  table: TextTable;
  definition: Definition;
}

export function TextTableView({ table, definition: { label, text } }: TableProps): ReactElement {
  const columns = table.columns.map(
    ({ label: title, numeric }, i): Column<string[]> => ({
      title,
      numeric,
      definition: text,
      width: numeric ? undefined : 140,
      cell: (row) => row[i],
    }),
  );
  return <Table label={label} columns={columns} rows={table.rows} keyOf={(row) => row.slice(0, 3).join()} />;
}

function TableGroup(props: TableProps): ReactElement {
  return (
    <Group title={props.definition.label}>
      <TextTableView {...props} />
    </Group>
  );
}

export function ScoreExtras({ cost, pairs, curve }: ScopeExtras): ReactElement {
  return (
    <>
      <TableGroup table={cost} definition={SCORER_DEFINITIONS.cost} />
      {pairs && <TableGroup table={pairs} definition={SCORER_DEFINITIONS.pairs} />}
      {curve && (
        <Group title="Precision-recall curve">
          <div className="score-curve">
            <ChartView chart={curve.chart} />
          </div>
          <p className="muted">{curve.caption}</p>
        </Group>
      )}
    </>
  );
}
