// What a tile's objects put in a standing player's way, seen from above.

import type { Span } from '../../analysis/chart-basics';
import { convexHull, type Point } from '../../math/convex-hull';
import type { WorldObject } from './geometry';
import { convexPieces, placeObject, type ShapeLibrary, type Solid } from './shapes';

/** A convex polygon, as [z, x] corners. */
export type Footprint = Point[];

/** Metres. Just under the ground, so that rounding cannot drop the base of a mesh that stands on it. */
const FLOOR = -1e-6;
/** A mesh of more triangles than this counts as its convex outline, since the work grows with their square. */
const MAX_TRIANGLES = 500;

/** The outline of what lies between the ground and `height`. Empty for a solid that is wholly above or below. */
export function footprintBelow({ vertices, indices, object: { position } }: Solid, height: number): Footprint {
  const points: Point[] = [];
  const yAt = (index: number): number => position[1] + vertices[3 * index + 1];
  const pointAt = (index: number): Point => [position[2] + vertices[3 * index + 2], position[0] + vertices[3 * index]];
  for (const index of new Set(indices)) if (yAt(index) >= FLOOR && yAt(index) <= height) points.push(pointAt(index));
  // Adds the points where an edge passes through either level.
  indices.forEach((index, i) => {
    const next = indices[i % 3 === 2 ? i - 2 : i + 1];
    for (const level of [FLOOR, height]) {
      if (yAt(index) >= level || yAt(next) <= level) continue;
      const share = (level - yAt(index)) / (yAt(next) - yAt(index));
      const [[z, x], [nextZ, nextX]] = [pointAt(index), pointAt(next)];
      points.push([z + share * (nextZ - z), x + share * (nextX - x)]);
    }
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
