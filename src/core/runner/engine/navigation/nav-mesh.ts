// Joins baked chunks into one graph of polygons, in world coordinates.
//
// Detour, Recast's query library, is not used. A search that hits its node or path limit looks like a blockage, and its
// 32-bit tiles would need rebuilding at each origin shift. A flood fill says exactly how far a path can lead.
import type { Vec3 } from '../../model/geometry';
import { type BakedPolygon, CELL_HEIGHT, chunkStart, type NavGrid } from './chunks';

/** A connected set of polygons. */
export interface Region {
  /** The greatest z of any of its polygons. */
  zEnd: number;
}

export interface Portal {
  to: NavPolygon;
  /** The ends of the shared edge, in the winding order of the polygon being left. */
  from: Vec3;
  until: Vec3;
}

interface Outline {
  vertices: Vec3[];
  zStart: number;
  zEnd: number;
  /** False for a polygon that lies wholly on top of an obstacle, with ground beside or below it. */
  isOnGround: boolean;
}

export interface NavPolygon extends Outline {
  portals: Portal[];
  region: Region;
}

export interface NavMesh {
  grid: NavGrid;
  firstChunk: number;
  /** The polygons of each chunk from the first on. */
  chunks: NavPolygon[][];
  /** Where the baked ground ends. Nothing is known of what lies beyond. */
  zEnd: number;
}

const UNREACHED: Region = { zEnd: -Infinity };

function placeOutline({ vertices, isOverGap }: BakedPolygon, zOffset: number): Outline {
  const placed = vertices.map(([x, y, z]): Vec3 => [x, y, z + zOffset]);
  const zs = placed.map((vertex) => vertex[2]);
  return {
    vertices: placed,
    zStart: Math.min(...zs),
    zEnd: Math.max(...zs),
    isOnGround: isOverGap || placed.some((vertex) => vertex[1] <= CELL_HEIGHT),
  };
}

/** Caches each chunk's placed outlines: a chunk with obstacles is reused, unmoved, in about fifteen meshes. */
const lastPlaced = new WeakMap<readonly BakedPolygon[], { zOffset: number; outlines: Outline[] }>();

function placeChunk(baked: readonly BakedPolygon[], zOffset: number): NavPolygon[] {
  let placed = lastPlaced.get(baked);
  if (placed?.zOffset !== zOffset) {
    placed = { zOffset, outlines: baked.map((polygon) => placeOutline(polygon, zOffset)) };
    lastPlaced.set(baked, placed);
  }
  const polygons = placed.outlines.map(
    ({ vertices, zStart, zEnd, isOnGround }): NavPolygon => ({
      vertices,
      zStart,
      zEnd,
      isOnGround,
      portals: [],
      region: UNREACHED,
    }),
  );
  polygons.forEach(({ vertices, portals }, index) => {
    baked[index].across.forEach((other, edge) => {
      if (typeof other !== 'number') return;
      portals.push({ to: polygons[other], from: vertices[edge], until: vertices[(edge + 1) % vertices.length] });
    });
  });
  return polygons;
}

function borderEdges(baked: readonly BakedPolygon[], polygons: NavPolygon[], side: 'next' | 'previous'): Portal[] {
  const edges: Portal[] = [];
  polygons.forEach((to, index) => {
    baked[index].across.forEach((other, edge) => {
      if (other === side)
        edges.push({ to, from: to.vertices[edge], until: to.vertices[(edge + 1) % to.vertices.length] });
    });
  });
  return edges;
}

function pointOnEdge({ from, until }: Portal, x: number): Vec3 {
  return [x, from[1] + ((until[1] - from[1]) * (x - from[0])) / (until[0] - from[0]), from[2]];
}

/** Adds a portal wherever edges on the two sides of a chunk border overlap at about the same height. */
function stitch(farEdges: readonly Portal[], nearEdges: readonly Portal[], climb: number): void {
  for (const a of farEdges) {
    for (const b of nearEdges) {
      const left = Math.max(Math.min(a.from[0], a.until[0]), Math.min(b.from[0], b.until[0]));
      const right = Math.min(Math.max(a.from[0], a.until[0]), Math.max(b.from[0], b.until[0]));
      if (left >= right) continue;
      const ends = (a.from[0] < a.until[0] ? [left, right] : [right, left]).map((x) => pointOnEdge(a, x));
      if (ends.every(([x, y]) => Math.abs(y - pointOnEdge(b, x)[1]) > climb)) continue;
      a.to.portals.push({ to: b.to, from: ends[0], until: ends[1] });
      b.to.portals.push({ to: a.to, from: ends[1], until: ends[0] });
    }
  }
}

function floodFill(start: NavPolygon): void {
  const region = { zEnd: start.zEnd };
  start.region = region;
  const reached = [start];
  for (const { portals, zEnd } of reached) {
    region.zEnd = Math.max(region.zEnd, zEnd);
    for (const { to } of portals) {
      if (to.region === region) continue;
      to.region = region;
      reached.push(to);
    }
  }
}

export function assembleNavMesh(
  grid: NavGrid,
  firstChunk: number,
  baked: readonly BakedPolygon[][],
  groundEnd: number,
): NavMesh {
  const chunks = baked.map((polygons, i) => placeChunk(polygons, chunkStart(grid, firstChunk + i)));
  const climb = (grid.cells.climb + 1) * CELL_HEIGHT;
  for (let i = 1; i < chunks.length; i++) {
    stitch(borderEdges(baked[i - 1], chunks[i - 1], 'next'), borderEdges(baked[i], chunks[i], 'previous'), climb);
  }
  for (const polygons of chunks) {
    for (const polygon of polygons) if (polygon.isOnGround && polygon.region === UNREACHED) floodFill(polygon);
  }
  return {
    grid,
    firstChunk,
    // Drops the islands on top of obstacles, which no path from the ground reaches.
    chunks: chunks.map((polygons) => polygons.filter(({ region }) => region !== UNREACHED)),
    zEnd: Math.min(chunkStart(grid, firstChunk + chunks.length), groundEnd),
  };
}
