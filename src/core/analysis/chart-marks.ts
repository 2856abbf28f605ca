// Each kind of chart as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type {
  Chart,
  HistogramChart,
  Palette,
  PlanChart,
  RatesChart,
  SeriesChart,
  Span,
  StripChart,
  Tone,
} from './chart';

export interface ChartFrame {
  width: number;
  height: number;
  palette: Palette;
  /** Margins and offsets scale with it. */
  fontSize: number;
}

/** Text cannot be measured without a page. This is a generous mean width of a character, in ems. */
const CHARACTER_EMS = 0.56;

function textWidth(text: string, { fontSize }: ChartFrame): number {
  return text.length * fontSize * CHARACTER_EMS;
}

function tickText(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 3 }).replace('-', '−');
}

function margins({ fontSize }: ChartFrame, marginLeft: number): Plot.PlotOptions {
  return { marginLeft, marginTop: 2.2 * fontSize, marginRight: 2 * fontSize, marginBottom: 3.1 * fontSize };
}

function xAxis(label: string, frame: ChartFrame, options: Plot.AxisXOptions = {}): Plot.Markish {
  const { palette, fontSize } = frame;
  return Plot.axisX({
    label,
    labelAnchor: 'center',
    labelArrow: 'none',
    labelOffset: 3.1 * fontSize - 0.5,
    tickSize: 3,
    tickSpacing: 8 * fontSize,
    tickFormat: tickText,
    color: palette.muted,
    ...options,
  });
}

/** An axis of counts from zero, with its grid, and its label where a legend's first entry would be. */
function countAxis(label: string, top: number, frame: ChartFrame): Plot.Markish {
  const { palette, fontSize, height } = frame;
  const ticks = Math.max(1, Math.min(top, Math.round((height - 5 * fontSize) / (3 * fontSize))));
  return [
    Plot.gridY({ ticks, stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6 }),
    Plot.axisY({ ticks, label: null, tickSize: 0, tickFormat: tickText, color: palette.muted }),
    Plot.text([label], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
  ];
}

/** In the top margin, ending at the frame's right edge. */
function legend(entries: readonly { label: string; tone: Tone }[], frame: ChartFrame): Plot.Markish {
  const { palette, fontSize } = frame;
  let dx = 0;
  return entries.toReversed().map(({ label, tone }) => {
    dx -= textWidth(label, frame) + 1.6 * fontSize;
    const place = { frameAnchor: 'top-right', dy: -1.5 * fontSize } as const;
    return [
      Plot.dot([0], { ...place, dx: dx + 0.8 * fontSize, symbol: 'square', r: 0.38 * fontSize, fill: palette[tone] }),
      Plot.text([label], {
        ...place,
        dx: dx + 1.5 * fontSize,
        textAnchor: 'start',
        lineAnchor: 'middle',
        fill: palette.ink,
      }),
    ];
  });
}

function seriesPlot({ series, markers, xLabel, yLabel }: SeriesChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize } = frame;
  const points = series.flatMap((one) => one.points);
  const top = Math.max(1, ...points.map((point) => point.high), ...markers.map((marker) => marker.value));
  const xs = points.map((point) => point.x);
  const [left, right] = xs.length > 0 ? [Math.min(...xs), Math.max(...xs)] : [0, 100];
  return {
    ...margins(frame, textWidth(tickText(top), frame) + 1.5 * fontSize),
    x: { domain: [left, Math.max(right, left + 1)] },
    y: { domain: [0, 1.14 * top] },
    marks: [
      countAxis(yLabel, top, frame),
      xAxis(xLabel, frame),
      series.map((one) =>
        Plot.areaY(one.points, { x: 'x', y1: 'low', y2: 'high', fill: palette[one.tone], fillOpacity: 0.14 }),
      ),
      // Earlier lines are wider, so that one which another follows exactly still shows.
      series.map((one, i) =>
        Plot.lineY(one.points, {
          x: 'x',
          y: 'y',
          stroke: palette[one.tone],
          strokeWidth: (i === 0 ? 0.17 : 0.09) * fontSize,
        }),
      ),
      markers.map(({ value, label, tone }) => [
        Plot.ruleY([value], { stroke: palette[tone], strokeDasharray: '4,3', strokeWidth: 0.9 }),
        Plot.text([label], { y: value, frameAnchor: 'right', lineAnchor: 'bottom', dy: -3, fill: palette[tone] }),
      ]),
      legend(series, frame),
    ],
  };
}

function histogramPlot(chart: HistogramChart, frame: ChartFrame): Plot.PlotOptions {
  const { edges, series, markers } = chart;
  const { palette, fontSize } = frame;
  const top = Math.max(1, ...series.flatMap((one) => one.counts));
  return {
    ...margins(frame, textWidth(tickText(top), frame) + 1.5 * fontSize),
    x: { type: chart.logarithmic ? 'log' : 'linear', domain: [edges[0], edges[edges.length - 1]] },
    y: { domain: [0, 1.14 * top] },
    marks: [
      countAxis(chart.yLabel, top, frame),
      xAxis(chart.xLabel, frame, { ticks: [...chart.ticks] }),
      series.map(({ counts, tone }) => {
        const bins = counts.flatMap((count, i) => (count > 0 ? { count, from: edges[i], to: edges[i + 1] } : []));
        // The negative inset keeps a bin of one slow frame visible beside a bin of thousands.
        const style = { fill: palette[tone], fillOpacity: 0.8, insetLeft: 0.2, insetRight: 0.2, insetTop: -0.8 };
        return Plot.rectY(bins, { x1: 'from', x2: 'to', y1: 0, y2: 'count', ...style });
      }),
      markers.map(({ value, label, tone }, i) => {
        const side = i === 0 ? ({ textAnchor: 'end', dx: -3 } as const) : ({ textAnchor: 'start', dx: 3 } as const);
        return [
          Plot.ruleX([value], { stroke: palette[tone], strokeDasharray: '4,3', strokeWidth: 0.9 }),
          Plot.text([label], { x: value, frameAnchor: 'top', fill: palette[tone], ...side }),
        ];
      }),
      series.length > 1 ? legend(series, frame) : null,
    ],
  };
}

function ratesPlot({ rows, xLabel }: RatesChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize } = frame;
  const labels = [...new Set(rows.map((row) => row.label))];
  const series = [...new Map(rows.map((row) => [row.series, { label: row.series, tone: row.tone }])).values()];
  const most = Math.max(0.01, ...rows.map((row) => row.interval?.[1] ?? row.value));
  return {
    ...margins(frame, Math.max(0, ...labels.map((label) => textWidth(label, frame))) + 1.5 * fontSize),
    x: { domain: [0, 100 * most], nice: true },
    y: { type: 'point', domain: labels, padding: 0.6 },
    marks: [
      Plot.gridX({ stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6, tickSpacing: 8 * fontSize }),
      xAxis(xLabel, frame),
      Plot.axisY({ label: null, tickSize: 0, tickPadding: fontSize, color: palette.ink }),
      series.map(({ label, tone }, i) => {
        const own = rows.filter((row) => row.series === label);
        const place = { y: 'label', dy: (i - (series.length - 1) / 2) * 0.75 * fontSize };
        const end =
          (side: 0 | 1) =>
          (row: (typeof own)[number]): number =>
            100 * (row.interval?.[side] ?? row.value);
        return [
          Plot.ruleY(own, { ...place, x1: end(0), x2: end(1), stroke: palette[tone], strokeWidth: 1.2 }),
          Plot.dot(own, { ...place, x: (row) => 100 * row.value, r: 0.32 * fontSize, fill: palette[tone] }),
        ];
      }),
      legend(series, frame),
    ],
  };
}

function stripPlot({ domain, lanes, regions, markers, xLabel }: StripChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width } = frame;
  const marginLeft = Math.max(...lanes.map((lane) => textWidth(lane.label, frame))) + 1.2 * fontSize;
  const visible = (spans: Span[]): Span[] =>
    spans
      .map(([low, high]): Span => [Math.max(low, domain[0]), Math.min(high, domain[1])])
      .filter(([low, high]) => low < high);
  const pixels = ([low, high]: Span): number => ((high - low) / (domain[1] - domain[0])) * (width - marginLeft);
  const named = regions.flatMap(({ label, span }) =>
    visible([span]).map((shown) => ({ label, from: shown[0], room: pixels(shown) })),
  );
  const bars = (spans: Span[], y: string, style: Plot.BarXOptions): Plot.Markish =>
    Plot.barX(visible(spans), { x1: (span) => span[0], x2: (span) => span[1], y: () => y, ...style });
  const inView = markers.filter(({ value }) => value >= domain[0] && value <= domain[1]);
  return {
    ...margins(frame, marginLeft),
    marginTop: 1.6 * fontSize,
    x: { domain },
    y: { type: 'band', domain: lanes.map((lane) => lane.label), padding: 0.2, round: false },
    marks: [
      xAxis(xLabel, frame),
      Plot.axisY({ label: null, tickSize: 0, tickPadding: 0.6 * fontSize, color: palette.ink }),
      lanes.map(({ label, tone, covered, marks }) => [
        bars([domain], label, { fill: palette.surface }),
        bars(covered ? [covered] : [], label, { fill: palette[tone], fillOpacity: 0.16 }),
        bars(marks, label, { fill: palette[tone], insetLeft: -0.25, insetRight: -0.25 }),
      ]),
      Plot.ruleX(named, {
        x: 'from',
        stroke: palette.muted,
        strokeWidth: 0.5,
        strokeOpacity: 0.6,
        insetTop: -1.2 * fontSize,
      }),
      Plot.text(
        named.filter(({ label, room }) => room > textWidth(label, frame) + fontSize),
        {
          x: 'from',
          text: 'label',
          frameAnchor: 'top',
          textAnchor: 'start',
          dx: 3,
          dy: -1.1 * fontSize,
          fill: palette.muted,
        },
      ),
      inView.map(({ value, label, tone }) => [
        Plot.ruleX([value], { stroke: palette[tone], strokeWidth: 1.5 }),
        Plot.dot([value], {
          x: value,
          frameAnchor: 'top',
          r: 0.32 * fontSize,
          fill: palette[tone],
          title: () => label,
        }),
      ]),
    ],
  };
}

function planPlot({ along, across, shapes, crosses }: PlanChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width, height } = frame;
  const edges = { marginLeft: 2.4 * fontSize, marginRight: 1, marginTop: 1, marginBottom: 1.9 * fontSize };
  const innerWidth = width - edges.marginLeft - edges.marginRight;
  const innerHeight = height - edges.marginTop - edges.marginBottom;
  const metresPerPixel = Math.max((along[1] - along[0]) / innerWidth, (across[1] - across[0]) / innerHeight);
  const widen = ([low, high]: Span, pixels: number): Span => [
    (low + high - pixels * metresPerPixel) / 2,
    (low + high + pixels * metresPerPixel) / 2,
  ];
  const [x, y] = [widen(along, innerWidth), widen(across, innerHeight)];
  const reaches = (outline: Span[], axis: 0 | 1, [low, high]: Span): boolean =>
    outline.some((corner) => corner[axis] > low) && outline.some((corner) => corner[axis] < high);
  const inView = shapes.filter(({ outline }) => reaches(outline, 0, x) && reaches(outline, 1, y));
  const axis = { label: null, tickSize: 2, tickFormat: tickText, color: palette.muted };
  // A label too near the right edge would be cut off.
  const alongText = (value: number): string =>
    x[1] - value < (metresPerPixel * textWidth(tickText(value), frame)) / 2 ? '' : tickText(value);
  return {
    ...edges,
    x: { domain: x },
    y: { domain: y, reverse: true },
    marks: [
      inView.map(({ outline, fill, stroke, opacity, dashed }) =>
        Plot.line(outline, {
          curve: 'linear-closed',
          clip: true,
          fill: fill ? palette[fill] : 'none',
          fillOpacity: opacity,
          stroke: stroke ? palette[stroke] : 'none',
          strokeWidth: 0.08 * fontSize,
          strokeDasharray: dashed ? '2,2' : undefined,
        }),
      ),
      Plot.dot(crosses, {
        x: 'along',
        y: 'across',
        symbol: 'times',
        r: 0.5 * fontSize,
        stroke: palette.ground,
        clip: true,
      }),
      Plot.text(crosses, {
        x: 'along',
        y: 'across',
        text: 'label',
        textAnchor: 'end',
        dx: -fontSize,
        fill: palette.ink,
        clip: true,
      }),
      Plot.frame({ stroke: palette.grid, strokeWidth: 0.6 }),
      Plot.axisX({ ...axis, tickSpacing: 7 * fontSize, tickFormat: alongText }),
      Plot.axisY({ ...axis, tickSpacing: 3.5 * fontSize }),
    ],
  };
}

export function plotOptions(chart: Chart, frame: ChartFrame): Plot.PlotOptions {
  switch (chart.kind) {
    case 'series':
      return seriesPlot(chart, frame);
    case 'histogram':
      return histogramPlot(chart, frame);
    case 'rates':
      return ratesPlot(chart, frame);
    case 'strip':
      return stripPlot(chart, frame);
    case 'plan':
      return planPlot(chart, frame);
  }
}
