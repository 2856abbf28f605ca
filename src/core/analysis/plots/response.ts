// Response curves, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { ResponseChart, ResponsePoint, ResponseSeries } from '../chart';
import type { Tone } from '../chart-basics';
import { type ChartFrame, margins, textWidth, tickText, xAxis } from './frame';

/** The colours not reserved for agents. With more series than these, a colour ramp is used. */
const TONES: Tone[] = ['primary', 'alert', 'player', 'secondary'];
/** The part of the ramp that is visible in both themes. */
const RAMP = { scheme: 'viridis', domain: [0, 1], range: [0.2, 0.88] } satisfies Plot.ScaleOptions;
const SYMBOLS: Plot.SymbolName[] = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];
const EXPECTED_DASH = '3,2.5';
/** The legend takes at highest this share of the width; longer labels are cut. */
const MAX_LEGEND_WIDTH = 0.34;
/** With more points than this, a curve's symbols would run together. */
const MAX_SYMBOLS = 40;

interface StyledSeries extends ResponseSeries {
  colour: string;
  symbol: Plot.SymbolName;
}

function styled(series: readonly ResponseSeries[], { palette }: ChartFrame): StyledSeries[] {
  const ramp = Plot.scale({ color: RAMP });
  const untoned = series.filter(({ tone }) => !tone);
  const colourAt = (i: number): string =>
    untoned.length <= TONES.length ? palette[TONES[i]] : ramp.apply(i / (untoned.length - 1));
  return series.map((one, i) => ({
    ...one,
    colour: one.tone ? palette[one.tone] : colourAt(untoned.indexOf(one)),
    symbol: SYMBOLS[i % SYMBOLS.length],
  }));
}

const low = (point: ResponsePoint): number => point.interval?.[0] ?? Number.NaN;
const high = (point: ResponsePoint): number => point.interval?.[1] ?? Number.NaN;

/** A band needs two points, so an interval whose neighbours have none is drawn as a bar. */
function withLoneInterval(points: readonly ResponsePoint[]): ResponsePoint[] {
  return points.filter(({ interval }, i) => interval && !points[i - 1]?.interval && !points[i + 1]?.interval);
}

/** Earlier series are heavier, so that one which another follows exactly still shows. */
function curveMarks(series: readonly StyledSeries[], { fontSize }: ChartFrame): Plot.Markish {
  const weight = (i: number): number => (i === 0 && series.length === 2 ? 1.3 : 1);
  return [
    series.map(({ points, colour }) =>
      Plot.areaY(points, { x: 'x', y1: low, y2: high, fill: colour, fillOpacity: 0.15 }),
    ),
    series.map(({ points, colour, symbol, isStepped }, i) => [
      Plot.ruleX(withLoneInterval(points), { x: 'x', y1: low, y2: high, stroke: colour }),
      Plot.lineY(points, {
        x: 'x',
        y: 'y',
        stroke: colour,
        strokeWidth: 0.16 * fontSize * weight(i),
        curve: isStepped ? 'step-before' : 'linear',
      }),
      points.length <= MAX_SYMBOLS && !isStepped
        ? Plot.dot(points, { x: 'x', y: 'y', fill: colour, symbol, r: 0.27 * fontSize * weight(i) })
        : null,
    ]),
  ];
}

/** `shift` moves each series aside, within its category. */
function barMarks(
  series: readonly StyledSeries[],
  shift: (i: number) => number,
  { fontSize }: ChartFrame,
): Plot.Markish {
  return series.map(({ points, colour, symbol }, i) => {
    const x = (point: ResponsePoint): number => point.x + shift(i);
    return [
      Plot.ruleX(points, { x, y1: low, y2: high, stroke: colour, strokeWidth: 0.16 * fontSize }),
      Plot.dot(points, { x, y: 'y', fill: colour, symbol, r: 0.36 * fontSize }),
    ];
  });
}

function expectedMarks(points: ResponsePoint[], shift: number | null, { palette, fontSize }: ChartFrame): Plot.Markish {
  const style = { stroke: palette.ink, strokeWidth: 0.11 * fontSize, strokeDasharray: EXPECTED_DASH };
  const y = (point: ResponsePoint): number => point.expected ?? Number.NaN;
  if (shift === null) return Plot.lineY(points, { x: 'x', y, ...style });
  const end =
    (side: number) =>
    (point: ResponsePoint): number =>
      point.x + shift + 0.12 * side;
  return Plot.ruleY(points, { x1: end(-1), x2: end(1), y, ...style });
}

interface LegendRow {
  label: string;
  key: StyledSeries | 'expected' | 'title';
}

/** A column in the right margin, which is `width` wide. */
function sideLegend(rows: readonly LegendRow[], width: number, frame: ChartFrame): Plot.Markish {
  const { palette, fontSize } = frame;
  return rows.map(({ label, key }, i) => {
    const place = { frameAnchor: 'top-right', dy: (0.6 + 1.45 * i) * fontSize } as const;
    const indent = key === 'title' ? 1.4 : 3;
    const text = { ...place, textAnchor: 'start', lineAnchor: 'middle', textOverflow: 'ellipsis' } as const;
    const fill = key === 'title' ? palette.muted : palette.ink;
    return [
      Plot.text([label], { ...text, dx: indent * fontSize, lineWidth: width / fontSize - indent, fill }),
      key === 'expected' ? Plot.text(['- -'], { ...text, dx: 1.4 * fontSize, fill }) : null,
      typeof key === 'object'
        ? Plot.dot([0], { ...place, dx: 1.9 * fontSize, symbol: key.symbol, r: 0.33 * fontSize, fill: key.colour })
        : null,
    ];
  });
}

function horizontalScale({ categories, logarithmic }: ResponseChart, xs: readonly number[]): Plot.ScaleOptions {
  if (categories) return { domain: [-0.5, categories.length - 0.5] };
  const [left, right] = xs.length > 0 ? [Math.min(...xs), Math.max(...xs)] : [0, 1];
  if (left === right) return { domain: [left - 1, right + 1] };
  return { type: logarithmic ? 'log' : 'linear', domain: [left, right], inset: 8 };
}

/** 1, 2 and 5 times each power of ten within the values, or only the powers if there are three or more. */
function logTicks(xs: readonly number[]): number[] {
  const ticks = Array.from({ length: 16 }, (_, i) => [1, 2, 5].map((digit) => Number(`${digit}e${i - 4}`))).flat();
  const isWithin = (tick: number): boolean => tick >= Math.min(...xs) && tick <= Math.max(...xs);
  const powers = ticks.filter((tick, i) => i % 3 === 0 && isWithin(tick));
  return powers.length >= 3 ? powers : ticks.filter(isWithin);
}

function horizontalAxis(chart: ResponseChart, xs: readonly number[], room: number, frame: ChartFrame): Plot.Markish {
  const { categories, logarithmic, xLabel } = chart;
  if (!categories) return xAxis(xLabel, frame, logarithmic ? { ticks: logTicks(xs) } : {});
  return xAxis(xLabel, frame, {
    ticks: categories.map((_, i) => i),
    tickFormat: (i: number) => categories[i],
    lineWidth: room / categories.length / frame.fontSize,
    textOverflow: 'ellipsis',
  });
}

export function responsePlot(chart: ResponseChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width } = frame;
  const series = styled(chart.series, frame);
  const points = series.flatMap((one) => one.points);
  const xs = points.map((point) => point.x);
  const top = points.reduce(
    (highest, { y, interval, expected }) => Math.max(highest, y, interval?.[1] ?? 0, expected ?? 0),
    0,
  );
  const bottom = points.reduce((lowest, { y, interval }) => Math.min(lowest, y, interval?.[0] ?? 0), 0);
  const shift = (i: number): number => (i - (series.length - 1) / 2) * Math.min(0.16, 0.7 / series.length);

  const rows: LegendRow[] = series.length > 1 ? series.map((key) => ({ label: key.label, key })) : [];
  if (rows.length > 0 && chart.legendTitle) rows.unshift({ label: chart.legendTitle, key: 'title' });
  if (points.some((point) => point.expected !== null)) rows.push({ label: chart.expectedLabel, key: 'expected' });
  const widest = Math.max(0, ...rows.map((row) => textWidth(row.label, frame) + 4 * fontSize));
  const marginRight = Math.max(2 * fontSize, Math.min(widest, MAX_LEGEND_WIDTH * width));
  const size = Math.max(top, -bottom);
  const widestTick = size < 10 ? '0.000' : tickText(Math.ceil(1.2 * size));
  const tickWidths = [widestTick, tickText(Number((size / 10).toPrecision(1)))].map((text) =>
    textWidth(bottom < 0 ? `−${text}` : text, frame),
  );
  const marginLeft = Math.max(...tickWidths) + 1.2 * fontSize;
  const tickSpacing = 3.2 * fontSize;

  return {
    ...margins(frame, marginLeft),
    marginRight,
    x: horizontalScale(chart, xs),
    y: { domain: [bottom, top === bottom ? 1 : top], nice: true },
    marks: [
      Plot.gridY({ tickSpacing, stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6 }),
      Plot.axisY({ tickSpacing, label: null, tickSize: 0, tickFormat: tickText, color: palette.muted }),
      Plot.text([chart.yLabel], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
      horizontalAxis(chart, xs, width - marginLeft - marginRight, frame),
      chart.categories ? barMarks(series, shift, frame) : curveMarks(series, frame),
      series.map((one, i) => expectedMarks(one.points, chart.categories ? shift(i) : null, frame)),
      sideLegend(rows, marginRight, frame),
    ],
  };
}
