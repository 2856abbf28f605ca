// Where the feet might be: for each cell of a grid, the ranges of height that are not surely inside something.
import { GROUND_DEPTH, type GroundRect, type Interval, type TriangleMesh, type Vec3 } from '../world/geometry';
import { unitPrimitive } from '../world/primitives';
import type { Abilities } from './abilities';
import type { Arena } from './arena';
import { type Envelope, envelopeOf, type Grid, type Triangle } from './envelope';

/** The share of its radius by which the body is shrunk: Rapier's contacts are soft, and let it squeeze in a little. */
const SQUEEZE = 0.05;
/** Cells near something are at most the body's radius over this wide; over bare ground they are `COARSE_CELL` metres long. */
const CELLS_PER_RADIUS = 8;
const COARSE_CELL = 1;
/** A wide arena gets coarser cells, down to this many a radius, to stay near this many columns. */
const FEWEST_CELLS_PER_RADIUS = 4;
const COLUMNS = 100;

/** Part of a solid that the body might touch in a cell. Heights are of the feet. */
export interface Touch {
  /** It overlaps the solid somewhere in the cell between these. */
  low: number;
  high: number;
  /** From `ledgeLow` up, the rounded foot can catch a face gentle enough to stand on, which reaches `ledgeHigh`. */
  ledgeLow: number;
  ledgeHigh: number;
  /** From `slopeLow` up, a steep face can add `lift` to a jump. */
  slopeLow: number;
  lift: number;
  isGround: boolean;
}

export interface Cell {
  /** Heights at which the body overlaps something wherever in the cell it is. */
  blocked: Interval[];
  touches: Touch[];
}

export interface FreeSpace extends Grid {
  /** Row by row; undefined where there is nothing at all. */
  cells: (Cell | undefined)[];
}

function trianglesOf({ vertices, indices }: TriangleMesh, place: (point: Vec3) => Vec3): Triangle[] {
  const corner = (i: number): Vec3 => place(vertices.slice(3 * indices[i], 3 * indices[i] + 3) as Vec3);
  return Array.from({ length: indices.length / 3 }, (_, i) => [corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)]);
}

function slabTriangles({ x, z }: GroundRect): Triangle[] {
  return trianglesOf(unitPrimitive('box'), ([across, up, along]) => [
    x[across > 0 ? 1 : 0],
    up > 0 ? 0 : -GROUND_DEPTH,
    z[along > 0 ? 1 : 0],
  ]);
}

function gridFor({ xRange, startZ, goalZ, solids, ground, player }: Arena, radius: number): Grid {
  const width = xRange[1] - xRange[0];
  const fine = Math.min(
    Math.max(player.radius / CELLS_PER_RADIUS, width / COLUMNS),
    player.radius / FEWEST_CELLS_PER_RADIUS,
  );
  const columns = Math.max(1, Math.ceil(width / fine));
  // Lines just inside a box's reach let the two sides of a door close it, wherever it lies on the grid.
  const boxSides = solids
    .filter(({ part }) => part.isBox)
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
  const zs = [startZ[1] - fine];
  for (let z = zs[0]; z < goalZ[0]; zs.push(z)) {
    const isNearSomething = busy.some(
      ([near, far]) => z + COARSE_CELL > near - player.radius && z < far + player.radius,
    );
    z += isNearSomething ? fine : COARSE_CELL;
  }
  return { xs: xs.sort((a, b) => a - b), zs };
}

function addEnvelope(
  space: FreeSpace,
  envelope: Envelope,
  arena: Arena,
  abilities: Abilities,
  isGround: boolean,
): void {
  const { firstX, firstZ, columns, rows, low, high, normals, ledgeLow, ledgeHigh } = envelope;
  const { radius, height } = arena.player;
  const lifts = high.map((top, i) =>
    top > ledgeHigh[i] ? abilities.liftFrom([normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]]) : 0,
  );
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const a = row * columns + column;
      const [b, c, d] = [a + 1, a + columns, a + columns + 1];
      const least = (values: Float64Array): number => Math.min(values[a], values[b], values[c], values[d]);
      const most = (values: Float64Array): number => Math.max(values[a], values[b], values[c], values[d]);
      if (most(high) === -Infinity) continue;
      const index = (firstZ + row) * (space.xs.length - 1) + firstX + column;
      const cell = space.cells[index] ?? { blocked: [], touches: [] };
      space.cells[index] = cell;
      // The overlapping heights form a convex set, so what holds at all four corners holds between them.
      const blocked: Interval = [most(low) - height + radius, least(high) - radius];
      if (blocked[0] < blocked[1]) cell.blocked.push(blocked);
      cell.touches.push({
        low: least(low) - height + radius,
        high: most(high) - radius,
        ledgeLow: least(ledgeLow) - radius,
        ledgeHigh: most(ledgeHigh) - radius + SQUEEZE * radius,
        slopeLow: (least(high) > -Infinity ? least(high) : least(low)) - radius,
        lift: most(lifts),
        isGround,
      });
    }
  }
}

/** Null if the grid would have more than `mostCells`. */
export function mapFreeSpace(arena: Arena, abilities: Abilities, mostCells: number): FreeSpace | null {
  const radius = (1 - SQUEEZE) * arena.player.radius;
  const grid = gridFor(arena, radius);
  const cellCount = (grid.xs.length - 1) * (grid.zs.length - 1);
  if (cellCount > mostCells) return null;
  const space: FreeSpace = { ...grid, cells: new Array(cellCount) };
  const add = (triangles: Triangle[], isGround: boolean): void =>
    addEnvelope(space, envelopeOf(triangles, grid, radius, abilities.ledgeNormalY), arena, abilities, isGround);
  for (const slab of arena.ground) add(slabTriangles(slab), true);
  for (const solid of arena.solids) {
    const [x, y, z] = solid.object.position;
    add(
      trianglesOf(solid, (point) => [point[0] + x, point[1] + y, point[2] + z]),
      false,
    );
  }
  return space;
}
