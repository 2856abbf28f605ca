// Charts of measured values, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { HistogramChart, RatesChart, SeriesChart } from '../chart';
import { type ChartFrame, countAxis, countMargin, HEADROOM, legend, margins, textWidth, xAxis } from './frame';

export function seriesPlot({ series, markers, xLabel, yLabel }: SeriesChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize } = frame;
  const points = series.flatMap((one) => one.points);
  const top = Math.max(1, ...points.map((point) => point.high), ...markers.map((marker) => marker.value));
  const xs = points.map((point) => point.x);
  const [left, right] = xs.length > 0 ? [Math.min(...xs), Math.max(...xs)] : [0, 100];
  return {
    ...margins(frame, countMargin(top, frame)),
    x: { domain: [left, Math.max(right, left + 1)] },
    y: { domain: [0, HEADROOM * top] },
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

export function histogramPlot(chart: HistogramChart, frame: ChartFrame): Plot.PlotOptions {
  const { edges, series, markers } = chart;
  const { palette } = frame;
  const top = Math.max(1, ...series.flatMap((one) => one.counts));
  return {
    ...margins(frame, countMargin(top, frame)),
    x: { type: chart.logarithmic ? 'log' : 'linear', domain: [edges[0], edges[edges.length - 1]] },
    y: { domain: [0, HEADROOM * top] },
    marks: [
      countAxis(chart.yLabel, top, frame),
      xAxis(chart.xLabel, frame, { ticks: [...chart.ticks] }),
      series.map(({ counts, tone }) => {
        if (chart.overlaid) {
          const steps = counts.flatMap((count, i) => [edges[i], edges[i + 1]].map((edge) => [edge, count]));
          const outline = [[edges[0], 0], ...steps, [edges[counts.length], 0]];
          return Plot.line(outline, {
            fill: palette[tone],
            fillOpacity: 0.28,
            stroke: palette[tone],
            strokeWidth: 1.2,
          });
        }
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

/** In a frame too short for every label, the last ones are left out. */
export function ratesPlot(chart: RatesChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, height } = frame;
  const fitting = Math.max(1, Math.floor((height - 5.7 * fontSize) / (1.2 * fontSize)));
  const labels = [...new Set(chart.rows.map((row) => row.label))].slice(0, fitting);
  const rows = chart.rows.filter((row) => labels.includes(row.label));
  const series = [...new Map(rows.map((row) => [row.series, { label: row.series, tone: row.tone }])).values()];
  const highest = Math.max(0.01, ...rows.map((row) => row.interval?.[1] ?? row.value));
  return {
    ...margins(frame, Math.max(0, ...labels.map((label) => textWidth(label, frame))) + 1.5 * fontSize),
    x: { domain: [0, 100 * highest], nice: true },
    y: { type: 'point', domain: labels, padding: 0.6 },
    marks: [
      Plot.gridX({ stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6, tickSpacing: 8 * fontSize }),
      Plot.gridY({ stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6, strokeDasharray: '1,2' }),
      xAxis(chart.xLabel, frame),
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
