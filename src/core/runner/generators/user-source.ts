// Tiles from a user's generator.
import { InputError } from '../../input-error';
import type { LogEvent } from '../../session/events';
import { findSafeGround } from '../engine/player/safe-ground';
import type { RunnerHeader } from '../model/content';
import type { GeneratedEvent } from '../model/events';
import type { GroundRect, Interval, Obstacle } from '../model/geometry';
import type { PlugInInfo } from '../model/plug-in-info';
import { placeObject, type ShapeLibrary } from '../model/shapes';
import { mergeIntoSlabs } from '../model/slabs';
import { generatorAtTile, groundAround, normaliseOutput } from './output';
import { type CallGenerator, describeTile } from './plug-in';
import type { TileSource } from './tile-source';

/** Metres. A longer gap is refused, because a fallen player might wait for ground for ever. */
const MAX_GAP_LENGTH = 1000;

export function userSource(
  { seed, config: { terrain, player } }: RunnerHeader,
  { file }: PlugInInfo,
  shapes: ShapeLibrary,
  callGenerator: CallGenerator | undefined,
): TileSource {
  const hasRoom = ({ x, z }: GroundRect): boolean => Math.min(x[1] - x[0], z[1] - z[0]) >= 2 * player.radius;
  function hasRaisedFloor(obstacles: readonly Obstacle[], [zStart, zEnd]: Interval): boolean {
    const placed = obstacles.map((obstacle) => placeObject({ ...obstacle, id: obstacle.name }, shapes));
    const search = { body: player, x: terrain.xRange, laneX: 0, fromZ: zStart, toZ: zEnd };
    return findSafeGround({ slabs: [], objectsBetween: () => placed }, search) !== null;
  }
  let lastGroundZ = terrain.tileLength;
  return {
    x: terrain.xRange,
    z: [0, Infinity],
    async generate(request) {
      const { index, zStart, zEnd, config } = request;
      const whole: GroundRect = { x: terrain.xRange, z: [zStart, zEnd] };
      if (index === 0) return { ground: [whole], obstacles: [], leadIn: true, spawner: null };
      const tile = describeTile(request, shapes);
      const subject = generatorAtTile(file, tile);
      if (!callGenerator) throw new InputError(`${subject}: the generator's file has not been opened.`);
      const { params = {}, timeout } = config.generator;
      const output = await callGenerator({ tile, seed, params, timeoutSeconds: timeout });
      const { obstacles, gaps } = normaliseOutput(output, tile, shapes, subject);
      const ground = groundAround(whole, gaps);
      if (ground.some(hasRoom) || mergeIntoSlabs(ground).some(hasRoom) || hasRaisedFloor(obstacles, [zStart, zEnd]))
        lastGroundZ = zEnd;
      if (zEnd - lastGroundZ > MAX_GAP_LENGTH) {
        throw new InputError(`${subject}: its gaps have left nowhere to stand for over ${MAX_GAP_LENGTH} m.`);
      }
      return { ground, obstacles, leadIn: false, spawner: null, generated: { index, params, obstacles, gaps } };
    },
  };
}

/** Reads a generator's output back from the log. It consumes `events`, so the iterator must not be shared. */
export function generatorFromLog(events: AsyncIterator<LogEvent> | Iterator<LogEvent>): CallGenerator {
  return async ({ tile }) => {
    for (let next = await events.next(); !next.done; next = await events.next()) {
      const { type, index, obstacles, gaps } = next.value as GeneratedEvent;
      if (type === 'generated' && index === tile.index) return { obstacles, gaps };
    }
    throw new InputError(`The log holds no output of the generator for tile ${tile.index}.`);
  };
}
