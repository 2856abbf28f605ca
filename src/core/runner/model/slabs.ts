import type { GroundRect, Interval } from './geometry';

export function mergeIntervals(intervals: Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const [low, high] of intervals.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && low <= last[1]) last[1] = Math.max(last[1], high);
    else merged.push([low, high]);
  }
  return merged;
}

/**
 * Merges ground into rectangles that each run as far along z as they can, overlapping where the width changes. A
 * capsule hops at the seam between two level boxes, so unbroken ground must be a single box.
 */
export function mergeIntoSlabs(ground: readonly GroundRect[]): GroundRect[] {
  const cuts = [...new Set(ground.flatMap((rect) => rect.z))].sort((a, b) => a - b);
  const bandFrom = new Map(cuts.map((z, band) => [z, band]));
  const crossing = cuts.slice(1).map((): Interval[] => []);
  for (const { x, z } of ground) {
    for (let band = bandFrom.get(z[0]) as number; cuts[band] < z[1]; band++) crossing[band].push(x);
  }
  const bands = crossing.map(mergeIntervals);
  const covers = (band: number, x: Interval): boolean =>
    bands[band]?.some(([low, high]) => low <= x[0] && high >= x[1]) ?? false;

  const slabs: GroundRect[] = [];
  const endByX = new Map<string, number>();
  bands.forEach((intervals, band) => {
    for (const x of intervals) {
      if ((endByX.get(String(x)) ?? -Infinity) > cuts[band]) continue;
      let [first, last] = [band, band];
      while (covers(first - 1, x)) first--;
      while (covers(last + 1, x)) last++;
      slabs.push({ x, z: [cuts[first], cuts[last + 1]] });
      endByX.set(String(x), cuts[last + 1]);
    }
  });
  return slabs;
}

/** Metres. Edges closer than this, or than two steps of a 32-bit float, were meant to meet. */
const ROUNDING = { metres: 0.0015, share: 2.4e-7 };

/** Makes edges that differ only by rounding equal, so that tiles which were meant to meet leave no crack. */
export function closeRoundingGaps(ground: readonly GroundRect[]): GroundRect[] {
  const [snapX, snapZ] = (['x', 'z'] as const).map((axis) => {
    const snapped = new Map<number, number>();
    let anchor = -Infinity;
    for (const edge of ground.flatMap((rect) => rect[axis]).sort((a, b) => a - b)) {
      if (edge - anchor > Math.max(ROUNDING.metres, ROUNDING.share * Math.abs(edge))) anchor = edge;
      snapped.set(edge, anchor);
    }
    return (edges: Interval): Interval => {
      const [low, high] = edges.map((edge) => snapped.get(edge) as number);
      return low < high ? [low, high] : edges;
    };
  });
  return ground.map(({ x, z }) => ({ x: snapX(x), z: snapZ(z) }));
}
