// Chooses what a lane queues next.
import { tolerantCeil } from '../../math/portable';
import { type Random, randomBetween, randomIndex, weightedIndex } from '../../math/random';
import { TICKS_PER_SECOND } from '../../session/time';
import { type AreaMix, blendAt } from '../area-mix';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { ItemRow, SceneryTables } from '../scenery-tables';
import { fits, itemInArea } from './lane-rules';
import type { Pool, PooledObject } from './pool';

interface Candidate {
  item: ItemRow;
  /** Those that fit the lane. */
  meshes: SceneryMesh[];
  /** For each area. */
  probabilities: number[];
  spacings: number[];
  /** The tick at which its cooldown ends. */
  readyAt: number;
  lastMesh: SceneryMesh | null;
}

/** With nothing to pick, says whether a wanted type had run out, or all were merely cooling down or unwanted. */
export type Picker = (mix: AreaMix, tick: number) => PooledObject | 'dry' | 'waiting';

function candidatesFor(tables: SceneryTables, lane: Lane): Candidate[] {
  return tables.items.flatMap((item, index) => {
    if (!item.lanes.includes(lane.number)) return [];
    const meshes = layoutOf(tables).meshes.filter((mesh) => mesh.item === index && fits(mesh, lane));
    const wishes = tables.areas.map((area) => itemInArea(item, area, lane.number));
    const [probabilities, spacings] = [wishes.map((wish) => wish.probability), wishes.map((wish) => wish.spacing)];
    return meshes.length > 0 ? [{ item, meshes, probabilities, spacings, readyAt: -Infinity, lastMesh: null }] : [];
  });
}

export function createPicker(tables: SceneryTables, lane: Lane, pool: Pool, random: Random): Picker {
  const candidates = candidatesFor(tables, lane);
  const weights = candidates.map(() => 0);
  const isInStock = (mesh: SceneryMesh): boolean => pool.available(mesh) > 0;

  /** Not the same one twice running, while there is another. */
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
