// Chooses what a lane queues next.
import { tolerantCeil } from '../../math/portable';
import { type Random, randomBetween, randomIndex, weightedIndex } from '../../math/random';
import { TICKS_PER_SECOND } from '../../session/time';
import { type AreaMix, blendAt } from '../area-mix';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { ItemRow, SceneryTables } from '../scenery-tables';
import { fits, itemInArea } from './lane-rules';
import type { ObjectPool, PooledObject } from './pool';

interface Candidate {
  item: ItemRow;
  /** The item's meshes that fit the lane. */
  meshes: SceneryMesh[];
  /** The item's probability and spacing in each area. */
  probabilities: number[];
  spacings: number[];
  /** The tick at which its cooldown ends. */
  readyAt: number;
  lastMesh: SceneryMesh | null;
}

/** Returns 'dry' if nothing can be picked and a wanted item has run out, and 'waiting' if none has. */
type Picker = (mix: AreaMix, tick: number) => PooledObject | 'dry' | 'waiting';

function candidatesFor(tables: SceneryTables, lane: Lane): Candidate[] {
  return tables.items.flatMap((item, index) => {
    if (!item.lanes.includes(lane.number)) return [];
    const meshes = layoutOf(tables).meshes.filter((mesh) => mesh.item === index && fits(mesh, lane));
    const inAreas = tables.areas.map((area) => itemInArea(item, area, lane.number));
    const [probabilities, spacings] = [
      inAreas.map((inArea) => inArea.probability),
      inAreas.map((inArea) => inArea.spacing),
    ];
    return meshes.length > 0 ? [{ item, meshes, probabilities, spacings, readyAt: -Infinity, lastMesh: null }] : [];
  });
}

export function createPicker(tables: SceneryTables, lane: Lane, pool: ObjectPool, random: Random): Picker {
  const candidates = candidatesFor(tables, lane);
  const weights = candidates.map(() => 0);
  const isInStock = (mesh: SceneryMesh): boolean => pool.available(mesh) > 0;

  /** Avoids repeating the last mesh if another is available. */
  function chooseMesh(candidate: Candidate): SceneryMesh {
    const inStock = candidate.meshes.filter(isInStock);
    const choices = inStock.length > 1 ? inStock.filter((mesh) => mesh !== candidate.lastMesh) : inStock;
    candidate.lastMesh = choices[randomIndex(random, choices.length)];
    return candidate.lastMesh;
  }

  return (mix, tick) => {
    let isDry = false;
    for (let i = 0; i < candidates.length; i++) {
      const { probabilities, meshes, readyAt } = candidates[i];
      const weight = blendAt(mix, tick, probabilities);
      const hasRunOut = weight > 0 && !meshes.some(isInStock);
      isDry ||= hasRunOut;
      weights[i] = hasRunOut || tick < readyAt ? 0 : weight;
    }
    const drawn = weightedIndex(random, weights);
    if (drawn < 0) return isDry ? 'dry' : 'waiting';
    const chosen = candidates[drawn];
    const { delay, extraSpacing = 0 } = chosen.item;
    const object = pool.take(chooseMesh(chosen));
    object.spacing = blendAt(mix, tick, chosen.spacings) + extraSpacing * random();
    chosen.readyAt = tick + tolerantCeil(randomBetween(random, ...delay) * TICKS_PER_SECOND);
    return object;
  };
}
