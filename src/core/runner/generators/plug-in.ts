// Builds the arguments that every generator receives, as types/generator.d.ts declares them.
import type { Random, Tile } from '../../../../types/generator';
import { randomBetween, randomIndex, randomStream } from '../../math/random';
import { scanGrid } from '../model/scan-grid';
import { type ShapeLibrary, shapeNamed } from '../model/shapes';
import type { TileRequest } from './tile-source';

/** One call of a user's generator, as plain JSON. */
export interface GeneratorCall {
  tile: Tile;
  seed: number;
  params: Record<string, number | boolean | string>;
  timeoutSeconds: number;
}

/** Resolves to the generator's output. A session runs the module; `verify` reads the output from the log. */
export type CallGenerator = (call: GeneratorCall) => Promise<unknown>;

export function describeTile({ index, zStart, zEnd, theme, config }: TileRequest, shapes: ShapeLibrary): Tile {
  const prefabs = theme.prefabs.map(({ name, sink = 0, hover = 0, yawRange = 0 }) => {
    const { size } = shapeNamed(shapes, name, 'The catalogue');
    return { name, size, y: size[1] / 2 + hover - sink, yawRange };
  });
  const { corridor } = scanGrid(config.scanner);
  return { index, zStart, zEnd, x: config.terrain.xRange, corridor, theme: theme.name, prefabs };
}

export function tileRandom(seed: number, index: number): Random {
  const random = randomStream(seed, 'tile', index);
  return Object.assign(random, {
    between: (low: number, high: number): number => randomBetween(random, low, high),
    int: (low: number, high: number): number => low + randomIndex(random, high - low + 1),
    pick: <T>(items: readonly T[]): T => items[randomIndex(random, items.length)],
  });
}
