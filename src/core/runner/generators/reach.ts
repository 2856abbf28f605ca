// From which of the spawner's cells a prefab reaches into the corridor.
import { convexHull, type Point } from '../../math/convex-hull';
import { cosDegrees, sinDegrees } from '../../math/portable';
import { scanGrid } from '../agents/scan-grid';
import type { RunnerConfig } from '../settings';
import type { Prefab } from '../world/catalogue';
import type { Interval } from '../world/geometry';
import { convexPieces, placeObject, type ShapeLibrary, type Solid, shapeNamed } from '../world/shapes';
import { cellCenters } from './cells';
import { candidateCells } from './expectation';

/** Degrees between the turns that are tried. */
const YAW_STEP = 2.5;

export interface CellReach {
  x: number;
  /** The spawner can use it: it has ground, and lies outside the clear lane. */
  isCandidate: boolean;
  /** Over the turns that the catalogue allows. */
  reaches: 'always' | 'sometimes' | 'never';
}

/** The outline, from above, of what lies between two heights. */
function sliceOutline({ vertices, indices, object }: Solid, heights: Interval): Point[] {
  const [low, high] = heights.map((y) => y - object.position[1]);
  const points: Point[] = [];
  indices.forEach((vertex, i) => {
    const [a, b] = [3 * vertex, 3 * indices[i % 3 === 2 ? i - 2 : i + 1]];
    const [from, to] = [vertices[a + 1], vertices[b + 1]];
    const crossings = [low, high].map((y) => (y - from) / (to - from)).filter((share) => share > 0 && share < 1);
    for (const share of from >= low && from <= high ? [0, ...crossings] : crossings) {
      points.push(
        [0, 2].map((axis) => vertices[a + axis] + share * (vertices[b + axis] - vertices[a + axis])) as Point,
      );
    }
  });
  return points.length > 3 ? convexHull(points) : points;
}

/** A collider counts up to the greatest height at which a detector sees it. */
export function corridorReach(prefab: Prefab, shapes: ShapeLibrary, config: RunnerConfig): CellReach[] {
  const { name, sink = 0, hover = 0, yawRange = 0 } = prefab;
  const { size } = shapeNamed(shapes, name, 'The gallery');
  const { solids } = placeObject(
    { id: name, name, shape: name, position: [0, size[1] / 2 + hover - sink, 0], size, yaw: 0 },
    shapes,
  );
  const highest = Math.max(config.scanner.sweepHeight, config.aerial.rayHeight, config.ground.rayHeight);
  const outlines = solids.flatMap(convexPieces).map((piece) => sliceOutline(piece, [0, highest]));
  const [left, right] = scanGrid(config.scanner).corridor;
  const centers = cellCenters(config.spawner);
  const steps = Math.ceil(yawRange / YAW_STEP);
  const hits = centers.map(() => 0);
  for (let step = -steps; step <= steps; step++) {
    const yaw = steps && (yawRange * step) / steps;
    const [sin, cos] = [sinDegrees(yaw), cosDegrees(yaw)];
    const spans = outlines.map((outline): Interval => {
      const xs = outline.map(([x, z]) => x * cos + z * sin);
      return [Math.min(...xs), Math.max(...xs)];
    });
    centers.forEach((x, cell) => {
      if (spans.some(([from, to]) => x + to >= left && x + from <= right)) hits[cell]++;
    });
  }
  const candidates = candidateCells(config.spawner, config.terrain);
  return centers.map((x, cell) => ({
    x,
    isCandidate: candidates[cell],
    reaches: hits[cell] === 0 ? 'never' : hits[cell] > 2 * steps ? 'always' : 'sometimes',
  }));
}
