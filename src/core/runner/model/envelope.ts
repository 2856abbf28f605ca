// The heights at which the body would overlap one solid, over a grid of places.
//
// A capsule overlaps a convex solid when the segment between its two sphere centres comes within a radius of it.
// Over each place that is one range of heights, found by lowering a sphere onto the solid's upward faces and raising
// one against its downward faces.

import { clamp } from '../../math/portable';
import type { TriangleMesh, Vec3 } from './geometry';

export type Triangle = [Vec3, Vec3, Vec3];

export interface Grid {
  /** Ascending. Cells lie between neighbouring lines. */
  xs: number[];
  zs: number[];
}

/** Heights of the sphere's centre, at each crossing of grid lines from (firstX, firstZ) on, row by row. */
export interface Envelope {
  firstX: number;
  firstZ: number;
  columns: number;
  rows: number;
  /** It overlaps the solid between these two; `high` is −Infinity where it never does. */
  low: Float64Array;
  high: Float64Array;
  /** The contact's normal at `high`, as x, y, z in turn. */
  normals: Float64Array;
}

/** Faces that tilt less than this from vertical are walls, whose top edge belongs to some other face. */
const MIN_TILT = 1e-6;

/** The index of the first line at or past `value`. */
export function firstLineFrom(lines: readonly number[], value: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function spanOf(points: readonly Vec3[], axis: number, margin: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) [low, high] = [Math.min(low, point[axis]), Math.max(high, point[axis])];
  return [low - margin, high + margin];
}

export function unitNormal([a, b, c]: Triangle): Vec3 {
  const [ux, uy, uz, wx, wy, wz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const [x, y, z] = [uy * wz - uz * wy, uz * wx - ux * wz, ux * wy - uy * wx];
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  return [x / length, y / length, z / length];
}

/** Where a lowered sphere comes to rest: its centre's height, and the point that it touches. Reused, for speed. */
const rest = { centerY: 0, x: 0, y: 0, z: 0 };

function restOnEdge(a: Vec3, b: Vec3, x: number, z: number, radius: number): void {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const dz = b[2] - a[2];
  const run = Math.sqrt(dx * dx + dz * dz);
  const aside = ((x - a[0]) * dz - (z - a[2]) * dx) / run;
  // The sphere's section in the edge's vertical plane is a circle.
  const sectionSquared = radius * radius - aside * aside;
  if (!(sectionSquared > 0)) return;
  const along = ((x - a[0]) * dx + (z - a[2]) * dz) / run;
  const uphill = dy * Math.sqrt(sectionSquared / (run * run + dy * dy));
  const share = clamp((along + uphill) / run, 0, 1);
  const riseSquared = sectionSquared - (share * run - along) * (share * run - along);
  if (riseSquared <= 0) return;
  const centerY = a[1] + share * dy + Math.sqrt(riseSquared);
  if (centerY <= rest.centerY) return;
  rest.centerY = centerY;
  rest.x = a[0] + share * dx;
  rest.y = a[1] + share * dy;
  rest.z = a[2] + share * dz;
}

function isLeftOf(a: Vec3, b: Vec3, x: number, z: number): boolean {
  return (b[2] - a[2]) * (x - a[0]) >= (b[0] - a[0]) * (z - a[2]);
}

function restOnTriangle([a, b, c]: Triangle, normal: Vec3, x: number, z: number, radius: number): void {
  rest.x = x - radius * normal[0];
  rest.z = z - radius * normal[2];
  if (
    normal[1] > MIN_TILT &&
    isLeftOf(a, b, rest.x, rest.z) &&
    isLeftOf(b, c, rest.x, rest.z) &&
    isLeftOf(c, a, rest.x, rest.z)
  ) {
    rest.y = a[1] - (normal[0] * (rest.x - a[0]) + normal[2] * (rest.z - a[2])) / normal[1];
    rest.centerY = rest.y + radius * normal[1];
    return;
  }
  rest.centerY = -Infinity;
  restOnEdge(a, b, x, z, radius);
  restOnEdge(b, c, x, z, radius);
  restOnEdge(c, a, x, z, radius);
}

/** The height of the centre of a sphere that is lowered onto an upward triangle; −Infinity if it misses. */
export function restingHeight(triangle: Triangle, normal: Vec3, x: number, z: number, radius: number): number {
  restOnTriangle(triangle, normal, x, z, radius);
  return rest.centerY;
}

/** Calls `visit` for each place where a sphere can rest on the triangle, with `rest` filled in. */
function lowerOnto(
  triangle: Triangle,
  normal: Vec3,
  grid: Grid,
  radius: number,
  visit: (ix: number, iz: number) => void,
): void {
  const [[left, right], [near, far]] = [spanOf(triangle, 0, radius), spanOf(triangle, 2, radius)];
  const firstX = firstLineFrom(grid.xs, left);
  for (let iz = firstLineFrom(grid.zs, near); grid.zs[iz] <= far; iz++) {
    for (let ix = firstX; grid.xs[ix] <= right; ix++) {
      restOnTriangle(triangle, normal, grid.xs[ix], grid.zs[iz], radius);
      if (rest.centerY > -Infinity) visit(ix, iz);
    }
  }
}

/** `triangles` close a convex solid. */
export function envelopeOf(triangles: readonly Triangle[], grid: Grid, radius: number): Envelope {
  const points = triangles.flat();
  // One line further on each side, so that every cell which touches the solid has all its corners here.
  const [[firstX, endX], [firstZ, endZ]] = [0, 2].map((axis) => {
    const lines = axis === 0 ? grid.xs : grid.zs;
    const [low, high] = spanOf(points, axis, radius);
    return [Math.max(0, firstLineFrom(lines, low) - 1), Math.min(lines.length, firstLineFrom(lines, high) + 2)];
  });
  const [columns, rows] = [endX - firstX, endZ - firstZ];
  const filled = (value: number): Float64Array => new Float64Array(columns * rows).fill(value);
  const [low, high] = [filled(Infinity), filled(-Infinity)];
  const normals = new Float64Array(3 * columns * rows);

  for (const triangle of triangles) {
    const normal = unitNormal(triangle);
    if (normal[1] > MIN_TILT) {
      lowerOnto(triangle, normal, grid, radius, (ix, iz) => {
        const i = (iz - firstZ) * columns + ix - firstX;
        if (rest.centerY <= high[i]) return;
        high[i] = rest.centerY;
        normals[3 * i] = (grid.xs[ix] - rest.x) / radius;
        normals[3 * i + 1] = (rest.centerY - rest.y) / radius;
        normals[3 * i + 2] = (grid.zs[iz] - rest.z) / radius;
      });
    }
    if (normal[1] < -MIN_TILT) {
      const upturned = triangle.map(([x, y, z]): Vec3 => [x, -y, z]).reverse() as Triangle;
      lowerOnto(upturned, [normal[0], -normal[1], normal[2]], grid, radius, (ix, iz) => {
        const i = (iz - firstZ) * columns + ix - firstX;
        low[i] = Math.min(low[i], -rest.centerY);
      });
    }
  }
  return { firstX, firstZ, columns, rows, low, high, normals };
}

/**
 * The same for a lone triangle, with no arrays to fill, since a terrain has very many. `visit` gets
 * each place where the sphere overlaps it, the heights between which it does, and the normal's y at the higher.
 */
export function visitSheet(
  [a, b, c]: Triangle,
  { xs, zs }: Grid,
  radius: number,
  visit: (ix: number, iz: number, low: number, high: number, normalY: number) => void,
): void {
  const [firstX, right] = [firstLineFrom(xs, Math.min(a[0], b[0], c[0]) - radius), Math.max(a[0], b[0], c[0]) + radius];
  const [firstZ, far] = [firstLineFrom(zs, Math.min(a[2], b[2], c[2]) - radius), Math.max(a[2], b[2], c[2]) + radius];
  if (!(xs[firstX] <= right && zs[firstZ] <= far)) return;
  const top: Triangle = unitNormal([a, b, c])[1] > -MIN_TILT ? [a, b, c] : [a, c, b];
  const upturned = top.map(([x, y, z]): Vec3 => [x, -y, z]) as Triangle;
  const [up, down] = [unitNormal(top), unitNormal(upturned)];
  for (let iz = firstZ; zs[iz] <= far; iz++) {
    for (let ix = firstX; xs[ix] <= right; ix++) {
      const high = restingHeight(top, up, xs[ix], zs[iz], radius);
      if (high === -Infinity) continue;
      const normalY = (high - rest.y) / radius;
      visit(ix, iz, -restingHeight(upturned, down, xs[ix], zs[iz], radius), high, normalY);
    }
  }
}

/** A mesh's triangles in the world. Its vertices are relative to its object's position. */
export function trianglesOf({ vertices, indices, object }: TriangleMesh & { object: { position: Vec3 } }): Triangle[] {
  const [x, y, z] = object.position;
  const corner = (i: number): Vec3 => {
    const at = 3 * indices[i];
    return [x + vertices[at], y + vertices[at + 1], z + vertices[at + 2]];
  };
  return Array.from({ length: indices.length / 3 }, (_, i) => [corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)]);
}
