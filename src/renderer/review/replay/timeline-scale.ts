// The part of a session that the timeline shows, and how its marks fall on pixels.
import type { Span } from '../../../core/analysis/chart-basics';
import { lowerBound } from '../../../core/math/lower-bound';
import { clamp } from '../../../core/math/portable';
import { TICKS_PER_SECOND } from '../../../core/session/time';

/** Ticks in view at the closest zoom. */
const MIN_VISIBLE_TICKS = TICKS_PER_SECOND;
const RULER_STEPS = [0.1, 0.2, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600].map((s) => s * TICKS_PER_SECOND);
const LABEL_PIXELS = 64;

function within(start: number, width: number, lastTick: number): Span {
  const low = clamp(Math.round(start), 0, lastTick - width);
  return [low, low + width];
}

/** `pivot` stays where it is on screen. */
export function zoomRange([low, high]: Span, factor: number, pivot: number, lastTick: number): Span {
  const width = clamp(Math.round((high - low) * factor), MIN_VISIBLE_TICKS, lastTick);
  return within(pivot - ((pivot - low) / Math.max(1, high - low)) * width, width, lastTick);
}

export function shiftRange([low, high]: Span, ticks: number, lastTick: number): Span {
  return within(low + ticks, high - low, lastTick);
}

/** The same range if `tick` is in it; else one as wide, with most of its room in the direction of travel. */
export function rangeShowing(range: Span, tick: number, lastTick: number): Span {
  const [low, high] = range;
  if (tick >= low && tick <= high) return range;
  return within(tick - (tick > high ? 0.1 : 0.9) * (high - low), high - low, lastTick);
}

export function rulerTicks([low, high]: Span, pixels: number): number[] {
  const minStep = ((high - low) * LABEL_PIXELS) / pixels;
  const longest = RULER_STEPS[RULER_STEPS.length - 1];
  const step = RULER_STEPS.find((candidate) => candidate >= minStep) ?? Math.ceil(minStep / longest) * longest;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Marks that share a column of pixels. */
export interface MarkColumn {
  x: number;
  count: number;
  /** The index of the mark that represents them: the one with the highest weight, or else the first. */
  place: number;
}

export function markColumns(
  ticks: readonly number[],
  [low, high]: Span,
  pixels: number,
  weights?: readonly number[],
): MarkColumn[] {
  const columns: MarkColumn[] = [];
  for (let place = lowerBound(ticks, (tick) => tick >= low); ticks[place] <= high; place++) {
    const x = Math.round(((ticks[place] - low) / Math.max(1, high - low)) * pixels);
    const column = columns.at(-1);
    if (column?.x !== x) columns.push({ x, count: 1, place });
    else {
      column.count++;
      if (weights && weights[place] > weights[column.place]) column.place = place;
    }
  }
  return columns;
}

/** The mark next after `tick`, or next before it. */
export function neighbouringMark(ticks: readonly number[], tick: number, direction: 1 | -1): number | undefined {
  return direction > 0
    ? ticks[lowerBound(ticks, (mark) => mark > tick)]
    : ticks[lowerBound(ticks, (mark) => mark >= tick) - 1];
}
