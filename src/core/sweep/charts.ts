// Which charts a sweep has, and its heat maps.
import { formatNumber } from '../analysis/format';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import { isSameJson } from '../same-json';
import { valueText } from '../session/config';
import { sweepAnswer, TRACK_SHARES } from './answer';
import {
  axisLabel,
  cellsWith,
  fileName,
  isNumeric,
  MAX_SLICES,
  measureNamed,
  orderedValues,
  type SweepChart,
  scaleOf,
  sliceTitle,
  withData,
  withUnit,
} from './chart-parts';
import { axesOf, combinations } from './grid';
import { isDifficulty } from './measures';
import type { ChartRequest } from './plan';
import { responseCharts } from './response-charts';
import type { SweepResults } from './results';

export { responseCharts };

/** A heat map for each combination of the remaining settings, or none with under two settings. Numeric axes are preferred. */
export function heatMaps(results: SweepResults, measureKey: string, xKey?: string, yKey?: string): SweepChart[] {
  const measure = measureNamed(results, measureKey);
  const axes = axesOf(results.plan)
    .filter(({ key, values }) => values.length > 1 || key === xKey || key === yKey)
    .sort((a, b) => Number(isNumeric(b)) - Number(isNumeric(a)) || b.values.length - a.values.length);
  const x = axes.find(({ key }) => key === xKey) ?? axes.find(({ key }) => key !== yKey);
  const y = axes.find((axis) => axis.key === yKey && axis !== x) ?? axes.find((axis) => axis !== x);
  if (!x || !y) return [];
  const [columns, rows] = [x, y].map(orderedValues);
  const slices = combinations(axes.filter((axis) => axis !== x && axis !== y)).slice(0, MAX_SLICES);
  return slices.map((slice) => {
    const cells = cellsWith(results.cells, slice);
    const title = sliceTitle(`${measureLabel(measure)} by ${x.key} and ${y.key}`, slice);
    const chart = {
      kind: 'heat' as const,
      title,
      xLabel: axisLabel(results, x.key),
      yLabel: axisLabel(results, y.key),
      valueLabel: withUnit(measureLabel(measure), measure.definition.unit),
      columns: columns.map(valueText),
      rows: rows.map(valueText),
      cells: cells.map(({ values, estimates }) => {
        const { value } = estimates[measure.key];
        return {
          column: columns.findIndex((one) => isSameJson(one, values[x.key])),
          row: rows.findIndex((one) => isSameJson(one, values[y.key])),
          value,
          text: value === null ? '–' : formatNumber(value * scaleOf(measure), measure.definition.decimals),
        };
      }),
    };
    const greyKey = chart.cells.some(({ value }) => value === null) ? ' Grey cells are undefined.' : '';
    const caption = `${title}.${greyKey} Colour shows no uncertainty: the intervals are in the table.`;
    const name = fileName('heat', sliceTitle(measureLabel(measure), slice));
    return withData(results, { name, caption, chart }, [measure], cells);
  });
}

export function isMeasured({ cells }: SweepResults, { key }: MeasureInfo): boolean {
  return cells.some((cell) => cell.estimates[key].value !== null);
}

/** Whether a measure's estimate differs between any two cells, or from what theory expects. */
export function varies({ cells }: SweepResults, key: string): boolean {
  const values = cells.flatMap(({ estimates }) => [estimates[key].value ?? [], estimates[key].expected?.value ?? []]);
  return new Set(values.flat()).size > 1;
}

/** The three shares fit one chart, unless its curves are needed for a second setting. */
function verdictRequests({ plan }: SweepResults): ChartRequest[] {
  const isGrid = axesOf(plan).filter(({ values }) => values.length > 1).length > 1;
  const [playable, , undecided] = TRACK_SHARES;
  if (isGrid) return [{ measures: [playable] }, { measures: [undecided] }];
  return [{ measures: TRACK_SHARES, title: 'Verdicts on the track' }];
}

function headlineRequests(results: SweepResults): ChartRequest[] {
  const headlines = results.measures.filter((measure) => measure.headline && isMeasured(results, measure));
  return [...new Set(headlines.map(({ headline }) => headline))].map((name) => ({
    measures: headlines.filter(({ headline }) => headline === name).map(({ key }) => key),
  }));
}

/** The charts that the plan asks for. Otherwise those of the answer, and the headline charts if it names no measure. */
export function chartRequests(results: SweepResults): ChartRequest[] {
  if (results.plan.charts.length > 0) return results.plan.charts;
  const answer = sweepAnswer(results);
  // Difficulty is measured only on request, so it is always charted.
  const difficulty = headlineRequests(results).filter(({ measures }) => isDifficulty(measures[0]));
  const requests = [
    ...(answer?.shares.length ? verdictRequests(results) : []),
    ...difficulty,
    ...(answer?.moved ?? []).map(({ key }) => ({ measures: [key] })),
  ];
  // A rendered sweep is run for its frame times, whatever its content.
  if (!answer?.moved.length || results.plan.rendered) requests.push(...headlineRequests(results));
  return requests.filter((request, i) => requests.findIndex((other) => isSameJson(other, request)) === i);
}

/** A request's curves, then a heat map of its first measure. A sweep of one cell has nothing to draw. */
export function chartsFor(results: SweepResults, request: ChartRequest): SweepChart[] {
  if (results.cells.length === 1) return [];
  const numericAxes = axesOf(results.plan).filter((axis) => axis.values.length > 1 && isNumeric(axis));
  const wantsHeat = !request.against && (numericAxes.length > 1 || results.plan.charts.length === 0);
  return [...responseCharts(results, request), ...(wantsHeat ? heatMaps(results, request.measures[0]) : [])];
}

/** The files of charts/, with unique names. Scripts expect the headline charts there, whatever the content. */
export function sweepCharts(results: SweepResults): SweepChart[] {
  const taken = new Set<string>();
  const usual = results.plan.charts.length > 0 ? [] : headlineRequests(results);
  const others = chartRequests(results).filter((request) => !usual.some((one) => isSameJson(one, request)));
  return [...usual, ...others]
    .flatMap((request) => chartsFor(results, request))
    .map((one) => {
      let name = one.name;
      for (let copy = 2; taken.has(name); copy++) name = `${one.name}-${copy}`;
      taken.add(name);
      return { ...one, name, table: { ...one.table, name } };
    });
}
