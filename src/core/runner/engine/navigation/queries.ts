// Point queries on the navmesh.
import { clamp } from '../../../math/portable';
import type { Vec3 } from '../../model/geometry';
import { chunkAt, chunkBorder, chunkStart } from './chunks';
import type { NavMesh, NavPolygon, Region } from './nav-mesh';

export interface NavPoint {
  position: Vec3;
  polygon: NavPolygon;
}

/** Height matters only for choosing between floors that lie above one another. */
const HEIGHT_WEIGHT = 0.01;
/** Metres. Among regions that begin this close together, the one that leads farthest is chosen. */
const ENTRY_TOLERANCE = 2;

/** Twice a triangle's signed area in plan view: positive if `c` is on the inner side of the polygon edge `a`–`b`. */
export function signedArea(a: Vec3, b: Vec3, c: Vec3): number {
  return (c[0] - a[0]) * (b[2] - a[2]) - (b[0] - a[0]) * (c[2] - a[2]);
}

export function planDistance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2]));
}

export function lerpPoint(a: Vec3, b: Vec3, share: number): Vec3 {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

export function closestOnEdge(a: Vec3, b: Vec3, point: Vec3): Vec3 {
  const [dx, dz] = [b[0] - a[0], b[2] - a[2]];
  const along = ((point[0] - a[0]) * dx + (point[2] - a[2]) * dz) / (dx * dx + dz * dz || 1);
  return lerpPoint(a, b, clamp(along, 0, 1));
}

function closestOnPolygon({ vertices }: NavPolygon, point: Vec3): Vec3 {
  const a = vertices[0];
  for (let i = 2; i < vertices.length; i++) {
    const [b, c] = [vertices[i - 1], vertices[i]];
    const [ofA, ofB, ofC] = [signedArea(b, c, point), signedArea(c, a, point), signedArea(a, b, point)];
    if (ofA >= 0 && ofB >= 0 && ofC >= 0 && ofA + ofB + ofC > 0) {
      return [point[0], (ofA * a[1] + ofB * b[1] + ofC * c[1]) / (ofA + ofB + ofC), point[2]];
    }
  }
  let closest = a;
  let minDistance = Infinity;
  for (let i = 0; i < vertices.length; i++) {
    const onEdge = closestOnEdge(vertices[i], vertices[(i + 1) % vertices.length], point);
    const distance = planDistance(onEdge, point);
    if (distance >= minDistance) continue;
    closest = onEdge;
    minDistance = distance;
  }
  return closest;
}

/** The walkable point nearest to `point`, on the polygons that `accepts` allows. */
export function nearestPoint(mesh: NavMesh, point: Vec3, accepts?: (polygon: NavPolygon) => boolean): NavPoint | null {
  const home = clamp(chunkAt(mesh.grid, point[2]) - mesh.firstChunk, 0, mesh.chunks.length - 1);
  let best: NavPoint | null = null;
  let bestDistance = Infinity;
  for (const direction of [1, -1]) {
    for (let chunk = direction > 0 ? home : home - 1; mesh.chunks[chunk]; chunk += direction) {
      const zStart = chunkStart(mesh.grid, mesh.firstChunk + chunk);
      if (Math.max(zStart - point[2], point[2] - zStart - mesh.grid.chunkLength) >= bestDistance) break;
      for (const polygon of mesh.chunks[chunk]) {
        if (Math.max(polygon.zStart - point[2], point[2] - polygon.zEnd) >= bestDistance) continue;
        if (accepts && !accepts(polygon)) continue;
        const position = closestOnPolygon(polygon, point);
        const distance = planDistance(position, point) + HEIGHT_WEIGHT * Math.abs(position[1] - point[1]);
        if (distance < bestDistance) [best, bestDistance] = [{ position, polygon }, distance];
      }
    }
  }
  return best;
}

/** A region is a dead end unless it reaches the end of the baked window, or of all ground. */
export function isDeadEnd(mesh: NavMesh, region: Region): boolean {
  return region.zEnd < mesh.zEnd - chunkBorder(mesh.grid);
}

/** The region's point of greatest z that is nearest to `x`. */
export function farthestPoint(mesh: NavMesh, region: Region, x: number): NavPoint {
  const isAtTheEnd = (polygon: NavPolygon): boolean => polygon.region === region && polygon.zEnd === region.zEnd;
  const { polygon } = nearestPoint(mesh, [x, 0, region.zEnd], isAtTheEnd) as NavPoint;
  const corners = polygon.vertices.filter((vertex) => vertex[2] === region.zEnd).sort((a, b) => a[0] - b[0]);
  return { polygon, position: closestOnEdge(corners[0], corners[corners.length - 1], [x, 0, region.zEnd]) };
}

/** The first walkable ground past a place; null if none is baked. */
export function firstGroundBeyond(mesh: NavMesh, [x, , z]: Vec3): NavPoint | null {
  const isBeyond = (polygon: NavPolygon): boolean => polygon.isOnGround && polygon.zEnd > z + mesh.grid.cellSize / 2;
  // Stops soon after the first ground found, so that the cost does not grow with the mesh.
  const beyond: NavPolygon[] = [];
  let lastChunk = mesh.chunks.length - 1;
  for (let chunk = Math.max(0, chunkAt(mesh.grid, z) - mesh.firstChunk); chunk <= lastChunk; chunk++) {
    beyond.push(...mesh.chunks[chunk].filter(isBeyond));
    if (beyond.length > 0)
      lastChunk = Math.min(lastChunk, chunk + Math.ceil(ENTRY_TOLERANCE / mesh.grid.chunkLength) + 1);
  }
  if (beyond.length === 0) return null;
  const firstZ = beyond.reduce((min, polygon) => Math.min(min, polygon.zStart), Infinity);
  const entryZ = Math.max(z, firstZ);
  const { region } = beyond
    .filter((polygon) => polygon.zStart <= entryZ + ENTRY_TOLERANCE)
    .reduce((best, polygon) => (polygon.region.zEnd > best.region.zEnd ? polygon : best));
  return nearestPoint(mesh, [x, 0, entryZ], (polygon) => polygon.region === region && isBeyond(polygon));
}
