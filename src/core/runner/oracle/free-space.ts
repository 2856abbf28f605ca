// Where the feet might be: for each cell of a grid, the ranges of height that are not surely inside something.

import { type Envelope, envelopeOf, type Grid, type Triangle, trianglesOf } from '../model/envelope';
import { GROUND_DEPTH, type GroundRect, type Interval, mapVertices, type Vec3 } from '../model/geometry';
import { unitPrimitive } from '../model/primitives';
import { convexPieces, isUprightBox } from '../model/shapes';
import { type Arena, isWithinReach } from './arena';

/** The share of its radius by which the body is shrunk: Rapier's contacts are soft, and let it squeeze in a little. */
const SQUEEZE = 0.05;
/** Cells near something are at most the body's radius over this wide; one row of them spans each bare length. */
const CELLS_PER_RADIUS = 8;
/** A wide arena gets coarser cells, down to this many a radius, to stay near this many columns. */
const FEWEST_CELLS_PER_RADIUS = 4;
const COLUMNS = 100;

/** Part of a solid that the body might touch in a cell. Heights are of the feet. */
export interface Touch {
  /** It overlaps the solid somewhere in the cell between these. */
  low: number;
  high: number;
  /** From this height up, the body can press on the solid's upward faces. */
  slopeLow: number;
  /** The piece touched, and the cell's first corner in it: `normalsOf` reads them. Most touches are never asked. */
  envelope: Envelope;
  firstCorner: number;
  solid: {
    isGround: boolean;
    /** The highest that the body can rest on it, where no other solid is in the way. */
    summit: number;
  };
}

export interface Cell {
  /** Heights at which the body overlaps something wherever in the cell it is. */
  blocked: Interval[];
  touches: Touch[];
  /** The highest that each solid's top may be straight below the body's centre, where the ground ray looks. */
  surfaces: number[];
}

export interface FreeSpace extends Grid {
  /** The side of a cell near a solid, in metres. */
  fineCell: number;
  /** Row by row; undefined where there is nothing at all. */
  cells: (Cell | undefined)[];
}

function slabTriangles({ x, z }: GroundRect): Triangle[] {
  const { vertices, indices } = unitPrimitive('box');
  const corners = mapVertices(vertices, ([across, up, along]) => [
    x[across > 0 ? 1 : 0],
    up > 0 ? 0 : -GROUND_DEPTH,
    z[along > 0 ? 1 : 0],
  ]);
  return trianglesOf({ vertices: corners, indices, object: { position: [0, 0, 0] } });
}

function gridFor(
  { xRange, entrances, goalZ, solids, ground, player }: Arena,
  radius: number,
): Omit<FreeSpace, 'cells'> {
  const width = xRange[1] - xRange[0];
  const fine = Math.min(
    Math.max(player.radius / CELLS_PER_RADIUS, width / COLUMNS),
    player.radius / FEWEST_CELLS_PER_RADIUS,
  );
  const columns = Math.max(1, Math.ceil(width / fine));
  // Lines just inside a box's reach let the two sides of a door close it, wherever it lies on the grid.
  const boxSides = solids
    .filter(isUprightBox)
    .flatMap(({ bounds }) => [bounds.min[0] - 0.999 * radius, bounds.max[0] + 0.999 * radius])
    .filter((x) => x > xRange[0] && x < xRange[1]);
  const xs = [
    ...Array.from({ length: columns + 1 }, (_, i) => xRange[0] + (width * i) / columns),
    ...new Set(boxSides),
  ];

  const busy: Interval[] = [
    ...solids.map(({ bounds }): Interval => [bounds.min[2], bounds.max[2]]),
    ...ground.flatMap(({ z }) => z.map((edge): Interval => [edge, edge])),
  ];
  const zs = [entrances[entrances.length - 1].z[1] - fine];
  for (let z = zs[0]; z < goalZ[0]; zs.push(z)) {
    const nextBusyZ = busy.reduce(
      (z0, [near, far]) => (far + player.radius > z ? Math.min(z0, near - player.radius) : z0),
      goalZ[0],
    );
    z = Math.max(z + fine, nextBusyZ - fine);
  }
  return { xs: xs.sort((a, b) => a - b), zs, fineCell: fine };
}

function cornersFrom(first: number, columns: number): number[] {
  return [first, first + 1, first + columns, first + columns + 1];
}

/** Of the contacts with the solid's upward faces, at those corners of the cell that lie over it. */
export function normalsOf({ envelope: { columns, high, normals }, firstCorner }: Touch): Vec3[] {
  return cornersFrom(firstCorner, columns)
    .filter((corner) => high[corner] > -Infinity)
    .map((corner) => [normals[3 * corner], normals[3 * corner + 1], normals[3 * corner + 2]]);
}

/** Calls `visit` for each cell that touches an envelope, with the indices of its corners in it. */
function forEachCell(
  space: FreeSpace,
  { firstX, firstZ, columns, rows, high }: Envelope,
  visit: (cell: Cell, corners: number[]) => void,
): void {
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const corners = cornersFrom(row * columns + column, columns);
      if (most(high, corners) === -Infinity) continue;
      const index = (firstZ + row) * (space.xs.length - 1) + firstX + column;
      space.cells[index] ??= { blocked: [], touches: [], surfaces: [] };
      visit(space.cells[index], corners);
    }
  }
}

function least(values: Float64Array, [a, b, c, d]: readonly number[]): number {
  return Math.min(values[a], values[b], values[c], values[d]);
}

function most(values: Float64Array, [a, b, c, d]: readonly number[]): number {
  return Math.max(values[a], values[b], values[c], values[d]);
}

/** `push` would give each of a great many short lists room for 17. */
function withAnother<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

function addPiece(
  space: FreeSpace,
  triangles: Triangle[],
  { radius, height }: Arena['player'],
  solid: Touch['solid'],
): void {
  const squeezed = (1 - SQUEEZE) * radius;
  const envelope = envelopeOf(triangles, space, squeezed);
  const { low, high, normals } = envelope;
  forEachCell(space, envelope, (cell, corners) => {
    // The overlapping heights form a convex set, so what holds at all four corners holds between them.
    const blocked: Interval = [most(low, corners) - height + radius, least(high, corners) - radius];
    if (blocked[0] < blocked[1]) cell.blocked = withAnother(cell.blocked, blocked);
    const inside = corners.filter((corner) => high[corner] > -Infinity);
    // On the solid's outline the sphere can be lower than at any corner, down to level with the point it touches.
    const outline = inside.length < 4 ? squeezed : 0;
    cell.touches = withAnother(cell.touches, {
      low: least(low, corners) - height + radius,
      high: most(high, corners) - radius,
      slopeLow: Math.min(...inside.map((corner) => high[corner] - outline * normals[3 * corner + 1])) - radius,
      envelope,
      firstCorner: corners[0],
      solid,
    });
  });
  // A sphere as wide as a cell, lowered at its corners, meets all that lies in it, and rests at least 0.7 radii above it.
  const probe = envelopeOf(triangles, space, space.fineCell);
  forEachCell(space, probe, (cell, corners) => {
    cell.surfaces = withAnother(cell.surfaces, most(probe.high, corners) - 0.7 * space.fineCell);
  });
}

/** Null if the grid would have more than `mostCells`. */
export function mapFreeSpace(arena: Arena, mostCells: number): FreeSpace | null {
  const grid = gridFor(arena, (1 - SQUEEZE) * arena.player.radius);
  const cellCount = (grid.xs.length - 1) * (grid.zs.length - 1);
  if (cellCount > mostCells) return null;
  const space: FreeSpace = { ...grid, cells: new Array(cellCount) };
  for (const slab of arena.ground)
    addPiece(space, slabTriangles(slab), arena.player, { isGround: true, summit: -Infinity });
  for (const solid of arena.solids) {
    const whole = { isGround: false, summit: -Infinity };
    for (const piece of convexPieces(solid).filter((part) => isWithinReach(part, arena.xRange, arena.player.radius))) {
      addPiece(space, trianglesOf(piece), arena.player, whole);
    }
  }
  for (const { blocked, touches } of space.cells.filter((cell) => cell !== undefined)) {
    for (const { high, solid } of touches) {
      if (!blocked.some(([from, to]) => from < high && high < to)) solid.summit = Math.max(solid.summit, high);
    }
  }
  return space;
}
