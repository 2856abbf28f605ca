// Round shapes are polyhedra, so that what is drawn, what collides and what is baked are the same triangles.
import { cosDegrees, sinDegrees } from '../../math/portable';
import { boundsOf, centerOf, mapVertices, type Primitive, sizeOf, type TriangleMesh } from './geometry';

/** Enough for a course's round shapes to lie within 1% of the radius (2% for a sphere). */
const SMOOTH_SIDES = 24;

/** A horizontal ring of the outline. Radius 0 is a single point. */
type Ring = [y: number, radius: number];

function lathe(rings: readonly Ring[], around: readonly [x: number, z: number][]): TriangleMesh {
  const sides = around.length;
  const vertices: number[] = [];
  const rows = rings.map(([y, radius]) => {
    const first = vertices.length / 3;
    for (const [x, z] of radius === 0 ? [[0, 0]] : around) vertices.push(x * radius, y, z * radius);
    return around.map((_, side) => first + (radius === 0 ? 0 : side));
  });
  const indices: number[] = [];
  const addTriangle = (a: number, b: number, c: number): void => {
    if (a !== b && b !== c && a !== c) indices.push(a, b, c);
  };
  for (let row = 1; row < rows.length; row++) {
    const [below, above] = [rows[row - 1], rows[row]];
    for (let side = 0; side < sides; side++) {
      const next = (side + 1) % sides;
      addTriangle(below[side], below[next], above[next]);
      addTriangle(below[side], above[next], above[side]);
    }
  }
  const [bottom, top] = [rows[0], rows[rows.length - 1]];
  for (let side = 2; side < sides; side++) {
    addTriangle(bottom[0], bottom[side], bottom[side - 1]);
    addTriangle(top[0], top[side - 1], top[side]);
  }
  return { vertices, indices };
}

function outline(shape: Primitive, sides: number, taper: number): Ring[] {
  if (shape !== 'sphere') {
    return [
      [-1, 1],
      [1, shape === 'cone' ? 0 : taper],
    ];
  }
  const bands = Math.max(2, Math.round(sides / 2));
  return Array.from({ length: bands + 1 }, (_, band): Ring => {
    const degrees = (180 * band) / bands;
    return [-cosDegrees(degrees), sinDegrees(degrees)];
  });
}

const SQUARE: [number, number][] = [
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
];

/** A ramp that rises toward +z. Its corners are the base's four, then the top edge's two. */
const WEDGE: TriangleMesh = {
  vertices: [-1, -1, -1, 1, -1, -1, 1, -1, 1, -1, -1, 1, 1, 1, 1, -1, 1, 1].map((half) => half / 2),
  indices: [0, 1, 2, 0, 2, 3, 0, 5, 4, 0, 4, 1, 3, 2, 4, 3, 4, 5, 1, 4, 2, 0, 3, 5],
};

/** A convex mesh that exactly fills the unit cube about the origin. `taper` scales the top of a box or cylinder. */
export function unitPrimitive(shape: Primitive, sides = SMOOTH_SIDES, taper = 1): TriangleMesh {
  if (shape === 'wedge') return WEDGE;
  const circle = Array.from({ length: sides }, (_, side): [number, number] => {
    const degrees = (360 * side) / sides;
    return [sinDegrees(degrees), cosDegrees(degrees)];
  });
  const { vertices, indices } = lathe(outline(shape, sides, taper), shape === 'box' ? SQUARE : circle);
  const bounds = boundsOf(vertices);
  const [center, size] = [centerOf(bounds), sizeOf(bounds)];
  return {
    vertices: mapVertices(vertices, ([x, y, z]) => [
      (x - center[0]) / size[0],
      (y - center[1]) / size[1],
      (z - center[2]) / size[2],
    ]),
    indices,
  };
}
