// Point-in-solid tests, for convex solids and for triangle meshes.
import type { TriangleMesh, Vec3 } from './geometry';

/** A closed mesh has an inside. An open one is only a surface. */
export type Enclosure = 'convex' | 'closed' | 'open';

/** A mesh is closed if each edge is used equally often in both directions. Coincident vertices must share an index. */
export function enclosureOf({ vertices, indices }: TriangleMesh): Enclosure {
  const balance = new Map<number, number>();
  indices.forEach((from, i) => {
    const to = indices[i % 3 === 2 ? i - 2 : i + 1];
    const edge = Math.min(from, to) * vertices.length + Math.max(from, to);
    balance.set(edge, (balance.get(edge) ?? 0) + Math.sign(to - from));
  });
  return [...balance.values()].every((sum) => sum === 0) ? 'closed' : 'open';
}

function isInsideConvex([x, y, z]: Vec3, { vertices: v, indices }: TriangleMesh): boolean {
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const [ux, uy, uz] = [v[b] - v[a], v[b + 1] - v[a + 1], v[b + 2] - v[a + 2]];
    const [wx, wy, wz] = [v[c] - v[a], v[c + 1] - v[a + 1], v[c + 2] - v[a + 2]];
    const outward =
      (uy * wz - uz * wy) * (x - v[a]) + (uz * wx - ux * wz) * (y - v[a + 1]) + (ux * wy - uy * wx) * (z - v[a + 2]);
    if (outward > 0) return false;
  }
  return true;
}

/** Metres. Moves the test ray off the edges of a model rounded to 1 mm, so that it never hits two triangles at once. */
const NUDGE = [1.234e-7, 3.571e-7];

/** A winding test: casts a ray upward, and counts up-facing triangles against down-facing ones. */
function isInsideClosed(point: Vec3, { vertices: v, indices }: TriangleMesh): boolean {
  const [x, y, z] = [point[0] + NUDGE[0], point[1], point[2] + NUDGE[1]];
  const area = (from: number, to: number): number => (v[from] - x) * (v[to + 2] - z) - (v[to] - x) * (v[from + 2] - z);
  let winding = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const [wa, wb, wc] = [area(b, c), area(c, a), area(a, b)];
    const isCrossed = wa * wb > 0 && wa * wc > 0;
    if (isCrossed && (wa * v[a + 1] + wb * v[b + 1] + wc * v[c + 1]) / (wa + wb + wc) > y) winding += Math.sign(wa);
  }
  return winding !== 0;
}

export function isInside(point: Vec3, mesh: TriangleMesh, enclosure: Enclosure): boolean {
  if (enclosure === 'open') return false;
  return enclosure === 'convex' ? isInsideConvex(point, mesh) : isInsideClosed(point, mesh);
}
