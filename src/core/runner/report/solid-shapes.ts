// Solids as the shapes of a plan, from above or from the side.
import type { PlanShape } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { groupBy } from '../../group-by';
import { convexHull, type Point } from '../../math/convex-hull';
import type { Solid } from '../model/shapes';
import { createSilhouette } from './silhouette';

/** Convex solids and meshes' triangles. A view with more is drawn as a silhouette, without outlines. */
const MAX_PIECES = 1200;

/** The coordinate that runs up or down the plan: x from above, and y from the side. */
export const VIEW_AXIS = { top: 0, side: 1 } as const;

export type SolidStyle = Pick<PlanShape, 'fill' | 'stroke' | 'opacity' | 'dashed'>;

export type SolidTone = 'alert' | 'secondary' | 'muted';

export function solidTone({ object }: Solid, isCulprit = false): SolidTone {
  return isCulprit ? 'alert' : object.hazard ? 'secondary' : 'muted';
}

export interface Projection {
  axis: 0 | 1;
  /** What lies outside these may be left out. */
  along: Span;
  across: Span;
  styleOf(solid: Solid): SolidStyle;
  /** Whether to draw a triangle. It is given as x, y, z for each corner. */
  keeps?(corners: Float64Array): boolean;
}

/** Visits the triangles in view, with their corners as along, across, along, and so on. The array is reused. */
function visitTriangles(solid: Solid, { axis, along, keeps }: Projection, visit: (flat: Float64Array) => void): void {
  const { vertices, indices } = solid;
  const { position } = solid.object;
  const [corners, flat] = [new Float64Array(9), new Float64Array(6)];
  for (let first = 0; first < indices.length; first += 3) {
    for (let i = 0; i < 9; i++)
      corners[i] = vertices[3 * indices[first + Math.floor(i / 3)] + (i % 3)] + position[i % 3];
    if (Math.max(corners[2], corners[5], corners[8]) < along[0]) continue;
    if (Math.min(corners[2], corners[5], corners[8]) > along[1] || keeps?.(corners) === false) continue;
    for (let i = 0; i < 3; i++) {
      flat[2 * i] = corners[3 * i + 2];
      flat[2 * i + 1] = corners[3 * i + axis];
    }
    visit(flat);
  }
}

function convexOutline({ vertices, object: { position } }: Solid, axis: 0 | 1): Point[] {
  const corner = (_: unknown, i: number): Point => [
    position[2] + vertices[3 * i + 2],
    position[axis] + vertices[3 * i + axis],
  ];
  return convexHull(Array.from({ length: vertices.length / 3 }, corner));
}

function asOneShape([outline, ...others]: Point[][], style: SolidStyle): PlanShape[] {
  return outline ? [{ outline, others, ...style }] : [];
}

/** A mesh may have openings, so only its triangles are filled. Those that are seen edge-on are drawn as lines. */
function meshShapes(solid: Solid, projection: Projection): PlanShape[] {
  const [faces, edges]: Point[][][] = [[], []];
  visitTriangles(solid, projection, ([a, b, c, d, e, f]) => {
    const hull = convexHull([
      [a, b],
      [c, d],
      [e, f],
    ]);
    const isEdgeOn = Math.abs((c - a) * (f - b) - (e - a) * (d - b)) < 1e-4;
    (isEdgeOn ? edges : faces).push(hull);
  });
  const { fill, opacity, stroke, dashed } = projection.styleOf(solid);
  return [...asOneShape(faces, { fill, opacity }), ...asOneShape(edges, { stroke: stroke ?? fill, dashed })];
}

const isConvex = ({ part }: Solid): boolean => part.enclosure === 'convex';

function countPieces(solids: readonly Solid[], projection: Projection): number {
  let count = 0;
  for (const solid of solids) {
    if (isConvex(solid)) count++;
    else visitTriangles(solid, projection, () => count++);
    if (count > MAX_PIECES) break;
  }
  return count;
}

/** One shape for each style. */
function silhouettes(solids: readonly Solid[], projection: Projection): PlanShape[] {
  const groups = groupBy(solids, (solid) => JSON.stringify(projection.styleOf(solid)));
  return [...groups.values()].flatMap((group) => {
    const silhouette = createSilhouette(projection.along, projection.across);
    for (const solid of group) {
      visitTriangles(solid, isConvex(solid) ? { ...projection, keeps: undefined } : projection, silhouette.add);
    }
    const { fill, opacity } = projection.styleOf(group[0]);
    return asOneShape(silhouette.rectangles(), { fill, opacity });
  });
}

/** Whether a triangle is too steep to stand on, with a slope over 60°. */
function isSteep([ax, ay, az, bx, by, bz, cx, cy, cz]: Float64Array): boolean {
  const [ux, uy, uz, vx, vy, vz] = [bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  return 3 * y * y < x * x + z * z;
}

/** A silhouette from above would hide all that stands on a floor, so steep faces are drawn over it. */
function walls(solids: readonly Solid[], projection: Projection): PlanShape[] {
  const silhouette = createSilhouette(projection.along, projection.across);
  for (const solid of solids) visitTriangles(solid, { ...projection, keeps: isSteep }, silhouette.add);
  return asOneShape(silhouette.rectangles(), { fill: 'muted', opacity: 0.6 });
}

export function solidShapes(all: readonly Solid[], projection: Projection): PlanShape[] {
  const { axis, along, styleOf } = projection;
  const solids = all.filter(({ bounds }) => bounds.max[2] >= along[0] && bounds.min[2] <= along[1]);
  if (countPieces(solids, projection) > MAX_PIECES) {
    return [...silhouettes(solids, projection), ...(axis === VIEW_AXIS.top ? walls(solids, projection) : [])];
  }
  return solids.flatMap((solid) =>
    isConvex(solid) ? [{ outline: convexOutline(solid, axis), ...styleOf(solid) }] : meshShapes(solid, projection),
  );
}
