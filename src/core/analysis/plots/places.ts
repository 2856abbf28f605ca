// Charts of places on the track, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { PlanChart, StripChart } from '../chart';
import type { Span } from '../chart-basics';
import { type ChartFrame, margins, textWidth, tickText, xAxis } from './frame';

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

export function planPlot({ along, across, shapes, crosses }: PlanChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width, height } = frame;
  const edges = { marginLeft: 2.8 * fontSize, marginRight: 1, marginTop: 0.6 * fontSize, marginBottom: 2.1 * fontSize };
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
      inView.map(({ outline, fill, stroke, opacity, dashed, isPath }) =>
        Plot.line(outline, {
          curve: isPath ? 'linear' : 'linear-closed',
          clip: true,
          fill: fill ? palette[fill] : 'none',
          fillOpacity: opacity,
          stroke: stroke ? palette[stroke] : 'none',
          strokeWidth: (isPath ? 0.18 : 0.08) * fontSize,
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
