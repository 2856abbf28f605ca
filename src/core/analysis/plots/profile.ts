// A share along the track, as Observable Plot options.
import * as Plot from '@observablehq/plot';
import type { Span } from '../chart-basics';
import type { ProfileChart } from '../profile-chart';
import { type ChartFrame, legend, margins, textWidth, tickText, xAxis } from './frame';

/** In ems. A page needs them to find the place that was clicked. */
export const PROFILE_MARGINS = { left: 4, right: 2.2 };

const ends = { x1: ({ span }: { span: Span }) => span[0], x2: ({ span }: { span: Span }) => span[1] };

/** The corners of the curve. It breaks at each band, and there is none without a stretch to describe. */
function corners({ domain, steps, bands }: ProfileChart): [x: number, y: number][] {
  if (steps.length + bands.length === 0) return [];
  const gaps = bands.filter(({ share }) => share === 1).map(({ span }) => ({ span, value: Number.NaN }));
  const points: [number, number][] = [];
  let end = domain[0];
  for (const { span, value } of [...steps, ...gaps].sort((a, b) => a.span[0] - b.span[0])) {
    if (span[0] > end) points.push([end, 1], [span[0], 1]);
    points.push([span[0], value], [span[1], value]);
    end = span[1];
  }
  return end < domain[1] ? [...points, [end, 1], [domain[1], 1]] : points;
}

function calloutMarks({ callout, domain }: ProfileChart, frame: ChartFrame): Plot.Markish {
  if (!callout) return null;
  const { palette, fontSize, width } = frame;
  const { x, value, label } = callout;
  const plotted = width - (PROFILE_MARGINS.left + PROFILE_MARGINS.right) * fontSize;
  const fitsRight = ((domain[1] - x) / (domain[1] - domain[0])) * plotted > textWidth(label, frame) + fontSize;
  const text: Plot.TextOptions = {
    x: () => x,
    y: () => value,
    textAnchor: fitsRight ? 'start' : 'end',
    dx: (fitsRight ? 0.6 : -0.6) * fontSize,
    dy: (value < 0.25 ? -0.9 : 0.95) * fontSize,
  };
  return [
    Plot.dot([0], { x: () => x, y: () => value, r: 0.42 * fontSize, fill: palette.ink, stroke: palette.paper }),
    // The halo is a mark of its own, because a PDF paints a stroke over its fill.
    Plot.text([label], { ...text, fill: palette.paper, stroke: palette.paper, strokeWidth: 0.3 * fontSize }),
    Plot.text([label], { ...text, fill: palette.ink }),
  ];
}

export function profilePlot(chart: ProfileChart, frame: ChartFrame): Plot.PlotOptions {
  const { domain, steps, bands, observed, cursor, selected } = chart;
  const { palette, fontSize, height } = frame;
  const ticks = height < 14 * fontSize ? [0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1];
  const entries = [
    ...new Map(bands.map(({ label, tone }) => [label, { label, tone }])).values(),
    ...(observed.points.length > 0 ? [{ label: observed.label, tone: 'player' as const }] : []),
  ];
  const wide = { insetLeft: -0.25, insetRight: -0.25 };
  return {
    ...margins(frame, PROFILE_MARGINS.left * fontSize),
    marginRight: PROFILE_MARGINS.right * fontSize,
    marginBottom: 1.9 * fontSize,
    x: { domain },
    y: { domain: [0, 1] },
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marks: [
      Plot.rect(selected ? [{ span: selected }] : [], { ...ends, fill: palette.aerial, fillOpacity: 0.16, inset: -2 }),
      Plot.gridY({ ticks, stroke: palette.grid, strokeOpacity: 1, strokeWidth: 0.6 }),
      Plot.axisY({ ticks, label: null, tickSize: 0, tickFormat: (tick) => `${100 * tick}%`, color: palette.muted }),
      Plot.text([chart.yLabel], { frameAnchor: 'top-left', dy: -1.9 * fontSize, fill: palette.muted }),
      xAxis('', frame, { label: null, tickFormat: (z: number) => `${tickText(z)} m` }),
      Plot.rect(bands, {
        ...ends,
        ...wide,
        fill: ({ tone }: ProfileChart['bands'][number]) => palette[tone],
        fillOpacity: ({ share }) => 0.14 + 0.16 * share,
      }),
      Plot.rect(steps, { ...ends, y1: 'value', y2: 1, fill: palette.primary, fillOpacity: 0.22 }),
      Plot.line(corners(chart), { stroke: palette.primary, strokeWidth: 0.13 * fontSize }),
      Plot.ruleX(cursor !== null && cursor >= domain[0] && cursor <= domain[1] ? [cursor] : [], {
        stroke: palette.player,
        strokeWidth: 1.5,
      }),
      Plot.dot(observed.points, { x: 'x', y: 'value', symbol: 'square', r: 0.3 * fontSize, fill: palette.player }),
      calloutMarks(chart, frame),
      legend(entries, frame),
    ],
  };
}
