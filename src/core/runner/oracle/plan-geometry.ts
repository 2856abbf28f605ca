// Faces and edges against a cell of the flood's grid, seen from above.
import { clamp } from '../../math/portable';
import type { Interval, Vec3 } from '../model/geometry';
import { dot, type Edge, type Face, minus } from './pieces';

export interface Rect {
  left: number;
  right: number;
  near: number;
  far: number;
}

type Polygon = [x: number, z: number][];

/** Metres. Shapes that overlap by less only share a border. */
export const HAIR = 1e-6;
/** A cell under more faces than this is not examined for holes, and counts as uncovered. */
const MAX_COVERING_FACES = 32;
/** A sloping edge is examined in this many parts. */
const EDGE_PARTS = 6;

/** The cell moved by (x, z), and widened on every side by `margin`. */
export function shifted({ left, right, near, far }: Rect, x: number, z: number, margin: number): Rect {
  return { left: left + x - margin, right: right + x + margin, near: near + z - margin, far: far + z + margin };
}

export function overlaps({ corners, min, max }: Face, { left, right, near, far }: Rect): boolean {
  if (max[0] < left + HAIR || min[0] > right - HAIR || max[2] < near + HAIR || min[2] > far - HAIR) return false;
  for (let i = 0; i < 3; i++) {
    const a = corners[i];
    const b = corners[(i + 1) % 3];
    const c = corners[(i + 2) % 3];
    const x = b[2] - a[2];
    const z = a[0] - b[0];
    const third = (c[0] - a[0]) * x + (c[2] - a[2]) * z;
    const middle = ((left + right) / 2 - a[0]) * x + ((near + far) / 2 - a[2]) * z;
    const spread = (Math.abs(x) * (right - left) + Math.abs(z) * (far - near)) / 2;
    if (middle - spread > Math.max(0, third) || middle + spread < Math.min(0, third)) return false;
  }
  return true;
}

/** A range that holds every height of the face within the cell. */
export function heightsOfFace({ corners, normal, min, max }: Face, { left, right, near, far }: Rect): Interval {
  if (Math.abs(normal[1]) < HAIR) return [min[1], max[1]];
  const a = corners[0];
  const middle = a[1] - (normal[0] * ((left + right) / 2 - a[0]) + normal[2] * ((near + far) / 2 - a[2])) / normal[1];
  const spread = (Math.abs(normal[0]) * (right - left) + Math.abs(normal[2]) * (far - near)) / Math.abs(2 * normal[1]);
  return [clamp(middle - spread, min[1], max[1]), clamp(middle + spread, min[1], max[1])];
}

/** The part of a segment that lies in the cell, as shares of its length. */
function sharesWithin(from: Vec3, to: Vec3, { left, right, near, far }: Rect): Interval {
  let [start, end] = [0, 1];
  for (let axis = 0; axis <= 2; axis += 2) {
    const run = to[axis] - from[axis];
    if (Math.abs(run) < HAIR) continue;
    const a = ((axis === 0 ? left : near) - from[axis]) / run;
    const b = ((axis === 0 ? right : far) - from[axis]) / run;
    start = Math.max(start, Math.min(a, b));
    end = Math.min(end, Math.max(a, b));
  }
  return [start, end];
}

/** A range that holds every height of the edge within the cell. */
export function heightsOfEdge({ from, to }: Edge, cell: Rect): Interval {
  const [start, end] = sharesWithin(from, to, cell);
  const [a, b] = [from[1] + start * (to[1] - from[1]), from[1] + end * (to[1] - from[1])];
  return [Math.min(a, b), Math.max(a, b)];
}

/** No point of the cell is nearer to the edge than this. */
export function minDistance({ from, to, min, max }: Edge, { left, right, near, far }: Rect): number {
  const gapX = Math.max(0, min[0] - right, left - max[0]);
  const gapZ = Math.max(0, min[2] - far, near - max[2]);
  const x = to[2] - from[2];
  const z = from[0] - to[0];
  const middle = ((left + right) / 2 - from[0]) * x + ((near + far) / 2 - from[2]) * z;
  const spread = (Math.abs(x) * (right - left) + Math.abs(z) * (far - near)) / 2;
  const toLine = (Math.abs(middle) - spread) / (Math.sqrt(x * x + z * z) || 1);
  return Math.max(Math.sqrt(gapX * gapX + gapZ * gapZ), toLine);
}

/** No sphere with its centre over the cell rests higher than this on the edge. */
export function highestRest({ from, to }: Edge, { left, right, near, far }: Rect, radius: number): number {
  const [x, y, z] = minus(to, from);
  const [start, end] = sharesWithin(from, to, shifted({ left, right, near, far }, 0, 0, radius));
  let highest = -Infinity;
  for (let i = 0; i < EDGE_PARTS; i++) {
    const a = start + ((end - start) * i) / EDGE_PARTS;
    const b = a + (end - start) / EDGE_PARTS;
    const gapX = Math.max(0, from[0] + Math.min(a * x, b * x) - right, left - from[0] - Math.max(a * x, b * x));
    const gapZ = Math.max(0, from[2] + Math.min(a * z, b * z) - far, near - from[2] - Math.max(a * z, b * z));
    const above = Math.sqrt(Math.max(0, radius * radius - gapX * gapX - gapZ * gapZ));
    highest = Math.max(highest, from[1] + Math.max(a * y, b * y) + above);
  }
  return highest;
}

/** Whether some point over the cell, at these heights, lies behind the plane through `point` that faces `toward`. */
function reachesBehind(point: Vec3, toward: Vec3, { left, right, near, far }: Rect, [low, high]: Interval): boolean {
  const x = ((toward[0] > 0 ? left : right) - point[0]) * toward[0];
  const y = ((toward[1] > 0 ? low : high) - point[1]) * toward[1];
  const z = ((toward[2] > 0 ? near : far) - point[2]) * toward[2];
  return x + y + z < -HAIR * Math.sqrt(dot(toward, toward));
}

/** False if, from all over the cell at these heights, some other part of the edge's triangles is nearer than the edge. */
export function canBeNearest({ from, to, wings }: Edge, isOfBox: boolean, cell: Rect, heights: Interval): boolean {
  const along = minus(to, from);
  const isClearOf = (wing: Vec3): boolean => {
    const [x, y, z] = minus(wing, from);
    const share = dot([x, y, z], along) / dot(along, along);
    const across: Vec3 = [x - share * along[0], y - share * along[1], z - share * along[2]];
    return dot(across, across) < HAIR * HAIR || reachesBehind(from, across, cell, heights);
  };
  const isPast = (end: Vec3, other: Vec3): boolean =>
    reachesBehind(end, minus(other, end), cell, heights) &&
    wings.every((wing) => reachesBehind(end, minus(wing, end), cell, heights));
  // The faces of a box are rectangles, so its corners add no directions to those of its edges.
  return wings.every(isClearOf) || (!isOfBox && (isPast(from, to) || isPast(to, from)));
}

/** The part of a convex polygon where `side` is positive. */
function clip(polygon: Polygon, side: (x: number, z: number) => number): Polygon {
  return polygon.flatMap((a, i): Polygon => {
    const b = polygon[(i + 1) % polygon.length];
    const [here, next] = [side(...a), side(...b)];
    const share = here / (here - next);
    const kept = here > 0 ? [a] : [];
    return here > 0 === next > 0 ? kept : [...kept, [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])]];
  });
}

/** Whether these upward faces, taken together, cover all of the cell. */
export function covers(faces: readonly Face[], { left, right, near, far }: Rect): boolean {
  if (faces.length === 0 || faces.length > MAX_COVERING_FACES) return false;
  let bare: Polygon[] = [
    [
      [left, near],
      [right, near],
      [right, far],
      [left, far],
    ],
  ];
  for (const { corners } of faces) {
    bare = bare.flatMap((polygon) => {
      let inside = polygon;
      const parts = corners.map((a, i) => {
        const b = corners[(i + 1) % 3];
        const [runX, runZ] = [b[0] - a[0], b[2] - a[2]];
        const length = Math.sqrt(runX * runX + runZ * runZ);
        const depth = (x: number, z: number): number => (runZ * (x - a[0]) - runX * (z - a[2])) / length + HAIR;
        const outside = clip(inside, (x, z) => -depth(x, z));
        inside = clip(inside, depth);
        return outside;
      });
      return parts.filter((part) => part.length > 2);
    });
  }
  return bare.length === 0;
}
