// What a sweep's response curves and heat maps share: labels, slices of the grid, and the data behind each.
import type { Chart } from '../analysis/chart';
import type { TextTable } from '../analysis/latex';
import type { MeasureInfo } from '../analysis/measure';
import type { Table } from '../analysis/table';
import { InputError, quote } from '../input-error';
import { settingsOf } from '../registry/scenarios';
import { isSameJson } from '../same-json';
import { listSettings } from '../session/settings';
import { cellsTable, estimatesTable } from './estimate-tables';
import { type Axis, CONDITION, describeValues, firstCell, type GridCell, sessionOf } from './grid';
import type { CellResults, SweepResults } from './results';

/** The limit on charts for combinations of the remaining settings. cells.csv has the rest. */
export const MAX_SLICES = 12;
const MAX_NAME_LENGTH = 100;

export interface SweepChart {
  /** Safe to use as a file name. */
  name: string;
  title: string;
  caption: string;
  chart: Chart;
  /** The numbers drawn, as in cells.csv. */
  table: Table;
  /** The same, as text. */
  display: TextTable;
}

export function measureNamed({ measures }: SweepResults, key: string): MeasureInfo {
  const measure = measures.find((candidate) => candidate.key === key);
  if (!measure) throw new InputError(`Found ${quote(key)}, expected one of this sweep's measures.`);
  return measure;
}

export function withUnit(label: string, unit: string): string {
  return unit ? `${label} (${unit})` : label;
}

/** A setting's label and unit; its key where another setting has that label too. */
export function axisLabel({ plan }: Pick<SweepResults, 'plan'>, key: string): string {
  const settings = listSettings(settingsOf(sessionOf(plan, { cell: firstCell(plan), seed: 1 })));
  const setting = settings.get(key);
  if (!setting) return { [CONDITION]: 'Condition', preset: 'Preset' }[key] ?? key;
  const isShared = [...settings.values()].filter(({ label }) => label === setting.label).length > 1;
  return withUnit(isShared ? key : setting.label, 'unit' in setting.control ? setting.control.unit : '');
}

/** What a value is multiplied by to be in the unit shown. */
export function scaleOf({ definition }: MeasureInfo): number {
  return definition.unit === '%' ? 100 : 1;
}

export function isNumeric({ values }: Axis): boolean {
  return values.every((value) => typeof value === 'number');
}

/** Numbers in rising order; anything else as it was given. */
export function orderedValues(axis: Axis): unknown[] {
  return isNumeric(axis) ? axis.values.toSorted((a, b) => Number(a) - Number(b)) : axis.values;
}

export function cellsWith(cells: readonly CellResults[], values: GridCell['values']): CellResults[] {
  return cells.filter((cell) => Object.entries(values).every(([key, value]) => isSameJson(cell.values[key], value)));
}

/** Released file names do not mention the corridor, and scripts may use them. */
export function fileName(...words: string[]): string {
  const name = words
    .join(' ')
    .replaceAll(' (corridor)', '')
    .replace(/[^A-Za-z0-9]+/g, '-');
  return name.toLowerCase().slice(0, MAX_NAME_LENGTH).replace(/^-|-$/g, '') || 'chart';
}

export function sliceTitle(title: string, slice: GridCell['values']): string {
  return [title, describeValues(slice)].filter(Boolean).join(': ');
}

export function withData(
  results: SweepResults,
  drawn: Pick<SweepChart, 'name' | 'caption' | 'chart'>,
  measures: readonly MeasureInfo[],
  cells: readonly CellResults[],
): SweepChart {
  return {
    ...drawn,
    title: drawn.chart.title,
    table: { ...cellsTable(results, measures, cells), name: drawn.name },
    display: estimatesTable(results, measures, cells),
  };
}
