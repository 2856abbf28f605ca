// A comparison's numbers as people read them, in the window and in LaTeX.
import { formatCount, formatNumber, formatSpan, formatValue, UNDEFINED_TEXT } from '../analysis/format';
import type { TextTable } from '../analysis/latex';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import type { Value } from '../analysis/over-seeds';
import { numberColumn, textColumn } from '../analysis/report-document';
import type { MeasureDifference } from './differences';

/** The interval is empty where there is none. */
export type ValueText = [value: string, interval: string];

export function valueParts({ definition: { unit, decimals } }: MeasureInfo, { value, interval }: Value): ValueText {
  return [formatValue(value, unit, decimals), interval ? formatSpan(interval, unit === '%' ? unit : '', decimals) : ''];
}

/** Shares differ by percentage points. */
export function differenceParts({ measure, difference: { value, interval } }: MeasureDifference): ValueText {
  if (value === null) return [UNDEFINED_TEXT, ''];
  const { unit, decimals } = measure.definition;
  const signed = (amount: number): string =>
    formatNumber(unit === '%' ? 100 * amount : amount, decimals).replace(/^(?=[\d.,]*[1-9])/, '+');
  return [`${signed(value)} ${unit === '%' ? 'pp' : unit}`.trim(), interval?.map(signed).join(' to ') ?? ''];
}

export function pairingText(differences: readonly MeasureDifference[]): string {
  const pairs = Math.max(0, ...differences.map((row) => row.pairs));
  return pairs > 0 ? `Paired on ${formatCount(pairs, 'seed')}` : 'Not paired: pairing needs two seeds in common';
}

export function differencesDisplay(differences: readonly MeasureDifference[]): TextTable {
  const joined = ([value, interval]: ValueText): string => (interval ? `${value} (${interval})` : value);
  return {
    columns: [textColumn('Measure'), ...['A', 'B', 'B − A'].map((label) => numberColumn(label))],
    rows: differences.map((row) => [
      measureLabel(row.measure),
      ...[valueParts(row.measure, row.a), valueParts(row.measure, row.b), differenceParts(row)].map(joined),
    ]),
  };
}
