// One lane: its queue, its moving objects and its ground material.
// An object gets a fixed odometer position when it enters, and needs no update until it leaves.
import { randomBetween, randomStream, weightedIndex } from '../../math/random';
import { secondsToTicks } from '../../session/time';
import { type AreaMix, blendAt } from '../area-mix';
import type { Move } from '../events';
import type { Lane, SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';
import { materialWeight, spareWidth } from './lane-rules';
import { createPicker } from './picker';
import type { ObjectPool, PooledObject } from './pool';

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

interface ConveyorParts {
  tables: SceneryTables;
  pool: ObjectPool;
  seed: number;
  /** Collects moves with their absolute tick in place of `ago`. The scroller converts them when it logs them. */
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
    // Rounded to a micrometre to keep the log short. 1 cm would not do, since a mesh's middle can lie anywhere.
    return Math.round((stray - (mesh.across[0] + mesh.across[1]) / 2) * 1e6) / 1e6 + 0;
  }

  function enter(object: PooledObject, start: number, tick: number): void {
    const { along } = object.mesh;
    // A mesh on the left is rotated 180°, so its other end comes first.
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
        pool.release(moving[0]);
        moving.shift();
      }
      for (topUp(tick, mix, queueLength); queue.length > 0; topUp(tick, mix, queueLength)) {
        const next = queue[0];
        const freeFrom = lastStart + Math.max(lastLength, next.mesh.along[1] - next.mesh.along[0]) + next.spacing;
        if (freeFrom > to + lane.ahead) return;
        queue.shift();
        // It enters at the point within the tick when the lane became free, so spacing does not depend on speed.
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
