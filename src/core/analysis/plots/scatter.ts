// Scattered estimates, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import { niceStep } from '../../math/nice-step';
import type { ScatterChart } from '../scatter-chart';
import { type ChartFrame, margins, textWidth, tickText, xAxis } from './frame';

const NO_VALUE = 'none';

/** Below the axis, where a long label of the other axis cannot run into it. */
function bottomLegend({ groups, markers }: ScatterChart, frame: ChartFrame): Plot.Markish {
  const { palette, fontSize } = frame;
  let dx = 0;
  return [...groups, ...markers].map((entry) => {
    const { label, tone } = entry;
    // A dashed line is wider than a symbol.
    if (!('symbol' in entry)) dx += fontSize;
    const place = { frameAnchor: 'bottom-left', dx, dy: 4.3 * fontSize } as const;
    dx += textWidth(label, frame) + 1.8 * fontSize;
    return [
      'symbol' in entry
        ? Plot.dot([0], { ...place, symbol: entry.symbol, r: 0.33 * fontSize, fill: palette[tone] })
        : Plot.text(['- -'], { ...place, textAnchor: 'middle', lineAnchor: 'middle', fill: palette[tone] }),
      Plot.text([label], { ...place, dx: place.dx + 0.9 * fontSize, lineAnchor: 'middle', fill: palette.ink }),
    ];
  });
}

export function scatterPlot(chart: ScatterChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width } = frame;
  const { groups, markers, xDomain } = chart;
  const [left, right] = xDomain;
  const points = groups.flatMap((group) => group.points);
  const ys = [...points.flatMap(({ y, interval }) => interval ?? y ?? []), ...markers.map(({ value }) => value)];
  const [low, high] = ys.length > 0 ? [Math.min(...ys), Math.max(...ys)] : [0, 1];
  const hasGaps = points.some(({ y }) => y === null);
  const gapRow = { frameAnchor: 'bottom', dy: -0.7 * fontSize } as const;
  const widest = Math.max(
    ...[tickText(Math.floor(low)), tickText(Math.ceil(high)), '0.000'].map((text) => textWidth(text, frame)),
  );
  const step = niceStep(right - left, Math.max(2, width / (6 * fontSize)));
  const first = Math.ceil(left / step);
  const wholeTicks = Array.from({ length: Math.floor(right / step) - first + 1 }, (_, i) => (first + i) * step);
  const tickSpacing = 3.2 * fontSize;
  return {
    ...margins(frame, widest + 1.2 * fontSize),
    marginBottom: 5.1 * fontSize,
    x: { domain: xDomain, inset: fontSize },
    y: {
      domain: low < high ? [low, high] : [Math.min(0, low), Math.max(1, high)],
      nice: true,
      insetTop: fontSize,
      insetBottom: (hasGaps ? 2.2 : 0.6) * fontSize,
    },
    marks: [
      Plot.gridY({ tickSpacing, stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6 }),
      Plot.axisY({ tickSpacing, label: null, tickSize: 0, tickFormat: tickText, color: palette.muted }),
      Plot.text([chart.yLabel], { frameAnchor: 'top-left', dy: -1.7 * fontSize, fill: palette.muted }),
      hasGaps
        ? Plot.text([NO_VALUE], {
            ...gapRow,
            frameAnchor: 'bottom-left',
            textAnchor: 'end',
            lineAnchor: 'middle',
            dx: -3,
            fill: palette.muted,
          })
        : null,
      xAxis(chart.xLabel, frame, chart.isWhole ? { ticks: wholeTicks } : {}),
      markers.map(({ value, tone }) =>
        Plot.ruleY([value], { stroke: palette[tone], strokeDasharray: '4,3', strokeWidth: 0.9 }),
      ),
      Plot.lineY(chart.line, { x: 'x', y: 'y', curve: 'step-after', stroke: palette.primary, strokeOpacity: 0.6 }),
      groups.map(({ points: own, tone, symbol }) => {
        const style = { x: 'x', symbol, r: (symbol === 'diamond' ? 0.45 : 0.3) * fontSize, fill: palette[tone] };
        const bars = own.flatMap(({ x, interval }) => (interval ? { x, low: interval[0], high: interval[1] } : []));
        return [
          Plot.ruleX(bars, { x: 'x', y1: 'low', y2: 'high', stroke: palette[tone], strokeOpacity: 0.5 }),
          Plot.dot(own, { ...style, y: 'y' }),
          Plot.dot(
            own.filter(({ y }) => y === null),
            { ...style, ...gapRow },
          ),
        ];
      }),
      bottomLegend(chart, frame),
    ],
  };
}
