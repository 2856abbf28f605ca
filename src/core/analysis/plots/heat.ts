// A heat map, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { HeatChart } from '../chart';
import { type ChartFrame, margins, textWidth, xAxis } from './frame';

type HeatCell = HeatChart['cells'][number];

const SWATCHES = 7;
/** Above this position, the colour ramp is light enough for dark text. */
const LIGHT_FROM = 0.55;
const MAX_ROW_LABEL_WIDTH = 0.25;

/** The colour at a position from 0 to 1 on the ramp. */
export const colourAt: (share: number) => string = Plot.scale({ color: { scheme: 'viridis', domain: [0, 1] } }).apply;

/** Text that is legible on that colour. */
export function inkAt(share: number): string {
  return share < LIGHT_FROM ? '#ffffff' : '#10141c';
}

/** Indices of as many evenly spaced labels as have room. */
function labelIndices(count: number, maxLabels: number): number[] {
  const step = Math.max(1, Math.ceil(count / Math.max(1, Math.floor(maxLabels))));
  return Array.from({ length: Math.ceil(count / step) }, (_, i) => i * step);
}

/** A row of swatches in the top margin, between the least and the greatest value. */
function rampLegend(least: HeatCell, greatest: HeatCell, frame: ChartFrame): Plot.Markish {
  const { fontSize, palette } = frame;
  const place = { frameAnchor: 'top-right', dy: -1.3 * fontSize } as const;
  const text = { ...place, lineAnchor: 'middle', fill: palette.ink } as const;
  const start = -textWidth(greatest.text, frame) - (SWATCHES + 0.3) * fontSize;
  const swatches = Array.from({ length: SWATCHES }, (_, i) => {
    const dx = start + (i + 0.5) * fontSize;
    return Plot.dot([0], { ...place, dx, symbol: 'square', r: 0.57 * fontSize, fill: colourAt(i / (SWATCHES - 1)) });
  });
  return [Plot.text([least.text], { ...text, dx: start - 0.4 * fontSize }), swatches, Plot.text([greatest.text], text)];
}

export function heatPlot(chart: HeatChart, frame: ChartFrame): Plot.PlotOptions {
  const { columns, rows, cells } = chart;
  const { palette, fontSize, width, height } = frame;
  const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map((text) => textWidth(text, frame)));
  const labelWidth = Math.min(widest(rows), MAX_ROW_LABEL_WIDTH * width);
  const marginLeft = labelWidth + 3 * fontSize;
  const room = { x: width - marginLeft - 2.6 * fontSize, y: height - 5.7 * fontSize };

  const defined = cells.filter((cell) => cell.value !== null).toSorted((a, b) => Number(a.value) - Number(b.value));
  const [least, greatest] = [defined.at(0), defined.at(-1)];
  const range = Number(greatest?.value) - Number(least?.value);
  const shareOf = (cell: HeatCell): number => (range > 0 ? (Number(cell.value) - Number(least?.value)) / range : 0.4);
  const inkOf = (cell: HeatCell): string => (cell.value === null ? palette.muted : inkAt(shareOf(cell)));
  const hasRoomForText =
    widest(cells.map((cell) => cell.text)) <= room.x / columns.length && 1.2 * fontSize <= room.y / rows.length;

  const place = { x: 'column', y: 'row' };
  return {
    ...margins(frame, marginLeft),
    x: { type: 'band', domain: columns.map((_, i) => i), padding: 0, round: false },
    y: { type: 'band', domain: rows.map((_, i) => i), padding: 0, round: false, reverse: true },
    color: { type: 'identity' },
    marks: [
      Plot.cell(cells, {
        ...place,
        fill: (cell: HeatCell) => (cell.value === null ? palette.surface : colourAt(shareOf(cell))),
        inset: 0.4,
      }),
      hasRoomForText ? Plot.text(cells, { ...place, text: 'text', fill: inkOf }) : null,
      xAxis(chart.xLabel, frame, {
        ticks: labelIndices(columns.length, room.x / (widest(columns) + fontSize)),
        tickFormat: (i: number) => columns[i],
        tickSize: 0,
      }),
      Plot.axisY(labelIndices(rows.length, room.y / (1.3 * fontSize)), {
        tickFormat: (i: number) => rows[i],
        tickSize: 0,
        lineWidth: labelWidth / fontSize + 1,
        textOverflow: 'ellipsis',
        label: chart.yLabel,
        labelAnchor: 'center',
        labelArrow: 'none',
        color: palette.muted,
      }),
      Plot.text([chart.valueLabel], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
      least && greatest && range > 0 ? rampLegend(least, greatest, frame) : null,
    ],
  };
}
