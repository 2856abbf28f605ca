// Courses of a few obstacles across the track, each with the key changes that cross it, for testing difficulty.
import { resolveConfig } from '../../registry/presets';
import { courseOf, TRACK } from '../../testing/record';
import { courseQuestions } from '../evaluation/check/course-questions';
import type { Interval } from '../model/geometry';
import type { RunnerConfig } from '../model/settings';
import type { Question } from '../oracle/question';
import type { PlannedChange } from './brute-force';
import { PLANTED_SHAPES } from './planter';

/** Metres before an obstacle in which a jump over it can begin. */
const TAKE_OFF = 11;
const WALL = { height: 3, depth: 0.5 };

/** Each begins at `z`. `size` is the length of a pit or of lava, a hurdle's height or a door's width. */
export interface Piece {
  kind: 'pit' | 'lava' | 'hurdle' | 'door';
  z: number;
  size: number;
  /** The middle of a door. */
  x?: number;
}

export const STRICT_RULES = { 'player.mustRun': true, 'player.fatalContact': true };

function obstaclesOf({ kind, z, size, x = 0 }: Piece): object[] {
  const box = ([left, right]: Interval, height: number, depth: number): object => ({
    position: [(left + right) / 2, height / 2, z + depth / 2],
    size: [right - left, height, depth],
    hazard: kind === 'lava',
  });
  const [left, right] = [TRACK[0] - 1, TRACK[1] + 1];
  if (kind === 'pit') return [];
  if (kind === 'lava') return [box([left, right], 0.1, size)];
  if (kind === 'hurdle') return [box([left, right], size, WALL.depth)];
  return [box([left, x - size / 2], WALL.height, WALL.depth), box([x + size / 2, right], WALL.height, WALL.depth)];
}

/** The pieces must be in order, and close enough to share one stretch. */
export async function questionOf(pieces: readonly Piece[], settings = {}): Promise<Question> {
  const ends = [0, ...pieces.flatMap(({ kind, z, size }) => (kind === 'pit' ? [z, z + size] : [])), 300];
  const ground = ends.flatMap((z, i) => (i % 2 === 0 ? { x: TRACK, z: [z, ends[i + 1]] } : []));
  const course = courseOf({ ground, obstacles: pieces.flatMap(obstaclesOf) });
  const { parts } = await courseQuestions(course, resolveConfig('default', settings) as RunnerConfig, PLANTED_SHAPES);
  if (parts.length !== 1) throw new Error(`Found ${parts.length} stretches, expected one.`);
  return parts[0];
}

/** One jump for each piece, except that the player lines up for a first door, and steps aside for a later one. */
export function planFor(pieces: readonly Piece[]): PlannedChange[] {
  return pieces.flatMap(({ kind, z, size, x = 0 }, i): PlannedChange[] => {
    const before = pieces[i - 1];
    if (kind !== 'door') return [{ action: 'jump', range: [Math.max(z - TAKE_OFF, before?.z ?? 0), z + 0.5] }];
    const range: Interval = [x - size / 2, x + size / 2];
    if (!before) return [{ action: 'start', range }];
    return [
      { action: x > (before.x ?? 0) ? 'right' : 'left', range: [before.z - 3, z] },
      { action: 'straight', range },
    ];
  });
}
