// Finds the spawner cells from which a prefab reaches into the corridor.
import { cosDegrees, sinDegrees } from '../../math/portable';
import type { Prefab } from '../model/catalogue';
import { footprintBelow } from '../model/footprints';
import type { Interval } from '../model/geometry';
import { scanGrid } from '../model/scan-grid';
import type { RunnerConfig } from '../model/settings';
import { convexPieces, placeObject, type ShapeLibrary, shapeNamed } from '../model/shapes';
import { cellCenters } from './cells';
import { candidateCells } from './expectation';

/** Degrees between the yaws that are tried. */
const YAW_STEP = 2.5;

export interface CellReach {
  x: number;
  /** The spawner can use it: it has ground, and lies outside the clear lane. */
  isCandidate: boolean;
  /** Over the yaws that the catalogue allows. */
  reaches: 'always' | 'sometimes' | 'never';
}

/** Only the parts low enough for some detector to see are counted. */
export function corridorReach(prefab: Prefab, shapes: ShapeLibrary, config: RunnerConfig): CellReach[] {
  const { name, sink = 0, hover = 0, yawRange = 0 } = prefab;
  const { size } = shapeNamed(shapes, name, 'The gallery');
  const { solids } = placeObject(
    { id: name, name, shape: name, position: [0, size[1] / 2 + hover - sink, 0], size, yaw: 0 },
    shapes,
  );
  const highest = Math.max(config.scanner.sweepHeight, config.aerial.rayHeight, config.ground.rayHeight);
  const outlines = solids.flatMap(convexPieces).map((piece) => footprintBelow(piece, highest));
  const [left, right] = scanGrid(config.scanner).corridor;
  const centers = cellCenters(config.spawner);
  const steps = Math.ceil(yawRange / YAW_STEP);
  const hits = centers.map(() => 0);
  for (let step = -steps; step <= steps; step++) {
    const yaw = steps && (yawRange * step) / steps;
    const [sin, cos] = [sinDegrees(yaw), cosDegrees(yaw)];
    const spans = outlines.map((outline): Interval => {
      const xs = outline.map(([z, x]) => x * cos + z * sin);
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
