// One lane: its queue, the objects that move in it, and its ground.
// An object is fixed against the lane's odometer when it enters and not touched again until it leaves.
import { randomBetween, randomStream, weightedIndex } from '../../math/random';
import { secondsToTicks } from '../../session/time';
import { type AreaMix, blendAt } from '../area-mix';
import type { Move } from '../events';
import type { Lane, SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';
import { materialWeight, spareWidth } from './lane-rules';
import { createPicker } from './picker';
import type { Pool, PooledObject } from './pool';

export interface Conveyor {
  readonly lane: Lane;
  /** Oldest first. */
  readonly queue: readonly PooledObject[];
  readonly moving: readonly PooledObject[];
  /** Moves the lane from one odometer reading to a later one. */
  advance(from: number, to: number, tick: number, mix: AreaMix, queueLength: number): void;
  /** Picks the next material if the current one's time is up. */
  renewGround(tick: number, mix: AreaMix): void;
}

export interface ConveyorParts {
  tables: SceneryTables;
  pool: Pool;
  seed: number;
  /** Takes moves that hold their own tick in the place of `ago`. */
  log: Move[];
}

/** Positions are logged to 1 cm. They are rounded before use, so the log holds exactly what was placed. */
const STEPS_PER_METRE = 100;

export function createConveyor(lane: Lane, { tables, pool, seed, log }: ConveyorParts): Conveyor {
  const random = randomStream(seed, 'scenery', 'lane', lane.id);
  const groundRandom = randomStream(seed, 'scenery', 'ground', lane.id);
  const pick = createPicker(tables, lane, pool, random);
  const groundWeights = tables.materials.map((row) =>
    tables.areas.map((area) => materialWeight(row, area, lane.number)),
  );
  const queue: PooledObject[] = [];
  const moving: PooledObject[] = [];
  let lastStart = -Infinity;
  let lastLength = 0;
  let isDry = false;
  let material = -1;
  let groundUntil = -Infinity;

  function topUp(tick: number, mix: AreaMix, queueLength: number): void {
    while (queue.length < queueLength) {
      const picked = pick(mix, tick);
      if (picked === 'dry' && !isDry) log.push(['dry', tick, lane.id]);
      if (picked !== 'waiting') isDry = picked === 'dry';
      if (typeof picked === 'string') return;
      queue.push(picked);
      log.push(['pick', tick, lane.id, picked.id]);
    }
  }

  function chooseAcross(mesh: SceneryMesh): number {
    const reach = (Math.max(0, spareWidth(mesh, lane)) / 2) * (tables.items[mesh.item].scatter ?? 1);
    const stray = Math.trunc(randomBetween(random, -reach, reach) * STEPS_PER_METRE) / STEPS_PER_METRE;
    // To a micrometre only to keep the log short: the middle of a mesh may lie anywhere.
    return Math.round((stray - (mesh.across[0] + mesh.across[1]) / 2) * 1e6) / 1e6 + 0;
  }

  function enter(object: PooledObject, start: number, tick: number): void {
    const { along } = object.mesh;
    // Turned to face the track, a mesh on the left leads with its other end.
    const lead = lane.side === 'left' ? -along[1] : along[0];
    const position = Math.ceil((start - lead) * STEPS_PER_METRE) / STEPS_PER_METRE + 0;
    lastStart = position + lead;
    lastLength = along[1] - along[0];
    object.end = lastStart + lastLength;
    object.state = 'moving';
    moving.push(object);
    log.push(['enter', tick, lane.id, object.id, position, chooseAcross(object.mesh)]);
  }

  return {
    lane,
    queue,
    moving,
    advance(from, to, tick, mix, queueLength) {
      while (moving.length > 0 && moving[0].end < to - lane.behind) {
        log.push(['exit', tick, lane.id, moving[0].id]);
        pool.giveBack(moving[0]);
        moving.shift();
      }
      for (topUp(tick, mix, queueLength); queue.length > 0; topUp(tick, mix, queueLength)) {
        const next = queue[0];
        const freeFrom = lastStart + Math.max(lastLength, next.mesh.along[1] - next.mesh.along[0]) + next.spacing;
        if (freeFrom > to + lane.ahead) return;
        queue.shift();
        // At the moment within the tick when the lane fell free, so that spacing does not depend on speed.
        enter(next, Math.max(freeFrom, from + lane.ahead), tick);
      }
    },
    renewGround(tick, mix) {
      if (tick < groundUntil) return;
      const weights = groundWeights.map((byArea) => blendAt(mix, tick, byArea));
      const next = weightedIndex(groundRandom, weights);
      const { duration, transitionTime } = tables.materials[next];
      const fadeSeconds = next === material || material < 0 ? 0 : transitionTime;
      if (next !== material) log.push(['ground', tick, lane.id, next]);
      material = next;
      groundUntil = tick + secondsToTicks(fadeSeconds + duration);
    },
  };
}
