// The arena's geometry as the flood reads it: convex pieces, each with its faces and its real edges.
import { type Triangle, unitNormal } from '../model/envelope';
import { type Bounds, GROUND_DEPTH, type Interval, mapVertices, type Vec3 } from '../model/geometry';
import { unitPrimitive } from '../model/primitives';
import { isUprightBox, type Solid } from '../model/shapes';
import type { Arena } from './arena';

/** Directions that differ by less than this, in radians, are the same. */
export const MIN_ANGLE = 1e-4;
/** The work of reading one triangle, in the units of `spend`. */
const TRIANGLE_WORK = 20;

export interface Face extends Bounds {
  corners: Triangle;
  normal: Vec3;
}

export interface Edge extends Bounds {
  from: Vec3;
  to: Vec3;
  /** A sphere can meet it from above, and from below. */
  isUpward: boolean;
  isDownward: boolean;
  /** The far corners of the one or two triangles that meet at it. */
  wings: Vec3[];
}

export interface Outline {
  faces: Face[];
  edges: Edge[];
  /** The faces that a sphere meets from above, and those that it meets from below, turned upside down. */
  tops: Face[];
  bottoms: Face[];
}

/** A slab of ground, a convex solid, or one triangle of a mesh. */
export interface Piece extends Bounds {
  kind: 'ground' | 'obstacle' | 'hazard';
  /** For x, y and z: its section is the same all along that axis, so the grid needs lines only near its ends. */
  isUniform: readonly boolean[];
  /** Rapier holds it as a convex hull, against which a ray is cast less exactly. */
  isHull: boolean;
  /** Made on demand, since a flood seldom reaches every piece. */
  outline(): Outline;
}

/** Counts work, and throws once there has been too much. One unit is about one test of a face against a cell. */
export type Spend = (work: number) => void;

type Mesh = Pick<Solid, 'vertices' | 'indices'> & { object: { position: Vec3 } };

const NOT_UNIFORM = [false, false, false];

export const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function boundsAround(a: Vec3, b: Vec3, c: Vec3): Bounds {
  return {
    min: [Math.min(a[0], b[0], c[0]), Math.min(a[1], b[1], c[1]), Math.min(a[2], b[2], c[2])],
    max: [Math.max(a[0], b[0], c[0]), Math.max(a[1], b[1], c[1]), Math.max(a[2], b[2], c[2])],
  };
}

function faceOf(corners: Triangle): Face {
  const { min, max } = boundsAround(...corners);
  return { min, max, corners, normal: unitNormal(corners) };
}

function upsideDown({ corners: [a, b, c] }: Face): Face {
  return faceOf([c, b, a].map(([x, y, z]) => [x, -y, z]) as Triangle);
}

function vertexOf({ vertices, object: { position } }: Mesh, index: number): Vec3 {
  const i = 3 * index;
  return [position[0] + vertices[i], position[1] + vertices[i + 1], position[2] + vertices[i + 2]];
}

/** `first` is where the triangle starts in `indices`. */
function triangleOf(mesh: Mesh, first: number): Triangle {
  const { indices } = mesh;
  return [vertexOf(mesh, indices[first]), vertexOf(mesh, indices[first + 1]), vertexOf(mesh, indices[first + 2])];
}

/** The vertex `steps` on from a place in `indices`, going round its triangle. */
function vertexAfter({ indices }: Mesh, place: number, steps: number): number {
  return indices[place - (place % 3) + ((place + steps) % 3)];
}

/** Null for the seam between two triangles in one plane.  */
function edgeOf(from: Vec3, to: Vec3, wings: Vec3[]): Edge | null {
  const along = minus(to, from);
  const { min, max } = boundsAround(from, to, to);
  const run = Math.sqrt(along[0] * along[0] + along[2] * along[2]);
  const length = Math.sqrt(dot(along, along));
  if (length === 0) return null;
  // Two axes at right angles to the edge: one level, and one as near to upward as can be.
  const isUpright = run < MIN_ANGLE * length;
  const [x, y, z] = isUpright ? [1, 1, 0] : [along[0] / run, along[1] / length, along[2] / run];
  const [aside, up]: Vec3[] = [
    [z, 0, -x],
    [-x * y, run / length, -z * y],
  ];
  const [a, b = a] = wings.map((wing) => {
    const [u, v] = [dot(minus(wing, from), aside), dot(minus(wing, from), up)];
    const size = Math.sqrt(u * u + v * v);
    return { aside: u / size, up: v / size };
  });
  const turn = a.aside * b.up - a.up * b.aside;
  if (Math.abs(turn) < MIN_ANGLE && a.aside * b.aside + a.up * b.up < 0) return null;
  // Nothing rests on an edge from which the solid itself goes straight up, and likewise downward.
  const isBare = (way: number): boolean =>
    !isUpright &&
    ![a, b].some((wing) => way * wing.up > 0 && Math.abs(wing.aside) < MIN_ANGLE) &&
    !(a.aside * b.aside < 0 && way * turn * a.aside > 0);

  return { min, max, from, to, isUpward: isBare(1), isDownward: isBare(-1), wings };
}

/** Returns a function that gives the edges of one of these triangles. A shared edge goes to only one of them. */
function edgeFinder(mesh: Mesh, triangles: readonly number[], spend: Spend): (first: number) => Edge[] {
  const unpaired = new Map<number, number>();
  // For each side of each triangle: the place of the side that it is joined to, or −1.
  const twins = new Int32Array(mesh.indices.length).fill(-1);
  for (const first of triangles) {
    spend(TRIANGLE_WORK);
    for (let place = first; place < first + 3; place++) {
      const [a, b] = [mesh.indices[place], vertexAfter(mesh, place, 1)];
      const key = Math.min(a, b) * mesh.vertices.length + Math.max(a, b);
      const twin = unpaired.get(key);
      if (twin === undefined) unpaired.set(key, place);
      else {
        [twins[place], twins[twin]] = [twin, place];
        unpaired.delete(key);
      }
    }
  }
  return (first) =>
    [first, first + 1, first + 2].flatMap((place) => {
      if (twins[place] > place) return [];
      const sides = twins[place] < 0 ? [place] : [place, twins[place]];
      const wings = sides.map((side) => vertexOf(mesh, vertexAfter(mesh, side, 2)));
      return edgeOf(vertexOf(mesh, mesh.indices[place]), vertexOf(mesh, vertexAfter(mesh, place, 1)), wings) ?? [];
    });
}

function outlineOf(faces: Face[], edges: Edge[], minTilt: number): Outline {
  const tops = faces.filter(({ normal }) => normal[1] > minTilt);
  return { faces, edges, tops, bottoms: faces.filter(({ normal }) => normal[1] < -minTilt).map(upsideDown) };
}

function convexPiece(mesh: Mesh, { min, max }: Bounds, kind: Piece['kind'], isHull: boolean, spend: Spend): Piece {
  const triangles = Array.from({ length: mesh.indices.length / 3 }, (_, i) => 3 * i);
  spend(TRIANGLE_WORK * triangles.length);
  const normals = triangles.map((first) => unitNormal(triangleOf(mesh, first)));
  const isSquare = (share: number): boolean => Math.abs(share) < 1e-9 || Math.abs(share) > 1 - 1e-12;
  return {
    min,
    max,
    kind,
    isHull,
    isUniform: [0, 1, 2].map((axis) => normals.every((normal) => isSquare(normal[axis]))),
    outline() {
      const faces = triangles.map((first) => faceOf(triangleOf(mesh, first)));
      return outlineOf(faces, triangles.flatMap(edgeFinder(mesh, triangles, spend)), 1e-6);
    },
  };
}

function meshPieces(mesh: Mesh, kind: Piece['kind'], isNear: (bounds: Bounds) => boolean, spend: Spend): Piece[] {
  const triangles: number[] = [];
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const isWanted = isNear(boundsAround(...triangleOf(mesh, first)));
    if (isWanted) triangles.push(first);
    // The high price keeps the pieces of a huge mesh from filling the memory.
    spend(isWanted ? 10 * TRIANGLE_WORK : 1);
  }
  const edgesOf = edgeFinder(mesh, triangles, spend);
  return triangles.map((first): Piece => {
    const { min, max } = boundsAround(...triangleOf(mesh, first));
    function outline(): Outline {
      const [a, b, c] = triangleOf(mesh, first);
      // A lone upright triangle is its own top and bottom.
      return outlineOf([faceOf([a, b, c]), faceOf([a, c, b])], edgesOf(first), -1e-6);
    }
    return { min, max, kind, isUniform: NOT_UNIFORM, isHull: false, outline };
  });
}

/** What a body with its centre in this part of the arena could touch, in order of where each starts. */
export function piecesIn({ ground, solids, xRange, player }: Arena, z: Interval, spend: Spend): Piece[] {
  const reach = 1.1 * player.radius;
  const isNear = ({ min, max }: Bounds): boolean =>
    max[2] > z[0] - reach && min[2] < z[1] + reach && max[0] > xRange[0] - reach && min[0] < xRange[1] + reach;
  const box = unitPrimitive('box');
  const slabs = ground
    .map((rect): Bounds => ({ min: [rect.x[0], -GROUND_DEPTH, rect.z[0]], max: [rect.x[1], 0, rect.z[1]] }))
    .filter(isNear)
    .map((bounds) => {
      const toCorner = (unit: Vec3) => unit.map((side, axis) => (side > 0 ? bounds.max : bounds.min)[axis]) as Vec3;
      const vertices = mapVertices(box.vertices, toCorner);
      return convexPiece(
        { vertices, indices: box.indices, object: { position: [0, 0, 0] } },
        bounds,
        'ground',
        false,
        spend,
      );
    });
  const others = solids
    .filter(({ bounds }) => isNear(bounds))
    .flatMap((solid) => {
      const kind = solid.object.hazard ? 'hazard' : 'obstacle';
      const isConvex = solid.part.enclosure === 'convex';
      return isConvex
        ? convexPiece(solid, solid.bounds, kind, !isUprightBox(solid), spend)
        : meshPieces(solid, kind, isNear, spend);
    });
  return [...slabs, ...others].sort((a, b) => a.min[2] - b.min[2]);
}
