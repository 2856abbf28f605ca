// What follows from the settings alone: the paper's findings F1 to F3.
import { tolerantCeil } from '../../math/portable';
import { requestedObjects } from '../generators/cells';
import { bandCapacity, candidateCells, expectedObjectsPerTile, SAMPLED_TILES } from '../generators/expectation';
import { scanGrid, walkRow } from '../model/scan-grid';
import type { RunnerConfig } from '../model/settings';

export interface Structure {
  cells: number;
  candidateCells: number;
  /** At any density, over all bands. */
  maxObjectsPerTile: number;
  /** The density, in %, whose quota equals the most that a band can reach under the quota rule in force. */
  saturationDensity: number;
  requestedObjectsPerTile: number;
  expectedObjectsPerTile: number;
  /** Null where the expectation is exact; otherwise the number of tiles it is the mean of. */
  expectationSamples: number | null;
  rowsPerSegment: number;
  raysPerRow: number;
  maxRaysPerSegment: number;
  /** Cast by the exhaustive strategy. */
  raysPerClearSegment: number;
  segmentsPerTile: number;
  aerialInsideWindow: boolean;
  groundInsideWindow: boolean;
}

export function structureOf({ spawner, terrain, scanner, navigation, aerial, ground }: RunnerConfig): Structure {
  const candidates = candidateCells(spawner, terrain);
  const capacity = bandCapacity(candidates);
  const expectation = expectedObjectsPerTile(spawner, terrain);
  const grid = scanGrid(scanner);
  const rows = grid.rowOffsets.length;
  return {
    cells: candidates.length,
    candidateCells: candidates.filter(Boolean).length,
    maxObjectsPerTile: capacity.objects * spawner.bands,
    saturationDensity:
      (100 * (spawner.quota === 'objects' ? capacity.objects : capacity.markedCells)) / candidates.length,
    requestedObjectsPerTile: requestedObjects(spawner),
    expectedObjectsPerTile: expectation.value,
    expectationSamples: expectation.exact ? null : SAMPLED_TILES,
    rowsPerSegment: rows,
    raysPerRow: grid.rayXs.length,
    maxRaysPerSegment: rows * grid.rayXs.length,
    raysPerClearSegment: rows * walkRow(grid, () => false).rays,
    segmentsPerTile: tolerantCeil(terrain.tileLength / scanner.segmentLength),
    aerialInsideWindow: aerial.offset <= navigation.ahead,
    groundInsideWindow: ground.lookAhead <= navigation.ahead,
  };
}
