// The row of cells across the track that the spawner fills, and when it stops.
import { tolerantCeil, tolerantFloor } from '../../math/portable';
import type { SpawnerSettings } from '../events';

const FEWEST_CELLS = 12;
export const ATTEMPTS_PER_CELL = 5;

function cellCount({ xRange }: SpawnerSettings): number {
  return Math.max(tolerantCeil(xRange[1] - xRange[0]), FEWEST_CELLS);
}

export function cellCenters(settings: SpawnerSettings): number[] {
  const [left, right] = settings.xRange;
  const count = cellCount(settings);
  return Array.from({ length: count }, (_, cell) => left + ((cell + 0.5) * (right - left)) / count);
}

/** A centre exactly on the lane's edge is outside it, whichever way floating point rounds it. */
export function isInClearLane(x: number, { clearHalfWidth }: SpawnerSettings): boolean {
  return Math.abs(x) < clearHalfWidth - 1e-9;
}

/** Distances from the tile's start: each band lies in the middle of an equal share of the tile. */
export function bandOffsets({ bands }: SpawnerSettings, tileLength: number): number[] {
  return Array.from({ length: bands }, (_, band) => ((band + 0.5) * tileLength) / bands);
}

/** Returns the test that ends a band's placement loop. */
export function quotaTest(settings: SpawnerSettings): (objects: number, markedCells: number) => boolean {
  const share = (cellCount(settings) * settings.density) / 100;
  return settings.quota === 'objects'
    ? (objects) => objects >= tolerantCeil(share)
    : (_, markedCells) => markedCells >= tolerantFloor(share);
}

/** What the density asks of one tile, under either quota rule: the denominator of spawn yield. */
export function requestedObjects(settings: SpawnerSettings): number {
  return settings.bands * tolerantCeil((cellCount(settings) * settings.density) / 100);
}
