// Splits a level's mesh into pieces that are quick to judge, without changing a triangle.
// Exporters often join a whole level into one mesh, which every stretch would otherwise have to carry.
import { boundsOf, sizeOf, type TriangleMesh } from '../../core/runner/model/geometry';
import { type Enclosure, enclosureOf } from '../../core/runner/model/meshes';
import { cornersOf, dot, normalOf, vectorLength } from '../triangles';

/** A larger closed piece is cut up like an open one, and so loses its inside. */
const MAX_CLOSED_TRIANGLES = 20_000;
/** Plans and the autopilot see a larger piece as its convex outline. It also bounds the test for convexity. */
const MAX_PIECE_TRIANGLES = 500;
/** Metres by which rounding to 1 mm may put a vertex outside a face. */
const CONVEX_TOLERANCE = 0.002;

export interface Piece extends TriangleMesh {
  enclosure: Enclosure;
}

function subMesh({ vertices, indices }: TriangleMesh, triangles: readonly number[]): TriangleMesh {
  const piece: TriangleMesh = { vertices: [], indices: [] };
  const renumbered = new Map<number, number>();
  for (const triangle of triangles) {
    for (let corner = 0; corner < 3; corner++) {
      const old = indices[3 * triangle + corner];
      if (!renumbered.has(old)) {
        renumbered.set(old, renumbered.size);
        piece.vertices.push(vertices[3 * old], vertices[3 * old + 1], vertices[3 * old + 2]);
      }
      piece.indices.push(renumbered.get(old) as number);
    }
  }
  return piece;
}

/** The triangles of each connected part, by union-find over the vertices. */
function connectedParts({ vertices, indices }: TriangleMesh): number[][] {
  const parents = Int32Array.from({ length: vertices.length / 3 }, (_, i) => i);
  function rootOf(vertex: number): number {
    let at = vertex;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }
  for (let i = 0; i < indices.length; i++) parents[rootOf(indices[i])] = rootOf(indices[i - (i % 3)]);
  const parts = new Map<number, number[]>();
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    const root = rootOf(indices[3 * triangle]);
    if (!parts.get(root)?.push(triangle)) parts.set(root, [triangle]);
  }
  return [...parts.values()];
}

/** Whether every vertex of a closed mesh lies behind every face, and it is not flat. */
function isConvex(mesh: TriangleMesh): boolean {
  const { vertices, indices } = mesh;
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    const corners = cornersOf(mesh, triangle);
    const normal = normalOf(corners);
    const [plane, slack] = [dot(normal, corners[0]), CONVEX_TOLERANCE * vectorLength(normal)];
    let deepest = 0;
    for (let i = 0; i < vertices.length; i += 3) {
      const height = normal[0] * vertices[i] + normal[1] * vertices[i + 1] + normal[2] * vertices[i + 2] - plane;
      if (height > slack) return false;
      deepest = Math.min(deepest, height);
    }
    if (slack > 0 && deepest > -slack) return false;
  }
  return true;
}

/** Halves a set of triangles across its longest side until each set is small. */
function halve(mesh: TriangleMesh, triangles: number[]): number[][] {
  if (triangles.length <= MAX_PIECE_TRIANGLES) return [triangles];
  const cornerAlong = (triangle: number, axis: number): number => mesh.vertices[3 * mesh.indices[3 * triangle] + axis];
  const step = Math.ceil(triangles.length / MAX_PIECE_TRIANGLES);
  const sample = triangles.filter((_, i) => i % step === 0);
  const size = sizeOf(boundsOf(sample.flatMap((triangle) => [0, 1, 2].map((axis) => cornerAlong(triangle, axis)))));
  const axis = size.indexOf(Math.max(...size));
  triangles.sort((a, b) => cornerAlong(a, axis) - cornerAlong(b, axis));
  const middle = Math.floor(triangles.length / 2);
  return [...halve(mesh, triangles.slice(0, middle)), ...halve(mesh, triangles.slice(middle))];
}

export function splitIntoPieces(mesh: TriangleMesh): Piece[] {
  const pieces: Piece[] = [];
  const surfaces: number[][] = [];
  for (const triangles of connectedParts(mesh)) {
    const part = triangles.length >= 4 && triangles.length <= MAX_CLOSED_TRIANGLES ? subMesh(mesh, triangles) : null;
    if (!part || enclosureOf(part) === 'open') surfaces.push(triangles);
    else
      pieces.push({
        ...part,
        enclosure: triangles.length <= MAX_PIECE_TRIANGLES && isConvex(part) ? 'convex' : 'closed',
      });
  }
  // A few separate surfaces, such as floors, stay apart. Many, such as leaves, are grouped by place.
  const groups = (surfaces.length > MAX_PIECE_TRIANGLES ? [surfaces.flat()] : surfaces).flatMap((set) =>
    halve(mesh, set),
  );
  return [...pieces, ...groups.map((triangles): Piece => ({ ...subMesh(mesh, triangles), enclosure: 'open' }))];
}

/** Whether it is a box with faces along the axes. */
export function isUprightBox({ vertices, enclosure }: Piece): boolean {
  if (enclosure !== 'convex' || vertices.length !== 24) return false;
  const { min, max } = boundsOf(vertices);
  return vertices.every((value, i) => value === min[i % 3] || value === max[i % 3]);
}
