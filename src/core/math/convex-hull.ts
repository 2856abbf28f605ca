export type Point = [number, number];

/** The corners of the smallest convex polygon around `points`, anticlockwise. Andrew's monotone chain. */
export function convexHull(points: readonly Point[]): Point[] {
  const turnsLeft = (a: Point, b: Point, c: Point): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const chain = (ordered: readonly Point[]): Point[] => {
    const corners: Point[] = [];
    for (const point of ordered) {
      while (corners.length > 1 && !turnsLeft(corners[corners.length - 2], corners[corners.length - 1], point))
        corners.pop();
      corners.push(point);
    }
    return corners.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(sorted), ...chain(sorted.toReversed())];
}
