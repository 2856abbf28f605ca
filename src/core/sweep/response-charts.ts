// Measures against one setting, or against another measure, with a series for each value of a second setting.
import type { ResponsePoint, ResponseSeries } from '../analysis/chart';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import { isSameJson } from '../same-json';
import { valueText } from '../session/config';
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
import { type Axis, axesOf, combinations, type GridCell } from './grid';
import type { ChartRequest } from './plan';
import type { CellResults, SweepResults } from './results';

const MAX_SERIES = 8;
/** Values that span this ratio, most of them in its lowest quarter, get a logarithmic axis. */
const LOGARITHMIC_RATIO = 15;

/** One chart's part of the grid. Its series are either its measures or the values of `by`. */
interface ChartLayout {
  measures: MeasureInfo[];
  x: Axis | undefined;
  against: MeasureInfo | null;
  by: Axis | undefined;
  slice: GridCell['values'];
}

/** The numeric axis with the most values; failing that, the first. */
function bestAxis(axes: readonly Axis[]): Axis | undefined {
  return axes.filter(isNumeric).toSorted((a, b) => b.values.length - a.values.length)[0] ?? axes[0];
}

/** Evenly spaced, both ends included. */
function seriesValues(axis: Axis): unknown[] {
  const values = orderedValues(axis);
  if (values.length <= MAX_SERIES) return values;
  return Array.from({ length: MAX_SERIES }, (_, i) => values[Math.round((i * (values.length - 1)) / (MAX_SERIES - 1))]);
}

function pointsOf(cells: readonly CellResults[], measure: MeasureInfo, { x, against }: ChartLayout): ResponsePoint[] {
  function position({ values, estimates }: CellResults): number | null {
    if (against) return estimates[against.key].value && Number(estimates[against.key].value) * scaleOf(against);
    if (!x) return 0;
    return isNumeric(x) ? Number(values[x.key]) : x.values.findIndex((value) => isSameJson(value, values[x.key]));
  }
  const scale = scaleOf(measure);
  const points = cells.flatMap((cell): ResponsePoint[] => {
    const [at, { value, interval, expected }] = [position(cell), cell.estimates[measure.key]];
    if (at === null || value === null) return [];
    const band: ResponsePoint['interval'] = interval && [scale * interval[0], scale * interval[1]];
    return [{ x: at, y: scale * value, interval: band, expected: expected && scale * expected.value }];
  });
  return points.sort((a, b) => a.x - b.x);
}

function haveOneLabel(measures: readonly MeasureInfo[]): boolean {
  return new Set(measures.map(({ definition }) => definition.label)).size === 1;
}

function seriesOf(cells: readonly CellResults[], layout: ChartLayout): ResponseSeries[] {
  const { measures, by } = layout;
  if (by) {
    return seriesValues(by).map((value) => ({
      label: valueText(value),
      tone: null,
      points: pointsOf(cellsWith(cells, { [by.key]: value }), measures[0], layout),
    }));
  }
  return measures.map((measure) => ({
    label: (haveOneLabel(measures) && measure.of) || measureLabel(measure),
    tone: measure.tone ?? null,
    points: pointsOf(cells, measure, layout),
  }));
}

function suitsLogarithms(series: readonly ResponseSeries[]): boolean {
  const xs = series.flatMap(({ points }) => points.map((point) => point.x)).sort((a, b) => a - b);
  const [least, median, greatest] = [xs[0], xs[(xs.length - 1) >> 1], xs[xs.length - 1]];
  return least > 0 && greatest >= LOGARITHMIC_RATIO * least && median <= greatest / 4;
}

function responseChart(results: SweepResults, layout: ChartLayout, title: string | undefined): SweepChart {
  const { measures, x, against, by, slice } = layout;
  const cells = cellsWith(results.cells, slice);
  const series = seriesOf(cells, layout);
  const labels = [...new Set(measures.map(({ definition }) => definition.label))];
  const subject = measures.length === 1 ? measureLabel(measures[0]) : labels.join(' and ');
  const categories = against || (x && isNumeric(x)) ? null : (x?.values.map(valueText) ?? ['']);
  const across = against ? measureLabel(against).toLowerCase() : x?.key;
  const heading = sliceTitle(
    title ?? (across ? `${subject} ${categories ? 'by' : 'against'} ${across}` : subject),
    slice,
  );
  const expectations = cells.flatMap((cell) => measures.flatMap(({ key }) => cell.estimates[key].expected ?? []));
  const expectedLabel = expectations.every(({ exact }) => exact) ? 'exact expectation' : 'sampled expectation';
  const caption = [
    `${heading}.`,
    results.plan.seeds > 1 && `${categories ? 'Bars' : 'Bands'} are 95% intervals over seeds, where a cell has one.`,
    expectations.length > 0 && `Dashes mark the ${expectedLabel}.`,
    against && x && `Along a curve, ${x.key} changes.`,
    by && by.values.length > MAX_SERIES && `${MAX_SERIES} of the ${by.values.length} values of ${by.key} are drawn.`,
  ];
  const chart = {
    kind: 'response' as const,
    title: heading,
    xLabel: against ? withUnit(measureLabel(against), against.definition.unit) : x ? axisLabel(results, x.key) : '',
    yLabel: withUnit((labels.length > 2 && title) || subject, measures[0].definition.unit),
    categories,
    logarithmic: !categories && suitsLogarithms(series),
    legendTitle: by ? axisLabel(results, by.key) : '',
    expectedLabel,
    series,
  };
  const name = fileName(sliceTitle(title ?? subject, slice));
  const drawn = { name, caption: caption.filter(Boolean).join(' '), chart };
  return withData(results, drawn, against ? [against, ...measures] : measures, cells);
}

/** One chart if everything fits; otherwise one for each measure, or for each combination of the remaining settings. */
export function responseCharts(results: SweepResults, request: ChartRequest, xKey?: string): SweepChart[] {
  const measures = request.measures.map((key) => measureNamed(results, key));
  const against = request.against ? measureNamed(results, request.against) : null;
  const axes = axesOf(results.plan).filter(({ key, values }) => values.length > 1 || key === xKey);
  const x = axes.find(({ key }) => key === xKey) ?? bestAxis(axes);
  const others = axes.filter((axis) => axis !== x);
  // The longer list, of measures or of a setting's values, becomes the series. The other becomes separate charts.
  const by = others[0]?.values.length > measures.length ? others[0] : undefined;
  const slices = combinations(others.filter((axis) => axis !== by)).slice(0, MAX_SLICES);
  const groups = by ? measures.map((measure) => [measure]) : [measures];
  return groups.flatMap((group) => {
    const title =
      request.title && groups.length > 1 ? `${request.title}, ${group[0].of ?? group[0].key}` : request.title;
    return slices.map((slice) => responseChart(results, { measures: group, x, against, by, slice }, title));
  });
}
