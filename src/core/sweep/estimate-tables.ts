// A sweep's estimates as tables: of numbers for CSV files, and of text for people.
import { formatNumber, formatSpan, formatValue } from '../analysis/format';
import type { TextTable } from '../analysis/latex';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import { numberColumn, textColumn } from '../analysis/report-document';
import { type Cell, type Columns, type Table, tableOf } from '../analysis/table';
import { valueText } from '../session/config';
import { axesOf, CONDITION, type GridCell, shortKeys } from './grid';
import { inColumnOrder } from './measures';
import type { SweepPlan } from './plan';
import type { CellEstimate, CellResults, SweepResults } from './results';

/** What tells cells apart: `cell`, then `condition` and `set.KEY`. A list is written as JSON. */
export function gridColumns(plan: SweepPlan): Columns<GridCell> {
  const axes = axesOf(plan).map(({ key }) => [
    key === CONDITION ? key : `set.${key}`,
    ({ values }: GridCell): Cell => (typeof values[key] === 'object' ? valueText(values[key]) : (values[key] as Cell)),
  ]);
  return { cell: (cell) => cell.number, ...Object.fromEntries(axes) };
}

function hasExpectation({ key }: MeasureInfo, cells: readonly CellResults[]): boolean {
  return cells.some((cell) => cell.estimates[key].expected);
}

function estimateColumns(measure: MeasureInfo, cells: readonly CellResults[]): [string, (cell: CellResults) => Cell][] {
  const parts: Columns<CellEstimate> = {
    '': (estimate) => estimate.value,
    '.low': (estimate) => estimate.interval?.[0] ?? null,
    '.high': (estimate) => estimate.interval?.[1] ?? null,
    '.method': (estimate) => estimate.method,
    '.seeds': (estimate) => estimate.seeds,
    ...((measure.kind === 'share' || measure.kind === 'ratio') && {
      '.count': (estimate) => estimate.count,
      '.total': (estimate) => estimate.total,
    }),
    ...(hasExpectation(measure, cells) && { '.expected': (estimate) => estimate.expected?.value ?? null }),
  };
  return Object.entries(parts).map(([end, read]) => [measure.key + end, (cell) => read(cell.estimates[measure.key])]);
}

/** cells.csv, or the part of it that a chart shows. */
export function cellsTable(
  results: SweepResults,
  measures: readonly MeasureInfo[] = results.measures,
  cells: readonly CellResults[] = results.cells,
): Table {
  const ordered = inColumnOrder(measures, ({ key }) => key);
  return tableOf<CellResults>('cells', () => cells, {
    ...gridColumns(results.plan),
    runs: (cell) => cell.runs,
    ...Object.fromEntries(ordered.flatMap((measure) => estimateColumns(measure, cells))),
  });
}

/** `12.5% (10.1–14.9%)`. */
export function estimateText({ definition: { unit, decimals } }: MeasureInfo, estimate: CellEstimate): string {
  const value = formatValue(estimate.value, unit, decimals);
  return estimate.interval ? `${value} (${formatSpan(estimate.interval, unit, decimals)})` : value;
}

/** A row for each cell, and a column for each measure. */
export function estimatesTable(
  results: SweepResults,
  measures: readonly MeasureInfo[],
  cells: readonly CellResults[] = results.cells,
): TextTable {
  const keys = axesOf(results.plan).map(({ key }) => key);
  // Room for the longest value, up to a third of the table.
  const widest = (key: string): number[] => cells.map(({ values }) => Math.min(3, 0.1 * valueText(values[key]).length));
  const shown = measures.flatMap((measure) => {
    const { unit, decimals } = measure.definition;
    const estimate = {
      column: numberColumn(measureLabel(measure), 2.4),
      text: (cell: CellResults) => estimateText(measure, cell.estimates[measure.key]),
    };
    const expected = {
      column: numberColumn('Expected', 1.1),
      text: (cell: CellResults) => formatValue(cell.estimates[measure.key].expected?.value ?? null, unit, decimals),
    };
    return hasExpectation(measure, cells) ? [estimate, expected] : [estimate];
  });
  return {
    columns: [
      ...keys.map((key) => textColumn(shortKeys(key), Math.max(1, 0.11 * shortKeys(key).length, ...widest(key)))),
      numberColumn('Runs', 0.7),
      ...shown.map((one) => one.column),
    ],
    rows: cells.map((cell) => [
      ...keys.map((key) => valueText(cell.values[key])),
      formatNumber(cell.runs),
      ...shown.map(({ text }) => text(cell)),
    ]),
  };
}
