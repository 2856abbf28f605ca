// Cuts a tile with lines across the track, and finds what is covered and what is open on each.
import { sum } from '../../analysis/statistics';
import { lowerBound } from '../../math/lower-bound';
import { type Footprint, rectangle } from '../model/footprints';
import type { GroundRect, Interval } from '../model/geometry';
import { mergeIntervals } from '../model/slabs';

export interface CrossSection {
  z: number;
  /** Metres of track that the line stands for when areas are summed. 0 for a line through a corner. */
  length: number;
  /** Ranges of x, in order, where an object lies below the player's height. */
  covered: Interval[];
  /** Ranges of x, in order, that have ground and are not covered. */
  open: Interval[];
}

/** Metres. Lines pass through every corner, and are at most this far apart beside an object. */
const LINE_GAP = 0.1;
/** Exact work grows with the square of the objects. Past this many crossings, corners move outward to a grid. */
const MAX_CROSSINGS = 2e6;

/** The summed length of `intervals` between two limits. */
export function lengthWithin(intervals: readonly Interval[], [from, to]: Interval): number {
  return intervals.reduce((total, [low, high]) => total + Math.max(0, Math.min(high, to) - Math.max(low, from)), 0);
}

function subtract(intervals: readonly Interval[], sortedHoles: readonly Interval[]): Interval[] {
  const rest: Interval[] = [];
  for (let [low, high] of intervals) {
    for (const [from, to] of sortedHoles) {
      if (low < Math.min(high, from)) rest.push([low, Math.min(high, from)]);
      low = Math.max(low, to);
    }
    if (low < high) rest.push([low, high]);
  }
  return rest;
}

function extentOf(footprint: Footprint): Interval {
  const zs = footprint.map(([z]) => z);
  return [Math.min(...zs), Math.max(...zs)];
}

/** Where the line at `z` meets a footprint. */
function crossing(footprint: Footprint, z: number): Interval {
  let [left, right] = [Infinity, -Infinity];
  for (let i = 0; i < footprint.length; i++) {
    const a = footprint[i];
    const b = footprint[(i + 1) % footprint.length];
    if (a[0] === b[0] || z < Math.min(a[0], b[0]) || z > Math.max(a[0], b[0])) continue;
    const x = a[1] + ((z - a[0]) / (b[0] - a[0])) * (b[1] - a[1]);
    left = Math.min(left, x);
    right = Math.max(right, x);
  }
  return [left, right];
}

/** A sweep line: the function returns the ranges of x that the footprints cover at `z`, which must never decrease. */
function sweep(footprints: readonly Footprint[]): (z: number) => Interval[] {
  const waiting = footprints.map((corners) => ({ corners, extent: extentOf(corners), span: [0, 0] as Interval }));
  waiting.sort((a, b) => b.extent[0] - a.extent[0]);
  let active: typeof waiting = [];
  return (z) => {
    while (waiting.length > 0 && waiting[waiting.length - 1].extent[0] <= z) active.push(...waiting.splice(-1));
    active = active.filter(({ extent }) => extent[1] >= z);
    for (const one of active) one.span = crossing(one.corners, z);
    // The order changes little from line to line, so sorting in place is nearly linear.
    active.sort((a, b) => a.span[0] - b.span[0]);
    return mergeIntervals(active.map(({ span }) => span).filter((span) => span[0] <= span[1]));
  };
}

function cutsThrough(footprints: readonly Footprint[], [zStart, zEnd]: Interval): number[] {
  const corners = footprints.flatMap((footprint) => footprint.map(([z]) => z)).filter((z) => z > zStart && z < zEnd);
  return [...new Set([zStart, zEnd, ...corners])].sort((a, b) => a - b);
}

function countCrossings(footprints: readonly Footprint[], cuts: readonly number[]): number {
  const cutsBefore = (z: number): number => lowerBound(cuts, (cut) => cut >= z);
  return sum(footprints.map(extentOf).map(([first, last]) => cutsBefore(last) - cutsBefore(first)));
}

/** Corners move away from the middle, so that a thin pane is never lost. */
function snapOutward(footprint: Footprint, gap: number): Footprint {
  const middle = sum(extentOf(footprint)) / 2;
  return footprint.map(([z, x]) => [(z < middle ? Math.floor : Math.ceil)(z / gap) * gap, x]);
}

export function crossSections(
  along: Interval,
  ground: readonly GroundRect[],
  exact: readonly Footprint[],
): CrossSection[] {
  const isCrowded = countCrossings(exact, cutsThrough(exact, along)) > MAX_CROSSINGS;
  // The grid has two lines for each gap, and widens if even that would be too many crossings.
  const gap = isCrowded ? Math.max(LINE_GAP, (2 * lengthWithin(exact.map(extentOf), along)) / MAX_CROSSINGS) : LINE_GAP;
  const footprints = isCrowded ? exact.map((footprint) => snapOutward(footprint, gap)) : exact;
  const floors = ground.map(({ z, x }) => rectangle(z, x));
  const [coveredAt, groundAt] = [sweep(footprints), sweep(floors)];
  const besideObjects = mergeIntervals(footprints.map(extentOf));
  const sections: CrossSection[] = [];

  function addLine(z: number, length: number): void {
    const covered = coveredAt(z);
    sections.push({ z, length, covered, open: subtract(groundAt(z), covered) });
  }

  const cuts = cutsThrough([...footprints, ...floors], along);
  for (let i = 1; i < cuts.length; i++) {
    const [from, to] = [cuts[i - 1], cuts[i]];
    const next = besideObjects[lowerBound(besideObjects, ([, last]) => last > from)];
    const pieces = next && next[0] < to ? Math.ceil((to - from) / gap) : 1;
    const length = (to - from) / pieces;
    for (let piece = 0; piece < pieces; piece++) addLine(from + (piece + 0.5) * length, length);
    if (to < along[1]) addLine(to, 0);
  }
  return sections;
}
