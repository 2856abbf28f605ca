// The expressive range, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import { axisTicks, drawnEdges, type RangeBin, type RangeChart } from '../range-chart';
import { type ChartFrame, tickText, xAxis } from './frame';
import { colourAt, inkAt } from './heat';

/** In ems. They are fixed, so that the window can lay a control over each bin. */
export const RANGE_MARGINS = { top: 2.4, right: 1.4, bottom: 3.5, left: 3.4 };

export function rangePlot({ x, y, bins }: RangeChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize } = frame;
  const [xs, ys] = [drawnEdges(x), drawnEdges(y)];
  const maxCount = Math.max(2, ...bins.map((bin) => bin.count));
  // The square root keeps a rare kind of tile visible beside a common one.
  const weight = ({ count }: RangeBin): number => Math.sqrt((count - 1) / (maxCount - 1));
  const grid = { stroke: palette.grid, strokeWidth: 0.6 };
  return {
    marginTop: RANGE_MARGINS.top * fontSize,
    marginRight: RANGE_MARGINS.right * fontSize,
    marginBottom: RANGE_MARGINS.bottom * fontSize,
    marginLeft: RANGE_MARGINS.left * fontSize,
    x: { domain: [xs[0], xs[xs.length - 1]] },
    y: { domain: [ys[0], ys[ys.length - 1]] },
    color: { type: 'identity' },
    marks: [
      Plot.ruleX(xs, grid),
      Plot.ruleY(ys, grid),
      xAxis(x.label, frame, { ticks: axisTicks(x) }),
      Plot.axisY({ ticks: axisTicks(y), label: null, tickSize: 3, tickFormat: tickText, color: palette.muted }),
      Plot.text([y.label], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
      Plot.text(['Tiles in each bin'], { frameAnchor: 'top-right', dy: -1.9 * fontSize, fill: palette.muted }),
      Plot.rect(bins, {
        x1: ({ column }) => xs[column],
        x2: ({ column }) => xs[column + 1],
        y1: ({ row }) => ys[row],
        y2: ({ row }) => ys[row + 1],
        fill: (bin) => colourAt(weight(bin)),
        inset: 0.8,
      }),
      Plot.text(bins, {
        x: ({ column }) => (xs[column] + xs[column + 1]) / 2,
        y: ({ row }) => (ys[row] + ys[row + 1]) / 2,
        text: ({ count }) => tickText(count),
        fill: (bin) => inkAt(weight(bin)),
      }),
    ],
  };
}
