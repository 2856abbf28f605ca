// What every chart shares: margins, axes and the legend.
import * as Plot from '@observablehq/plot';
import { niceStep } from '../../math/nice-step';
import type { Palette } from '../chart';
import type { Tone } from '../chart-basics';

export interface ChartFrame {
  width: number;
  height: number;
  palette: Palette;
  /** Margins and offsets scale with it. */
  fontSize: number;
}

/** Text cannot be measured without a page. This is a generous mean width of a character, in ems. */
const CHARACTER_EMS = 0.56;

/** A count axis extends this far past the highest value, to leave room for a marker's label. */
export const HEADROOM = 1.14;

export function textWidth(text: string, { fontSize }: ChartFrame): number {
  // Chinese, Japanese and Korean characters are a full em wide.
  const wide = text.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0;
  return (text.length - wide) * fontSize * CHARACTER_EMS + wide * fontSize;
}

export function tickText(value: number): string {
  return value
    .toLocaleString('en-US', Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 3 })
    .replace('-', '−');
}

export function margins({ fontSize }: ChartFrame, marginLeft: number): Plot.PlotOptions {
  return { marginLeft, marginTop: 2.2 * fontSize, marginRight: 2.6 * fontSize, marginBottom: 3.5 * fontSize };
}

export function countMargin(top: number, frame: ChartFrame): number {
  return textWidth(tickText(Math.ceil(top)), frame) + 1.5 * frame.fontSize;
}

export function xAxis(label: string, frame: ChartFrame, options: Plot.AxisXOptions = {}): Plot.Markish {
  const { palette, fontSize } = frame;
  return Plot.axisX({
    label,
    labelAnchor: 'center',
    labelArrow: 'none',
    labelOffset: 3.5 * fontSize - 1.5,
    tickSize: 3,
    tickSpacing: 8 * fontSize,
    tickFormat: tickText,
    color: palette.muted,
    ...options,
  });
}

/** Round whole numbers in at most `maxSteps` steps. None lies above `top`, where a grid line would cross a marker's label. */
function countTicks(top: number, maxSteps: number): number[] {
  const step = niceStep(top, maxSteps);
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, i) => i * step);
}

/** An axis of counts from zero, with its grid, and its label in the top margin. */
export function countAxis(label: string, top: number, frame: ChartFrame): Plot.Markish {
  const { palette, fontSize, height } = frame;
  const ticks = countTicks(top, Math.max(2, (height - 5 * fontSize) / (2.2 * fontSize)));
  return [
    Plot.gridY({ ticks, stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6 }),
    Plot.axisY({ ticks, label: null, tickSize: 0, tickFormat: tickText, color: palette.muted }),
    Plot.text([label], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
  ];
}

/** In the top margin, ending at the frame's right edge. */
export function legend(entries: readonly { label: string; tone: Tone }[], frame: ChartFrame): Plot.Markish {
  const { palette, fontSize } = frame;
  let dx = 0;
  return entries.toReversed().map(({ label, tone }) => {
    dx -= textWidth(label, frame) + 2.2 * fontSize;
    const place = { frameAnchor: 'top-right', dy: -1.5 * fontSize } as const;
    return [
      Plot.dot([0], { ...place, dx: dx + 1.4 * fontSize, symbol: 'square', r: 0.38 * fontSize, fill: palette[tone] }),
      Plot.text([label], {
        ...place,
        dx: dx + 2.1 * fontSize,
        textAnchor: 'start',
        lineAnchor: 'middle',
        fill: palette.ink,
      }),
    ];
  });
}
