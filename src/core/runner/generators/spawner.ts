// The paper's object spawner.

import type { Generator, Tile, Random as TileRandom } from '../../../../types/generator';
import { roundToMilli } from '../../math/portable';
import { type Random, randomBetween, randomIndex } from '../../math/random';
import type { SpawnerSettings } from '../model/events';
import { type GroundRect, hasGroundAt, type Obstacle, roundPoint } from '../model/geometry';
import { ATTEMPTS_PER_CELL, bandOffsets, cellCenters, isInClearLane, quotaTest } from './cells';

interface SpawnArea {
  zStart: number;
  zEnd: number;
  ground: readonly GroundRect[];
}

type Spot = [x: number, z: number];

function fillBand(bandZ: number, area: SpawnArea, settings: SpawnerSettings, random: Random): Spot[] {
  const centers = cellCenters(settings);
  const isQuotaMet = quotaTest(settings);
  const marked = new Set<number>();
  const spots: Spot[] = [];
  for (let attempt = 0; attempt < ATTEMPTS_PER_CELL * centers.length; attempt++) {
    if (isQuotaMet(spots.length, marked.size)) break;
    const cell = randomIndex(random, centers.length);
    const x = centers[cell];
    if (marked.has(cell) || isInClearLane(x, settings)) continue;
    const z = bandZ + randomBetween(random, -settings.zJitter, settings.zJitter);
    if (!hasGroundAt(area.ground, x, z)) continue;
    spots.push([x, z]);
    for (const near of [cell - 1, cell, cell + 1]) if (near >= 0 && near < centers.length) marked.add(near);
  }
  return spots;
}

/** Where a tile's objects go. */
export function pickSpots(area: SpawnArea, settings: SpawnerSettings, random: Random): Spot[] {
  return bandOffsets(settings, area.zEnd - area.zStart).flatMap((offset) =>
    fillBand(area.zStart + offset, area, settings, random),
  );
}

/** Places a uniformly chosen prefab of the theme on each spot. Its parameters are the settings `spawner.*`. */
export const spawner = {
  generate(
    { zStart, zEnd, x: trackX, prefabs }: Tile,
    random: TileRandom,
    settings: SpawnerSettings,
  ): { obstacles: Obstacle[] } {
    const spots = pickSpots({ zStart, zEnd, ground: [{ x: trackX, z: [zStart, zEnd] }] }, settings, random);
    const obstacles = spots.map(([x, z]): Obstacle => {
      const { name, size, y, yawRange } = random.pick(prefabs);
      const yaw = roundToMilli(random.between(-yawRange, yawRange));
      return { name, shape: name, position: roundPoint([x, y, z]), size: roundPoint(size), yaw };
    });
    return { obstacles };
  },
} satisfies Generator<SpawnerSettings>;
