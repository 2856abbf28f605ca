// Small random arenas for testing the oracle, and a player of random keys that shares nothing with its search.
import { randomBetween, randomIndex, randomStream } from '../../math/random';
import { resolveConfig } from '../../registry/presets';
import { courseQuestions } from '../evaluation/check/course-questions';
import { KEY } from '../model/events';
import type { Interval, Obstacle, Vec3 } from '../model/geometry';
import type { RunnerConfig } from '../model/settings';
import { type Arena, arenaFor, startingPlaces } from '../oracle/arena';
import { atRest, createTrial, type Moment } from '../oracle/trial';
import { PLANTED_SHAPES } from './planter';

/** A track 4 m wide with up to four obstacles of any shape, and perhaps a pit or lava, for any player and rules. */
export async function randomArena(seed: number): Promise<Arena> {
  const random = randomStream(seed, 'arena');
  const between = (low: number, high: number): number => Math.round(100 * randomBetween(random, low, high)) / 100;
  const oneOf = <T>(...choices: T[]): T => choices[randomIndex(random, choices.length)];
  const body = {
    runSpeed: oneOf(3, 6, 20, 76, 200),
    sideSpeed: oneOf(0, 5, 12, 25),
    jumpSpeed: oneOf(0, 4, 7, 9),
    jumpBoost: oneOf(0, 4),
    groundRay: oneOf(0.02, 0.1, 0.3, 0.8),
    damping: oneOf(0, 0.5, 2, 4),
    gravity: oneOf(9.81, 9.81, 30),
    radius: oneOf(0.3, 0.5, 0.7),
  };
  const player = { ...oneOf({}, body, body), mustRun: random() < 0.25, fatalContact: random() < 0.2 };
  const obstacles = Array.from({ length: oneOf(1, 2, 3, 4) }, (): Obstacle => {
    const size: Vec3 = [oneOf(between(1, 7), 9), between(0.3, 4.5), between(0.1, 4)];
    const turn = (): number => oneOf(0, 0, 0, between(-90, 90));
    return {
      name: 'obstacle',
      shape: oneOf('box', 'box', 'box', 'wedge', 'sphere', 'cylinder', 'cone', 'raft'),
      position: [between(-2, 2), oneOf(0, 0, between(-1, 2)) + size[1] / 2, between(50, 60)],
      size,
      yaw: turn(),
      pitch: turn(),
      roll: turn(),
      hazard: random() < 0.15,
    };
  });
  const [gap, length] = [oneOf('none', 'none', 'pit', 'lava'), between(3, 16)];
  if (gap === 'lava') {
    const position: Vec3 = [0, oneOf(0.025, -0.025), 52 + length / 2];
    obstacles.push({ name: 'lava', shape: 'box', position, size: [6, 0.05, length], yaw: 0, hazard: true });
  }
  const spans: Interval[] = [
    [0, 52],
    [gap === 'pit' ? 52 + length : 52, 150],
  ];
  const course = { name: 'random', ground: spans.map((z) => ({ x: [-2, 2] as Interval, z })), obstacles };
  const { parts } = await courseQuestions(course, resolveConfig('default', { player }) as RunnerConfig, PLANTED_SHAPES);
  return arenaFor(parts[0], oneOf('corridor', 'track'));
}

/**
 * Plays random keys in Rapier, from rest and from moments that it has seen, one for each small block of space. It calls
 * `visit` for every moment at which the player is alive, and returns whether the player ever got through.
 */
export async function mashKeys(arena: Arena, ticks: number, visit?: (moment: Moment) => void): Promise<boolean> {
  const random = randomStream(7);
  const starts = startingPlaces(arena, arena.entrances[0]);
  if (starts.length === 0) return false;
  const trial = await createTrial(arena, starts[0]);
  const kept: Moment[] = [];
  const blocks = new Set<string>();
  let [keys, isThrough] = [0, false];
  for (let tick = 0, age = 0; tick < ticks; tick++, age++) {
    if (random() < 0.15) keys = Math.floor(16 * random()) | (random() < 0.8 ? KEY.run : 0);
    const outcome = trial.press(keys);
    isThrough ||= outcome === 'through';
    if (outcome === 'going') {
      const moment = trial.moment();
      const [x, y, z] = moment.position;
      visit?.(moment);
      const block = [x, 4 * y, 2 * z].map(Math.floor).join();
      if (!blocks.has(block) && z > -4) kept.push(moment);
      blocks.add(block);
      if (age < 50) continue;
    }
    const isFresh = kept.length === 0 || random() < 0.2;
    trial.resume(isFresh ? atRest(starts[randomIndex(random, starts.length)]) : kept[randomIndex(random, kept.length)]);
    age = 0;
  }
  trial.dispose();
  return isThrough;
}
