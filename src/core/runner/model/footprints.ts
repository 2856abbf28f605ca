// What a tile's objects put in a standing player's way, seen from above.

import type { Span } from '../../analysis/chart-basics';
import { convexHull, type Point } from '../../math/convex-hull';
import type { Interval, WorldObject } from './geometry';
import { convexPieces, placeObject, type ShapeLibrary, type Solid } from './shapes';

/** A convex polygon, as [z, x] corners. */
export type Footprint = Point[];

/** Metres. Just under the ground, so that rounding cannot drop the base of a mesh that stands on it. */
const FLOOR = -1e-6;
/** A mesh of more triangles than this counts as its convex outline, since the work grows with their square. */
const MAX_TRIANGLES = 500;

/** The outline of what lies between the ground and `height`. Empty for a solid that is wholly above or below. */
export function footprintBelow({ vertices, indices, object: { position } }: Solid, height: number): Footprint {
  const corner = (index: number): number[] => position.map((origin, axis) => origin + vertices[3 * index + axis]);
  const points = indices.flatMap((index, i) => {
    const [x, y, z] = corner(index);
    const [nextX, nextY, nextZ] = corner(indices[i % 3 === 2 ? i - 2 : i + 1]);
    const crossings = [FLOOR, height]
      .filter((level) => y < level && nextY > level)
      .map((level) => (level - y) / (nextY - y));
    const shares = y >= FLOOR && y <= height ? [0, ...crossings] : crossings;
    return shares.map((share): Point => [z + share * (nextZ - z), x + share * (nextX - x)]);
  });
  return convexHull(points);
}

export function footprintsOf(objects: readonly WorldObject[], shapes: ShapeLibrary, height: number): Footprint[] {
  return objects
    .flatMap((object) => placeObject(object, shapes).solids)
    .filter(({ bounds }) => bounds.min[1] < height && bounds.max[1] > 0)
    .flatMap((solid) => (solid.indices.length <= 3 * MAX_TRIANGLES ? convexPieces(solid) : [solid]))
    .map((solid) => footprintBelow(solid, height))
    .filter((footprint) => footprint.length > 1);
}

/** Where the line across the track at `z` meets a footprint. */
export function crossing(footprint: Footprint, z: number): Interval | null {
  let [left, right] = [Infinity, -Infinity];
  footprint.forEach(([z0, x0], i) => {
    const [z1, x1] = footprint[(i + 1) % footprint.length];
    if (z0 === z1 || z < Math.min(z0, z1) || z > Math.max(z0, z1)) return;
    const x = x0 + ((z - z0) / (z1 - z0)) * (x1 - x0);
    [left, right] = [Math.min(left, x), Math.max(right, x)];
  });
  return left <= right ? [left, right] : null;
}

export function rectangle([near, far]: Span, [left, right]: Span): Point[] {
  return [
    [near, left],
    [far, left],
    [far, right],
    [near, right],
  ];
}

export function footprint({ vertices, object }: Solid): Point[] {
  const [x, , z] = object.position;
  return convexHull(
    Array.from({ length: vertices.length / 3 }, (_, i): Point => [z + vertices[3 * i + 2], x + vertices[3 * i]]),
  );
}
