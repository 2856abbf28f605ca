import { polygonHull } from 'd3-polygon';

export type Point = [number, number];

/** The corners of the convex hull, anticlockwise from the leftmost. Points on one line give its two ends. */
export function convexHull(points: Point[]): Point[] {
  const hull = polygonHull(points)?.reverse() ?? points;
  const first = hull.indexOf(hull.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])[0]);
  return [...hull.slice(first), ...hull.slice(0, first)];
}
