// An attempt at a stretch, with the session's own world builder and controller.
import { roundToMilli } from '../../math/portable';
import { movePlayer, type Player, placePlayer, pressKeys } from '../engine/player/controller';
import { createWorld, type World } from '../engine/world';
import { hasGroundAt, type Vec3 } from '../model/geometry';
import type { Arena } from './arena';
import type { Witness } from './verdict';

/** Metres. Feet this close to ground level are standing on it. */
const STANDING_HEIGHT = 0.05;

export type Outcome = 'going' | 'through' | 'out';

/** Enough to carry on from, though not bit for bit: Rapier also remembers its contacts. */
export interface Moment {
  position: Vec3;
  velocity: Vec3;
  jumping: boolean;
}

export interface Trial {
  readonly world: World;
  readonly player: Player;
  moment(): Moment;
  resume(moment: Moment): void;
  /** Plays one tick. */
  press(keys: number): Outcome;
}

export function atRest(position: Vec3): Moment {
  return { position, velocity: [0, 0, 0], jumping: false };
}

function isStanding({ ground }: Arena, [x, y, z]: Vec3): boolean {
  return Math.abs(y) < STANDING_HEIGHT && hasGroundAt(ground, x, z);
}

/** Lends `use` a new world that holds the arena, with the player at rest at `start`. */
export async function withTrial<T>(arena: Arena, start: Vec3, use: (trial: Trial) => T | Promise<T>): Promise<T> {
  const { player: settings, xRange, goalZ } = arena;
  const world = await createWorld(settings, arena.shapes, 0);
  const { physics } = world;
  try {
    world.setGround(arena.ground);
    for (const object of arena.objects) world.addObject(object);
    const player = placePlayer(physics, start);
    physics.refreshQueries();
    return await use({
      world,
      player,
      moment: () => ({ position: player.position, velocity: physics.velocity, jumping: player.jumping }),
      resume({ position, velocity, jumping }) {
        Object.assign(player, placePlayer(physics, position), { jumping });
        if (physics.keepOriginNear(position[2])) physics.refreshQueries();
        physics.velocity = velocity;
      },
      press(keys) {
        pressKeys(player, physics, keys, settings);
        physics.keepOriginNear(player.position[2]);
        movePlayer(player, physics);
        const [x, y, z] = player.position;
        if (x < xRange[0] || x > xRange[1] || y < settings.fallY || z > goalZ[1]) return 'out';
        return z >= goalZ[0] && isStanding(arena, player.position) ? 'through' : 'going';
      },
    });
  } finally {
    world.dispose();
  }
}

export interface Attempt {
  /** Null unless it got through. */
  witness: Witness | null;
  keys: number[];
  /** After each tick. */
  moments: Moment[];
}

/** Chooses a tick's keys, or null to give up. */
export type Driver = (tick: number, trial: Trial) => number | null;

function toWitness({ zOffset }: Arena, start: Vec3, keys: readonly number[], moments: readonly Moment[]): Witness {
  const runs: Witness['keys'] = [];
  for (const held of keys) {
    const run = runs.at(-1);
    if (run?.[0] === held) run[1]++;
    else runs.push([held, 1]);
  }
  const toTrue = ([x, y, z]: Vec3): Vec3 => [roundToMilli(x), roundToMilli(y), roundToMilli(z + zOffset)];
  return { start: toTrue(start), keys: runs, path: moments.flatMap(({ position }) => toTrue(position)) };
}

/** One unbroken attempt in a new world, which is the only thing that counts as proof. `start` is to the millimetre. */
export function attempt(arena: Arena, start: Vec3, drive: Driver): Promise<Attempt> {
  return withTrial(arena, start, (trial) => {
    const keys: number[] = [];
    const moments: Moment[] = [];
    let outcome: Outcome = 'going';
    for (let held = drive(0, trial); held !== null; held = outcome === 'going' ? drive(keys.length, trial) : null) {
      outcome = trial.press(held);
      keys.push(held);
      moments.push(trial.moment());
    }
    return { keys, moments, witness: outcome === 'through' ? toWitness(arena, start, keys, moments) : null };
  });
}
