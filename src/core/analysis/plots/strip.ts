// Lanes of marks along the track, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { StripChart } from '../chart';
import type { Span } from '../chart-basics';
import { type ChartFrame, margins, textWidth, xAxis } from './frame';

export function stripPlot(
  { domain, lanes, regions, markers, xLabel }: StripChart,
  frame: ChartFrame,
): Plot.PlotOptions {
  const { palette, fontSize, width } = frame;
  const marginLeft = Math.max(...lanes.map((lane) => textWidth(lane.label, frame))) + 1.2 * fontSize;
  const visible = <Item extends { span: Span }>(items: Item[]): Item[] =>
    items
      .map((item) => ({ ...item, span: [Math.max(item.span[0], domain[0]), Math.min(item.span[1], domain[1])] }))
      .filter(({ span }) => span[0] < span[1]);
  const pixels = ([low, high]: Span): number => ((high - low) / (domain[1] - domain[0])) * (width - marginLeft);
  const named = visible(regions).map(({ label, span }) => ({ label, from: span[0], room: pixels(span) }));
  const bars = (items: { span: Span }[], y: string, style: Plot.BarXOptions): Plot.Markish =>
    Plot.barX(visible(items), { x1: ({ span }) => span[0], x2: ({ span }) => span[1], y: () => y, ...style });
  // Merged marks are paler, or a long track with a few flags would look blocked from end to end.
  const fillOpacity = ({ share }: { share: number }): number => 0.2 + 0.8 * share;
  const inView = markers.filter(({ value }) => value >= domain[0] && value <= domain[1]);
  return {
    ...margins(frame, marginLeft),
    marginTop: 1.6 * fontSize,
    x: { domain },
    opacity: { type: 'identity' },
    y: { type: 'band', domain: lanes.map((lane) => lane.label), padding: 0.2, round: false },
    marks: [
      xAxis(xLabel, frame),
      Plot.axisY({ label: null, tickSize: 0, tickPadding: 0.6 * fontSize, color: palette.ink }),
      lanes.map(({ label, tone, covered, marks }) => [
        bars([{ span: domain }], label, { fill: palette.surface }),
        bars(covered ? [{ span: covered }] : [], label, { fill: palette[tone], fillOpacity: 0.16 }),
        bars(marks, label, { fill: palette[tone], fillOpacity, insetLeft: -0.25, insetRight: -0.25 }),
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
