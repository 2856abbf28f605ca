// The expected number of objects that the spawner places: exact from a Markov chain, or sampled for a large grid.

import type { Expectation } from '../../analysis/measure';
import { randomStream } from '../../math/random';
import type { SpawnerSettings } from '../model/events';
import type { RunnerConfig } from '../model/settings';
import { ATTEMPTS_PER_CELL, bandOffsets, cellCenters, isInClearLane, quotaTest } from './cells';
import { pickSpots } from './spawner';

type TerrainSettings = Pick<RunnerConfig['terrain'], 'xRange' | 'tileLength'>;

/** With more arrangements of one band than this, the exact chain is too slow. */
const MAX_ARRANGEMENTS = 60_000;
/** Gives a standard error of about 0.01 objects for one band. */
export const SAMPLED_TILES = 10_000;

/** For each cell, whether an object can stand there: outside the clear lane, and over the track. */
export function candidateCells(settings: SpawnerSettings, { xRange }: TerrainSettings): boolean[] {
  return cellCenters(settings).map((x) => !isInClearLane(x, settings) && x >= xRange[0] && x <= xRange[1]);
}

/** The most objects that one band can hold, and the most cells that they can mark. */
export function bandCapacity(candidates: readonly boolean[]): { objects: number; markedCells: number } {
  // Dynamic programming: for each candidate cell, the best counts with the rightmost object in that cell.
  const endingAt: { cell: number; objects: number; markedCells: number }[] = [];
  candidates.forEach((isCandidate, cell) => {
    if (!isCandidate) return;
    const marks = Math.min(cell + 1, candidates.length - 1) - Math.max(cell - 1, 0) + 1;
    const before = endingAt.filter((other) => other.cell < cell - 1);
    endingAt.push({
      cell,
      objects: 1 + Math.max(0, ...before.map((other) => other.objects)),
      // Objects two cells apart share the mark between them.
      markedCells: marks + Math.max(0, ...before.map((other) => other.markedCells - Number(other.cell === cell - 2))),
    });
  });
  return {
    objects: Math.max(0, ...endingAt.map((best) => best.objects)),
    markedCells: Math.max(0, ...endingAt.map((best) => best.markedCells)),
  };
}

interface Arrangement {
  objects: number;
  /** Indexes of the arrangements that adding one object leads to. Empty once the quota is met. */
  next: number[];
}

/** Every state of the placement loop, ordered by object count; null if there are too many. */
function listArrangements(candidates: readonly boolean[], settings: SpawnerSettings): Arrangement[] | null {
  const isQuotaMet = quotaTest(settings);
  // A state is a string with a character for each cell: "o" an object, "m" marked, "." free.
  const states = ['.'.repeat(candidates.length)];
  const indexOf = new Map([[states[0], 0]]);
  const arrangements: Arrangement[] = [];
  for (const state of states) {
    const objects = state.split('o').length - 1;
    const next: number[] = [];
    arrangements.push({ objects, next });
    if (isQuotaMet(objects, state.replaceAll('.', '').length)) continue;
    for (let cell = 0; cell < state.length; cell++) {
      if (!candidates[cell] || state[cell] !== '.') continue;
      const left = cell > 0 ? `${state.slice(0, cell - 1)}m` : '';
      const after = `${left}om${state.slice(cell + 2)}`.slice(0, state.length);
      if (!indexOf.has(after)) indexOf.set(after, states.push(after) - 1);
      next.push(indexOf.get(after) as number);
    }
    if (states.length > MAX_ARRANGEMENTS) return null;
  }
  return arrangements;
}

/** The chance of each object count in one band, from the Markov chain over attempts. */
function runChain(arrangements: readonly Arrangement[], cells: number, chanceOfGround: number): number[] {
  const chance = new Float64Array(arrangements.length);
  chance[0] = 1;
  for (let attempt = 0; attempt < ATTEMPTS_PER_CELL * cells; attempt++) {
    // Transitions lead only to later states, so a backward pass can update the array in place.
    for (let state = arrangements.length - 1; state >= 0; state--) {
      const { next } = arrangements[state];
      const share = (chance[state] * chanceOfGround) / cells;
      for (const after of next) chance[after] += share;
      chance[state] -= share * next.length;
    }
  }
  const byCount = new Array<number>(arrangements[arrangements.length - 1].objects + 1).fill(0);
  arrangements.forEach(({ objects }, state) => {
    byCount[objects] += chance[state];
  });
  return byCount;
}

/** For each band, the chance of each object count; null if the grid is too large for the exact chain. */
export function bandDistributions(settings: SpawnerSettings, terrain: TerrainSettings): number[][] | null {
  const candidates = candidateCells(settings, terrain);
  const arrangements = listArrangements(candidates, settings);
  if (!arrangements) return null;
  const { zJitter } = settings;
  const byChanceOfGround = new Map<number, number[]>();
  return bandOffsets(settings, terrain.tileLength).map((offset) => {
    // An attempt fails if its jitter leaves the tile.
    const onTile = Math.min(zJitter, offset) + Math.min(zJitter, terrain.tileLength - offset);
    const chanceOfGround = zJitter > 0 ? onTile / (2 * zJitter) : 1;
    const chances = byChanceOfGround.get(chanceOfGround) ?? runChain(arrangements, candidates.length, chanceOfGround);
    byChanceOfGround.set(chanceOfGround, chances);
    return chances;
  });
}

function sampleMean(settings: SpawnerSettings, { xRange, tileLength }: TerrainSettings): number {
  const random = randomStream(0, 'expectation');
  const area = { zStart: 0, zEnd: tileLength, ground: [{ x: xRange, z: [0, tileLength] as [number, number] }] };
  let objects = 0;
  for (let tile = 0; tile < SAMPLED_TILES; tile++) objects += pickSpots(area, settings, random).length;
  return objects / SAMPLED_TILES;
}

const cache = new Map<string, Expectation>();

export function expectedObjectsPerTile(settings: SpawnerSettings, terrain: TerrainSettings): Expectation {
  const { density, quota, bands, zJitter, clearHalfWidth, xRange } = settings;
  const key = String([density, quota, bands, zJitter, clearHalfWidth, xRange, terrain.xRange, terrain.tileLength]);
  let expectation = cache.get(key);
  if (!expectation) {
    const exactMean = bandDistributions(settings, terrain)
      ?.flatMap((chances) => chances.map((chance, objects) => chance * objects))
      .reduce((sum, term) => sum + term, 0);
    expectation = { value: exactMean ?? sampleMean(settings, terrain), exact: exactMean !== undefined };
    cache.set(key, expectation);
  }
  return expectation;
}
