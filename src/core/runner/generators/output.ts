// Checks what a user's generator returned, and turns it into a tile's ground and obstacles.
import { z } from 'zod';
import type { Tile } from '../../../../types/generator';
import { InputError, parseOrExplain, quote } from '../../input-error';
import { roundToMilli } from '../../math/portable';
import { completeObstacle, obstacleFileSchema } from '../model/course';
import { type GroundRect, type Interval, intervalSchema, type Obstacle, roundPoint } from '../model/geometry';
import { placeObject, type ShapeLibrary } from '../model/shapes';
import { REACH_BACK } from '../model/stretches';

const MAX_PER_TILE = { obstacles: 2000, gaps: 500 };

const outputSchema = z.strictObject({
  obstacles: z.array(obstacleFileSchema).default([]),
  gaps: z.array(z.strictObject({ z: intervalSchema, x: intervalSchema.optional() })).default([]),
});

/** Output with defaults filled in, rounded to 1 mm. `verify` relies on a second normalisation changing nothing. */
interface NormalisedOutput {
  obstacles: Obstacle[];
  gaps: GroundRect[];
}

export function generatorAtTile(file: string, { index, zStart, zEnd }: Tile): string {
  return `Generator ${file}, tile ${index} (z from ${roundToMilli(zStart)} to ${roundToMilli(zEnd)} m)`;
}

/** Checks only the structure. Call it before the output becomes JSON, which would turn NaN into null. */
export function parseOutput(output: unknown, subject: string): z.infer<typeof outputSchema> {
  if (typeof output !== 'object' || output === null || Array.isArray(output)) {
    throw new InputError(`${subject}: generate returned ${quote(output)}, expected { obstacles, gaps }.`);
  }
  for (const [key, most] of Object.entries(MAX_PER_TILE)) {
    const list = (output as Record<string, unknown>)[key];
    if (Array.isArray(list) && list.length > most) {
      throw new InputError(`${subject}: found ${list.length} ${key}, expected at most ${most} on a tile.`);
    }
  }
  return parseOrExplain(outputSchema, output, subject);
}

function misplaced(subject: string, found: Interval, allowed: Interval): InputError {
  const [from, to, least, most] = [...found, ...allowed].map(roundToMilli);
  return new InputError(
    `${subject}: found it at z from ${from} to ${to} m, expected it within ${least} to ${most} m. Distances count from the start of the track, so add tile.zStart.`,
  );
}

function normaliseObstacle(obstacle: Obstacle, tile: Tile, shapes: ShapeLibrary, subject: string): Obstacle {
  const { pitch: givenPitch = 0, roll: givenRoll = 0, ...rest } = obstacle;
  const [yaw, pitch, roll] = [rest.yaw, givenPitch, givenRoll].map(roundToMilli);
  const [position, size] = [rest.position, rest.size].map(roundPoint);
  const rounded = { ...rest, position, size, yaw, ...(pitch && { pitch }), ...(roll && { roll }) };
  const { min, max } = placeObject({ ...rounded, id: rounded.name }, shapes).bounds;
  const allowed: Interval = [tile.zStart - REACH_BACK, tile.zEnd + REACH_BACK];
  if (min[2] < allowed[0] || max[2] > allowed[1]) throw misplaced(subject, [min[2], max[2]], allowed);
  return rounded;
}

export function normaliseOutput(output: unknown, tile: Tile, shapes: ShapeLibrary, subject: string): NormalisedOutput {
  const { obstacles, gaps } = parseOutput(output, subject);
  const round = ([low, high]: Interval): Interval => [roundToMilli(low), roundToMilli(high)];
  const [first, last] = round([tile.zStart, tile.zEnd]);
  return {
    obstacles: obstacles.map((given, i) => {
      const place = `${subject} at obstacles[${i}]`;
      return normaliseObstacle(completeObstacle(given, shapes, place), tile, shapes, place);
    }),
    gaps: gaps.flatMap((given, i) => {
      const gap = { x: round(given.x ?? tile.x), z: round(given.z) };
      if (gap.z[0] < first || gap.z[1] > last) throw misplaced(`${subject} at gaps[${i}]`, gap.z, [first, last]);
      return gap.x[0] < gap.x[1] && gap.z[0] < gap.z[1] ? gap : [];
    }),
  };
}

/** Metres. A strip of ground narrower than this is a rounding error. */
const SLIVER = 0.0015;

/** Subtracts the gaps from `whole`, giving rectangles that do not overlap. */
export function groundAround(whole: GroundRect, gaps: readonly GroundRect[]): GroundRect[] {
  const inner = gaps.flatMap(({ z }) => z).filter((z) => z > whole.z[0] + SLIVER && z < whole.z[1] - SLIVER);
  const cuts = [...new Set([...whole.z, ...inner])].sort((a, b) => a - b);
  const fromLeft = gaps.toSorted((a, b) => a.x[0] - b.x[0]);
  const ground: GroundRect[] = [];
  const latestByX = new Map<string, GroundRect>();
  for (let band = 1; band < cuts.length; band++) {
    const [near, far] = [cuts[band - 1], cuts[band]];
    const holes = fromLeft.filter(({ z }) => z[0] < (near + far) / 2 && z[1] > (near + far) / 2).map(({ x }) => x);
    let left = whole.x[0];
    for (const [from, to] of [...holes, [whole.x[1], Infinity]]) {
      const x: Interval = [left, Math.min(from, whole.x[1])];
      left = Math.max(left, to);
      if (x[1] - x[0] <= SLIVER) continue;
      const latest = latestByX.get(String(x));
      if (latest?.z[1] === near) latest.z[1] = far;
      else latestByX.set(String(x), ground[ground.push({ x, z: [near, far] }) - 1]);
    }
  }
  return ground;
}
