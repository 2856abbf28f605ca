// The spawner's row of cells across the track, and its quota.
import { tolerantCeil, tolerantFloor } from '../../math/portable';
import type { SpawnerSettings } from '../model/events';

const MIN_CELLS = 12;
export const ATTEMPTS_PER_CELL = 5;

function cellCount({ xRange }: SpawnerSettings): number {
  return Math.max(tolerantCeil(xRange[1] - xRange[0]), MIN_CELLS);
}

export function cellCenters(settings: SpawnerSettings): number[] {
  const [left, right] = settings.xRange;
  const count = cellCount(settings);
  return Array.from({ length: count }, (_, cell) => left + ((cell + 0.5) * (right - left)) / count);
}

/** The tolerance keeps a centre that is exactly on the lane's edge outside it, despite rounding. */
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

/** Objects per tile that the density asks for, under either quota rule. Spawn yield is divided by this. */
export function requestedObjects(settings: SpawnerSettings): number {
  return settings.bands * tolerantCeil((cellCount(settings) * settings.density) / 100);
}
