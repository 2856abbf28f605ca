// Obstacles and ground as convex pieces. Each piece is a set of planes, which are pushed out by the body's radius.
import type { Content, Mesh, Obstacle, World } from '../../../../../types/content';
import { type Bounds, GROUND_DEPTH, type Vec3 } from '../../model/geometry';
import { rotationOf } from '../../model/shapes';

/** An obstacle or a slab of ground. */
export interface Solid extends Bounds {
  obstacle: Obstacle;
  /** Its own x, y and z axes in the world. */
  axes: Vec3[];
  /** Its outline from above is a rectangle square to the track, and its top is one plane. */
  isSquare: boolean;
  pieces: Piece[] | null;
}

export interface Piece extends Bounds {
  solid: Solid;
  /** In the world, as x, y, z in turn. */
  vertices: number[];
  /** Three vertices for each face. Null for a lone triangle. */
  faces: number[] | null;
  /** For each plane, its outward unit normal and its distance from the origin. Upright planes come first. */
  planes: number[] | null;
}

/** A plane whose normal has less of an upward part than this is upright. */
export const UPRIGHT = 1e-4;

/** One of each opposite pair of the 26 directions from a cube's centre to its faces, edges and corners. */
const BEVELS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Vec3 => [x, y, z])))
  .slice(0, 13);

function solidOf(obstacle: Obstacle): Solid {
  const { shape, position, size, yaw, pitch, roll } = obstacle;
  const rotate = rotationOf(obstacle);
  const axes = [rotate([1, 0, 0]), rotate([0, 1, 0]), rotate([0, 0, 1])];
  const half = (i: number): number =>
    (Math.abs(axes[0][i]) * size[0] + Math.abs(axes[1][i]) * size[1] + Math.abs(axes[2][i]) * size[2]) / 2;
  return {
    min: [position[0] - half(0), position[1] - half(1), position[2] - half(2)],
    max: [position[0] + half(0), position[1] + half(1), position[2] + half(2)],
    obstacle,
    axes,
    isSquare: (shape === 'box' || shape === 'wedge') && yaw % 90 === 0 && pitch === 0 && roll === 0,
    pieces: null,
  };
}

export function solidsOf({ obstacles, ground }: Content): Solid[] {
  const slabs = ground.map(
    ({ x, z }): Obstacle => ({
      name: 'ground',
      shape: 'box',
      position: [(x[0] + x[1]) / 2, -GROUND_DEPTH / 2, (z[0] + z[1]) / 2],
      size: [x[1] - x[0], GROUND_DEPTH, z[1] - z[0]],
      yaw: 0,
      pitch: 0,
      roll: 0,
      hazard: false,
    }),
  );
  return obstacles.concat(slabs).map(solidOf);
}

function cross(u: Vec3, v: Vec3): Vec3 {
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

function edge(vertices: number[], from: number, to: number): Vec3 {
  const [a, b] = [3 * from, 3 * to];
  return [vertices[b] - vertices[a], vertices[b + 1] - vertices[a + 1], vertices[b + 2] - vertices[a + 2]];
}

const normalOf = (vertices: number[], a: number, b: number, c: number): Vec3 =>
  cross(edge(vertices, a, b), edge(vertices, a, c));

const facesByMesh = new WeakMap<Mesh, number[]>();

/** One triangle for each plane of a convex mesh. */
function facesOf(mesh: Mesh): number[] {
  const known = facesByMesh.get(mesh);
  if (known) return known;
  const { vertices, indices } = mesh;
  const byNormal = new Map<number, number[]>();
  for (let i = 0; i < indices.length; i += 3) {
    const [x, y, z] = normalOf(vertices, indices[i], indices[i + 1], indices[i + 2]);
    const scale = 1000 / Math.sqrt(x * x + y * y + z * z);
    const key = (Math.round(x * scale) * 4096 + Math.round(y * scale)) * 4096 + Math.round(z * scale);
    if (scale < Infinity) byNormal.set(key, indices.slice(i, i + 3));
  }
  const faces = [...byNormal.values()].flat();
  facesByMesh.set(mesh, faces);
  return faces;
}

function pieceOf(solid: Solid, vertices: number[], faces: number[] | null): Piece {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < vertices.length; i++) {
    min[i % 3] = Math.min(min[i % 3], vertices[i]);
    max[i % 3] = Math.max(max[i % 3], vertices[i]);
  }
  return { min, max, solid, vertices, faces, planes: null };
}

/** A mesh that is not convex gives a piece for each triangle. */
export function piecesOf(solid: Solid, world: World): Piece[] {
  const { shape, position, size } = solid.obstacle;
  const [u, v, w] = solid.axes;
  const pieces: Piece[] = [];
  for (const mesh of world.shape(shape)) {
    const placed: number[] = [];
    for (let i = 0; i < mesh.vertices.length; i += 3) {
      const x = mesh.vertices[i] * size[0];
      const y = mesh.vertices[i + 1] * size[1];
      const z = mesh.vertices[i + 2] * size[2];
      for (let axis = 0; axis < 3; axis++) placed.push(position[axis] + x * u[axis] + y * v[axis] + z * w[axis]);
    }
    if (mesh.enclosure === 'convex') pieces.push(pieceOf(solid, placed, facesOf(mesh)));
    for (let i = 0; i < mesh.indices.length && mesh.enclosure !== 'convex'; i += 3) {
      const corners = mesh.indices.slice(i, i + 3).flatMap((index) => placed.slice(3 * index, 3 * index + 3));
      pieces.push(pieceOf(solid, corners, null));
    }
  }
  return pieces;
}

/** Its faces, and bevels that round off its edges and corners once the planes are pushed out. */
export function planesOf({ vertices, faces, solid }: Piece): number[] {
  const upright: number[] = [];
  const tilted: number[] = [];

  function add(x: number, y: number, z: number, distance: number): void {
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    if (scale === Infinity) return;
    (Math.abs(y * scale) < UPRIGHT ? upright : tilted).push(x * scale, y * scale, z * scale, distance * scale);
  }

  /** Adds the two planes that hold the piece between them. */
  function addPair(x: number, y: number, z: number): void {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < vertices.length; i += 3) {
      const distance = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
      if (distance < low) low = distance;
      if (distance > high) high = distance;
    }
    add(x, y, z, high);
    add(-x, -y, -z, -low);
  }

  if (!faces) {
    const normal = normalOf(vertices, 0, 1, 2);
    addPair(...normal);
    for (let i = 0; i < 3; i++) addPair(...cross(normal, edge(vertices, i, (i + 1) % 3)));
  }
  for (let i = 0; faces && i < faces.length; i += 3) {
    const n = normalOf(vertices, faces[i], faces[i + 1], faces[i + 2]);
    const a = 3 * faces[i];
    add(n[0], n[1], n[2], n[0] * vertices[a] + n[1] * vertices[a + 1] + n[2] * vertices[a + 2]);
  }
  const [u, v, w] = solid.axes;
  for (const b of BEVELS) {
    addPair(
      b[0] * u[0] + b[1] * v[0] + b[2] * w[0],
      b[0] * u[1] + b[1] * v[1] + b[2] * w[1],
      b[0] * u[2] + b[1] * v[2] + b[2] * w[2],
    );
  }
  return upright.concat(tilted);
}
