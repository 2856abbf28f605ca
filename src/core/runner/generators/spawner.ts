// The paper's object spawner.
import { roundToMilli } from '../../math/portable';
import { type Random, randomBetween, randomIndex } from '../../math/random';
import type { SpawnerSettings } from '../events';
import type { Prefab } from '../world/catalogue';
import { type GroundRect, hasGroundAt, type Obstacle, roundPoint } from '../world/geometry';
import { type ShapeLibrary, shapeNamed } from '../world/shapes';
import { ATTEMPTS_PER_CELL, bandOffsets, cellCenters, isInClearLane, quotaTest } from './cells';

export interface SpawnArea {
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

/** Stands one of the prefabs, picked uniformly, on each spot. */
export function furnishSpots(
  spots: readonly Spot[],
  prefabs: readonly Prefab[],
  shapes: ShapeLibrary,
  random: Random,
): Obstacle[] {
  return spots.map(([x, z]) => {
    const { name, sink = 0, hover = 0, yawRange = 0 } = prefabs[randomIndex(random, prefabs.length)];
    const { size } = shapeNamed(shapes, name, 'The spawner');
    return {
      name,
      shape: name,
      position: roundPoint([x, size[1] / 2 + hover - sink, z]),
      size: roundPoint(size),
      yaw: roundToMilli(randomBetween(random, -yawRange, yawRange)),
    };
  });
}
