// Recast's pipeline, from triangles to walkable polygons. It runs in a worker when the session is live.

import * as recast from 'recast-navigation';
import { convexHull, type Point } from '../../../math/convex-hull';
import { type Clock, microsSince } from '../../../session/time';
import { boundsOf, isWithin, type TriangleMesh, type Vec3 } from '../../model/geometry';
import { isInside } from '../../model/meshes';
import {
  type BakedPolygon,
  type BakeRequest,
  type BakeResult,
  CELL_HEIGHT,
  type ChunkGeometry,
  chunkBorder,
  type NavGrid,
} from './chunks';

/** Voxel layers. Recast stores a height in 13 bits. */
const LAYERS = 8000;
/** The largest error of a simplified contour, in voxels. */
const MAX_CONTOUR_ERROR = 1;
/** Recast's name for this area is RC_NULL_AREA. */
const UNWALKABLE = 0;
const VERTICES_PER_POLYGON = 6;
/** How Recast marks a missing vertex or neighbour, and an edge on the chunk's far or near border. */
const NONE = 0xffff;
const BORDER = { flag: 0x8000, next: 0x8001, previous: 0x8003 };

let loadedContext: Promise<recast.RecastBuildContext> | undefined;

function triangles({ ground, solids }: ChunkGeometry): TriangleMesh {
  const floors = ground.map(({ x, z }) => ({
    vertices: [x[0], 0, z[0], x[0], 0, z[1], x[1], 0, z[1], x[1], 0, z[0]],
    indices: [0, 1, 2, 0, 2, 3],
  }));
  const all: TriangleMesh = { vertices: [], indices: [] };
  for (const { vertices, indices } of [...floors, ...solids]) {
    const first = all.vertices.length / 3;
    for (const index of indices) all.indices.push(first + index);
    for (const value of vertices) all.vertices.push(value);
  }
  return all;
}

function middleOf(vertices: readonly Vec3[]): Vec3 {
  return [0, 1, 2].map((axis) => vertices.reduce((sum, vertex) => sum + vertex[axis], 0) / vertices.length) as Vec3;
}

/** Makes each face of a hazard unwalkable, and any floor that is level with it or less than a step below. */
function markHazard(
  context: recast.RecastBuildContext,
  { cellSize, cells }: NavGrid,
  { vertices, indices }: TriangleMesh,
  open: recast.RecastCompactHeightfield,
): void {
  const outline = new recast.FloatArray();
  // Recast tests the middle of each cell, so an outline is widened to catch every cell that it touches.
  const pad = [-cellSize / 2, cellSize / 2];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = indices.slice(i, i + 3).map((index) => vertices.slice(3 * index, 3 * index + 3));
    const hull = convexHull(
      corners.flatMap(([x, , z]) => pad.flatMap((dx) => pad.map((dz): Point => [x + dx, z + dz]))),
    );
    const { min, max } = boundsOf(corners.flat());
    outline.copy(hull.flatMap(([x, z]) => [x, 0, z]));
    const [low, high] = [min[1] - cells.climb * CELL_HEIGHT, max[1] + 2 * CELL_HEIGHT];
    recast.markConvexPolyArea(context, outline, hull.length, low, high, UNWALKABLE, open);
  }
  outline.destroy();
}

/** Drops polygons inside solids. Recast voxelises only surfaces, so it finds a large solid's floor walkable. */
function dropEnclosed(polygons: BakedPolygon[], { cells }: NavGrid, solids: ChunkGeometry['solids']): BakedPolygon[] {
  const boxed = solids.map((solid) => ({ solid, bounds: boundsOf(solid.vertices) }));
  const kept = polygons.filter(({ vertices }) => {
    const [x, y, z] = middleOf(vertices);
    const waist: Vec3 = [x, y + (cells.height * CELL_HEIGHT) / 2, z];
    return !boxed.some(({ solid, bounds }) => isWithin(waist, bounds) && isInside(waist, solid, solid.enclosure));
  });
  const newIndex = (index: number): number | null =>
    kept.includes(polygons[index]) ? kept.indexOf(polygons[index]) : null;
  return kept.map(({ vertices, across }) => ({
    vertices,
    across: across.map((other) => (typeof other === 'number' ? newIndex(other) : other)),
  }));
}

function readPolygons(mesh: recast.RecastPolyMesh, { cellSize, xStart, layersBelow }: NavGrid): BakedPolygon[] {
  return Array.from({ length: mesh.npolys() }, (_, index) => {
    const polygon: BakedPolygon = { vertices: [], across: [] };
    const first = 2 * VERTICES_PER_POLYGON * index;
    for (let corner = 0; corner < VERTICES_PER_POLYGON && mesh.polys(first + corner) !== NONE; corner++) {
      const vertex = 3 * mesh.polys(first + corner);
      polygon.vertices.push([
        xStart + mesh.verts(vertex) * cellSize,
        (mesh.verts(vertex + 1) - layersBelow) * CELL_HEIGHT,
        mesh.verts(vertex + 2) * cellSize,
      ]);
      const other = mesh.polys(first + VERTICES_PER_POLYGON + corner);
      if (other < BORDER.flag) polygon.across.push(other);
      else polygon.across.push(other === BORDER.next ? 'next' : other === BORDER.previous ? 'previous' : null);
    }
    return polygon;
  });
}

function expectSuccess(succeeded: boolean, stage: string): void {
  if (!succeeded) throw new Error(`Recast could not ${stage}. A larger navigation.cellSize needs less memory.`);
}

function bakeChunk(context: recast.RecastBuildContext, grid: NavGrid, geometry: ChunkGeometry): BakedPolygon[] {
  const { cells, cellSize } = grid;
  const mesh = triangles(geometry);
  const [vertexCount, triangleCount] = [mesh.vertices.length / 3, mesh.indices.length / 3];
  if (triangleCount === 0) return [];
  const [columns, rows] = [cells.width + 2 * cells.border, cells.length + 2 * cells.border];
  // The ground lies in the middle of a layer, so that rounding cannot move it into another.
  const min: Vec3 = [grid.xStart - chunkBorder(grid), (0.5 - grid.layersBelow) * CELL_HEIGHT, -chunkBorder(grid)];
  const max: Vec3 = [min[0] + columns * cellSize, min[1] + LAYERS * CELL_HEIGHT, min[2] + rows * cellSize];

  const [vertices, indices] = [new recast.VerticesArray(), new recast.TrianglesArray()];
  const areas = new recast.TriangleAreasArray();
  const [voxels, open] = [recast.allocHeightfield(), recast.allocCompactHeightfield()];
  const [contours, polygons] = [recast.allocContourSet(), recast.allocPolyMesh()];
  try {
    vertices.copy(mesh.vertices);
    indices.copy(mesh.indices);
    areas.copy(new Uint8Array(triangleCount));
    expectSuccess(
      recast.createHeightfield(context, voxels, columns, rows, min, max, cellSize, CELL_HEIGHT),
      'make its grid',
    );
    recast.markWalkableTriangles(context, grid.slope, vertices, vertexCount, indices, triangleCount, areas);
    expectSuccess(
      recast.rasterizeTriangles(context, vertices, vertexCount, indices, areas, triangleCount, voxels, cells.climb),
      'voxelise the track',
    );
    recast.filterLowHangingWalkableObstacles(context, cells.climb, voxels);
    recast.filterLedgeSpans(context, cells.height, cells.climb, voxels);
    recast.filterWalkableLowHeightSpans(context, cells.height, voxels);
    expectSuccess(
      recast.buildCompactHeightfield(context, cells.height, cells.climb, voxels, open),
      'find the open space',
    );
    for (const solid of geometry.solids) if (solid.isHazard) markHazard(context, grid, solid, open);
    expectSuccess(recast.erodeWalkableArea(context, cells.radius, open), 'keep clear of walls');
    expectSuccess(recast.buildRegionsMonotone(context, open, cells.border, 0, 0), 'divide the walkable area');
    expectSuccess(recast.buildContours(context, open, MAX_CONTOUR_ERROR, 0, contours, 0), 'trace the outlines');
    expectSuccess(recast.buildPolyMesh(context, contours, VERTICES_PER_POLYGON, polygons), 'make polygons');
    return dropEnclosed(readPolygons(polygons, grid), grid, geometry.solids).map((polygon) => {
      const [, , z] = middleOf(polygon.vertices);
      return { ...polygon, isOverGap: !geometry.ground.some((rect) => rect.z[0] <= z && z <= rect.z[1]) };
    });
  } finally {
    for (const array of [vertices, indices, areas]) array.destroy();
    recast.freeHeightfield(voxels);
    recast.freeCompactHeightfield(open);
    recast.freeContourSet(contours);
    recast.freePolyMesh(polygons);
  }
}

export async function bakeChunks({ grid, chunks }: BakeRequest, clock: Clock): Promise<BakeResult> {
  loadedContext ??= recast.init().then(() => new recast.RecastBuildContext(false));
  const context = await loadedContext;
  const startMs = clock.now();
  const baked = chunks.map((geometry) => bakeChunk(context, grid, geometry));
  return { chunks: baked, micros: microsSince(clock, startMs) };
}
