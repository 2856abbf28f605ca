// Builds a model's collider: a box, convex hulls or its own mesh.
import quickHull from 'quickhull3d';
import { formatNames, formatNumber } from '../core/analysis/format';
import { sum } from '../core/analysis/statistics';
import { InputError } from '../core/input-error';
import type { COLLIDERS, ModelMesh, Prefab } from '../core/runner/model/catalogue';
import { boundsOf, centerOf, sizeOf, unionBounds, type Vec3 } from '../core/runner/model/geometry';
import { MIN_MODEL_THICKNESS, PRIMITIVE_COLOR } from '../core/runner/model/shapes';
import { cornersOf, dot, normalOf, pointAt, vectorLength } from './triangles';

const MAX_COLLIDER_TRIANGLES = 20_000;
/** A part with more vertices is reduced to its farthest vertex in each of DIRECTIONS. */
const MAX_HULL_POINTS = 256;

const STEPS = [-3, -2, -1, 0, 1, 2, 3];
/** The 218 lattice points on the surface of a cube. */
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter((direction) =>
  direction.some((step) => Math.abs(step) === 3),
);

function farthest<T>(items: readonly T[], reach: (item: T) => number): T {
  let [best, max] = [items[0], -Infinity];
  for (const item of items) {
    const value = reach(item);
    if (value > max) [best, max] = [item, value];
  }
  return best;
}

function outerPoints({ vertices }: ModelMesh): Vec3[] {
  const points = Array.from({ length: vertices.length / 3 }, (_, i) => pointAt(vertices, i));
  if (points.length <= MAX_HULL_POINTS) return points;
  const size = sizeOf(boundsOf(vertices));
  // Scaled to the part's proportions, so that a long part is followed as closely as a round one.
  const scaled = DIRECTIONS.map(
    (direction) => direction.map((step, axis) => step / Math.max(size[axis], MIN_MODEL_THICKNESS)) as Vec3,
  );
  return [...new Set(scaled.map((direction) => farthest(points, (point) => dot(point, direction))))];
}

/** The unit normal of a flat mesh: one whose points lie within about 2 mm of the plane of its largest triangle. */
function flatNormal(mesh: ModelMesh, points: readonly Vec3[]): Vec3 | null {
  const normals = Array.from({ length: mesh.indices.length / 3 }, (_, i) => normalOf(cornersOf(mesh, i)));
  const largest = farthest(normals, vectorLength);
  const normal = largest.map((value) => value / vectorLength(largest)) as Vec3;
  const heights = points.map((point) => dot(point, normal));
  return Math.max(...heights) - Math.min(...heights) < MIN_MODEL_THICKNESS / 10 ? normal : null;
}

function hullOf(mesh: ModelMesh, onFlat: (part: string) => void): ModelMesh {
  const outer = outerPoints(mesh);
  const normal = flatNormal(mesh, outer);
  if (normal) onFlat(mesh.name);
  const offsets = [-MIN_MODEL_THICKNESS / 2, MIN_MODEL_THICKNESS / 2];
  const points = normal
    ? outer.flatMap((point) =>
        offsets.map((offset) => point.map((value, axis) => value + offset * normal[axis]) as Vec3),
      )
    : outer;
  const corners = quickHull(points).flat();
  const used = [...new Set(corners)];
  return { ...mesh, vertices: used.flatMap((i) => points[i]), indices: corners.map((i) => used.indexOf(i)) };
}

export function withCollider(
  meshes: ModelMesh[],
  collider: (typeof COLLIDERS)[number],
  file: string,
  note: (text: string) => void,
): Pick<Prefab, 'parts' | 'model'> {
  const model = { file, collider, meshes, hulls: [] };
  const onFlat = (what: string): void =>
    note(`${file}: ${what} is flat, so its collider is made ${100 * MIN_MODEL_THICKNESS} cm thick.`);
  if (collider === 'hull') {
    const flat: string[] = [];
    const hulls = meshes.map((mesh) => hullOf(mesh, (name) => flat.push(name)));
    if (flat.length > 0)
      onFlat(flat.length > 1 ? `each of ${flat.length} parts (${formatNames([...new Set(flat)])})` : flat[0]);
    return { parts: [], model: { ...model, hulls } };
  }
  const bounds = unionBounds(meshes.map(({ vertices }) => boundsOf(vertices)));
  const isFlat = sizeOf(bounds).some((length) => length < MIN_MODEL_THICKNESS);
  if (collider === 'box') {
    if (isFlat) onFlat('the model');
    const size = sizeOf(bounds).map((length) => Math.max(length, MIN_MODEL_THICKNESS)) as Vec3;
    return { parts: [{ name: 'box', shape: 'box', position: centerOf(bounds), size, color: PRIMITIVE_COLOR }], model };
  }
  const triangles = sum(meshes.map(({ indices }) => indices.length / 3));
  if (triangles > MAX_COLLIDER_TRIANGLES) {
    throw new InputError(
      `${file}: found ${formatNumber(triangles)} triangles, expected at most ${formatNumber(MAX_COLLIDER_TRIANGLES)} in a mesh collider. Simplify it, or use "collider": "hull".`,
    );
  }
  if (isFlat) note(`${file} is flat. It collides as a sheet without thickness, from both sides.`);
  return { parts: [], model };
}
