// A place from above and from the side, one view over the other, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import { niceStep } from '../../math/nice-step';
import type { Marker, PlanChart, PlanShape, PlanView } from '../chart';
import type { Span } from '../chart-basics';
import { type ChartFrame, textWidth, tickText } from './frame';

/** In ems. A view that would be thinner than this at true scale is stretched, and its caption says by how much. */
const MIN_VIEW_HEIGHT = 2.2;
const STRETCH_FACTORS = [10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5, 3, 2];

export interface ViewLayout {
  name: 'top' | 'side';
  view: PlanView;
  /** The metres at its top and bottom edges, and where those edges are in pixels. */
  domain: Span;
  pixels: Span;
  stretch: number;
}

export interface PlanLayout {
  /** The metres at the left and right edges, and where those edges are in pixels. */
  domain: Span;
  pixels: Span;
  views: ViewLayout[];
}

const lengthOf = ([low, high]: Span): number => high - low;
const widen = ([low, high]: Span, length: number): Span => [(low + high - length) / 2, (low + high + length) / 2];

/** Maps a value from one span to another. */
export function rescale(value: number, from: Span, to: Span): number {
  return to[0] + ((value - from[0]) / lengthOf(from)) * lengthOf(to);
}

export function planLayout(chart: PlanChart, { fontSize, width, height }: Omit<ChartFrame, 'palette'>): PlanLayout {
  const views = [
    ...(chart.isSideOnly ? [] : [{ name: 'top' as const, view: chart }]),
    ...(chart.side ? [{ name: 'side' as const, view: chart.side }] : []),
  ];
  const pixels: Span = [3 * fontSize, width - 1];
  const heading = (chart.side ? 1.5 : 0.6) * fontSize;
  const room = Math.max(views.length, height - 1.9 * fontSize - views.length * heading);
  const heights = views.map(({ view }) => lengthOf(view.across));
  const total = heights.reduce((sum, one) => sum + one);
  const metresPerPixel = Math.max(lengthOf(chart.along) / lengthOf(pixels), total / room);
  const spare = (room - total / metresPerPixel) / views.length;
  let bottom = 0;
  return {
    pixels,
    domain: widen(chart.along, lengthOf(pixels) * metresPerPixel),
    views: views.map(({ name, view }, i) => {
      const needed = heights[i] / metresPerPixel;
      const isThin = chart.side !== undefined && needed < MIN_VIEW_HEIGHT * fontSize;
      const stretch = (isThin && STRETCH_FACTORS.find((factor) => factor * needed <= needed + spare)) || 1;
      const [low, high] = widen(view.across, ((needed + spare) * metresPerPixel) / stretch);
      const top = bottom + heading;
      bottom = top + needed + spare;
      return { name, view, stretch, pixels: [top, bottom], domain: name === 'top' ? [low, high] : [high, low] };
    }),
  };
}

type Outline = PlanShape['outline'];

/** Cuts an outline to the side of a line that `distance` makes positive (Sutherland and Hodgman). */
function cut(outline: Outline, distance: (point: Span) => number, isOpen: boolean): Outline {
  return outline.flatMap((point, i) => {
    const before = i === 0 && isOpen ? point : (outline.at(i - 1) as Span);
    const [from, to] = [distance(before), distance(point)];
    const kept = to >= 0 ? [point] : [];
    if (from >= 0 === to >= 0) return kept;
    const share = from / (from - to);
    return [before.map((value, axis) => value + share * (point[axis] - value)) as Span, ...kept];
  });
}

function caption({ name, view, stretch }: ViewLayout): string {
  const [from, lengths] = name === 'top' ? ['From above', 'widths'] : ['From the side', 'heights'];
  const scale = stretch > 1 && `with ${lengths} drawn ${tickText(stretch)} times too large`;
  return [from, view.note, scale].filter(Boolean).join(', ');
}

/** Round numbers of metres, at least `spacing` pixels apart. */
function ticksOf(domain: Span, pixels: Span, spacing: number): number[] {
  const [low, high] = domain.toSorted((a, b) => a - b);
  const step = niceStep(high - low, Math.max(1, lengthOf(pixels) / spacing));
  const first = Math.ceil(low / step);
  // Adding 0 turns −0 into 0.
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step + 0);
}

/** Plot clips only to the whole frame, which both views share. So outlines are cut here, and y is given in pixels. */
function viewMarks(layout: ViewLayout, along: Span, hasCaption: boolean, frame: ChartFrame): Plot.Markish {
  const { palette, fontSize } = frame;
  const { view, domain, pixels } = layout;
  const yOf = (metres: number): number => rescale(metres, domain, pixels);
  const edges = [
    ([x]: Span) => x - along[0],
    ([x]: Span) => along[1] - x,
    ([, y]: Span) => y - pixels[0],
    ([, y]: Span) => pixels[1] - y,
  ];
  const visible = (outline: Outline, isOpen: boolean): Outline =>
    edges.reduce(
      (rest, edge) => cut(rest, edge, isOpen),
      outline.map(([x, y]): Span => [x, yOf(y)]),
    );
  const shapeMark = ({ outline, others = [], fill, stroke, opacity, dashed, isPath }: PlanShape): Plot.Markish => {
    const parts = [outline, ...others].map((part) => visible(part, !!isPath)).filter((part) => part.length > 1);
    if (parts.length === 0) return null;
    // A missing point ends one polygon and starts the next.
    return Plot.line(parts.flatMap((part) => [...part, [Number.NaN, Number.NaN]]).slice(0, -1), {
      curve: isPath ? 'linear' : 'linear-closed',
      fill: fill ? palette[fill] : 'none',
      fillOpacity: opacity,
      stroke: stroke ? palette[stroke] : 'none',
      strokeWidth: (isPath ? 0.18 : 0.08) * fontSize,
      strokeDasharray: dashed ? '2,2' : undefined,
    });
  };
  const crossMarks = ({ along: x, across, label }: PlanView['crosses'][number]): Plot.Markish => {
    const at: Span = [x, yOf(across)];
    if (edges.some((edge) => edge(at) < 0)) return null;
    const isOnLeft = rescale(x, along, [0, frame.width]) > textWidth(label, frame) + 3 * fontSize;
    return [
      Plot.dot([at], { symbol: 'times', r: 0.5 * fontSize, stroke: palette.ground }),
      Plot.text([at], {
        text: () => label,
        textAnchor: isOnLeft ? 'end' : 'start',
        dx: (isOnLeft ? -0.9 : 0.9) * fontSize,
        fill: palette.ink,
      }),
    ];
  };
  const ticks = ticksOf(domain, pixels, 1.7 * fontSize);
  const note = { x: () => along[0], fill: palette.muted };
  return [
    view.shapes.map(shapeMark),
    view.crosses.map(crossMarks),
    Plot.rect([0], {
      x1: along[0],
      x2: along[1],
      y1: pixels[0],
      y2: pixels[1],
      stroke: palette.grid,
      strokeWidth: 0.6,
    }),
    Plot.text(ticks, { ...note, y: yOf, text: tickText, textAnchor: 'end', dx: -0.5 * fontSize }),
    Plot.text(hasCaption ? [caption(layout)] : [], {
      ...note,
      y: () => pixels[0] - 0.65 * fontSize,
      textAnchor: 'start',
    }),
  ];
}

/** Its label is over the last view, or just inside it where the caption is in the way. */
function markerMarks(
  { value, label, tone }: Marker,
  { domain, pixels, views }: PlanLayout,
  frame: ChartFrame,
): Plot.Markish {
  const { palette, fontSize } = frame;
  if (value < domain[0] || value > domain[1]) return null;
  const [left, last] = [rescale(value, domain, pixels), views[views.length - 1]];
  const isOnLeft = left + textWidth(label, frame) + fontSize > pixels[1];
  const isClear = left - (isOnLeft ? textWidth(label, frame) : 0) > pixels[0] + textWidth(caption(last), frame);
  return [
    views.map(({ pixels: [y1, y2] }) =>
      Plot.ruleX([value], { y1, y2, stroke: palette[tone], strokeWidth: 0.15 * fontSize }),
    ),
    Plot.text([[value, last.pixels[0] + (isClear ? -0.65 : 0.8) * fontSize]], {
      text: () => label,
      textAnchor: isOnLeft ? 'end' : 'start',
      dx: (isOnLeft ? -0.4 : 0.4) * fontSize,
      fill: palette[tone],
    }),
  ];
}

export function planPlot(chart: PlanChart, frame: ChartFrame): Plot.PlotOptions {
  const { palette, fontSize, width, height } = frame;
  const layout = planLayout(chart, frame);
  const { domain, pixels, views } = layout;
  const { alongOrigin: origin = 0 } = chart;
  const ticks = ticksOf([domain[0] - origin, domain[1] - origin], pixels, 4.5 * fontSize).map((tick) => tick + origin);
  const labelOf = (z: number): string => tickText(Math.round(z - origin) + 0);
  // A label too near the right edge would be cut off.
  const alongText = (z: number): string =>
    rescale(z, domain, pixels) + textWidth(labelOf(z), frame) / 2 > pixels[1] ? '' : labelOf(z);
  return {
    marginLeft: pixels[0],
    marginRight: width - pixels[1],
    marginTop: 0,
    marginBottom: height - views[views.length - 1].pixels[1],
    x: { domain },
    y: { type: 'identity', axis: null },
    marks: [
      views.map((view) => viewMarks(view, domain, chart.side !== undefined, frame)),
      chart.marker && markerMarks(chart.marker, layout, frame),
      Plot.axisX({ label: null, tickSize: 2, color: palette.muted, ticks, tickFormat: alongText }),
    ],
  };
}
