// An attempt at an arena, with the session's own world builder and controller.
import { roundToMilli } from '../../math/portable';
import type { Physics, Touch } from '../engine/physics';
import { fatalTouch, isGrounded, movePlayer, type Player, placePlayer, pressKeys } from '../engine/player/controller';
import { createWorld } from '../engine/world';
import type { Vec3 } from '../model/geometry';
import { MIN_FLOOR_NORMAL_Y } from '../model/geometry';
import type { PlacedObject } from '../model/shapes';
import type { Arena } from './arena';
import { ShortcutBody } from './shortcut-body';
import { SQUEEZE } from './squeeze';
import type { Witness } from './verdict';

/** Metres. Rapier holds the objects within `reach` of the player, and is refilled when less than `margin` is left. */
const LOADED = { reach: 64, margin: 16 };
/** A step with this many solids loaded takes about twice as long as one with none. */
const SOLIDS_PER_STEP = 400;
/** A tick that leaves less than this share of the forward speed was a crash. */
const CRASH_SHARE = 0.4;

/** `hit` is a hazard, or any obstacle under `fatalContact`. `strayed` is out of the scope, and `overshot` past the goal. */
export type Outcome = 'going' | 'through' | 'fell' | 'hit' | 'strayed' | 'overshot';

/** Enough to carry on from, though not bit for bit: Rapier also remembers its contacts. */
export interface Moment {
  position: Vec3;
  velocity: Vec3;
  jumping: boolean;
  /** The next keys can run and jump. */
  isGrounded: boolean;
}

export interface Trial {
  readonly player: Player;
  /** The work done so far, in physics steps of a small world. */
  readonly steps: number;
  moment(): Moment;
  /** If a quick trial `avoidsBumps`, running into a box ends it as a hit. */
  resume(moment: Moment, avoidsBumps?: boolean): void;
  /** Plays one tick. */
  press(keys: number): Outcome;
  dispose(): void;
}

export function atRest(position: Vec3): Moment {
  return { position, velocity: [0, 0, 0], jumping: false, isGrounded: true };
}

export function hasCrashed(before: Moment, after: Moment): boolean {
  return after.velocity[2] < CRASH_SHARE * before.velocity[2];
}

/**
 * A new world that holds the arena, with the player at rest at `start`. An `exact` trial steps Rapier on every tick,
 * and only such a trial can be a witness. A `quick` one skips Rapier in the open, and is for searching.
 */
export async function createTrial(arena: Arena, start: Vec3, kind: 'exact' | 'quick' = 'exact'): Promise<Trial> {
  const { player: settings, xRange, goalZ } = arena;
  const world = await createWorld(settings, arena.shapes, start[2]);
  let loaded = { z: Infinity, objects: new Set<PlacedObject>(), stepCost: 1 };
  let steps = 0;

  /** Returns whether the world has changed in a way that its queries cannot see yet. */
  function prepareAt(z: number): boolean {
    const hasShifted = world.physics.keepOriginNear(z);
    if (Math.abs(z - loaded.z) <= LOADED.reach - LOADED.margin) return hasShifted;
    const objects = new Set(arena.objectsBetween(z - LOADED.reach, z + LOADED.reach));
    const added = [...objects].filter((placed) => !loaded.objects.has(placed));
    for (const { object } of added) world.addObject(object);
    for (const placed of loaded.objects) if (!objects.has(placed)) world.removeObject(placed.object.id);
    const solids = [...objects].reduce((count, placed) => count + placed.solids.length, 0);
    loaded = { z, objects, stepCost: 1 + solids / SOLIDS_PER_STEP };
    steps += added.length;
    return hasShifted || added.length > 0;
  }

  function teleport(position: Vec3, velocity: Vec3): Physics {
    const { physics } = world;
    placePlayer(physics, position);
    if (prepareAt(position[2])) physics.refreshQueries();
    physics.velocity = velocity;
    return physics;
  }

  // Pressed hard into a slot, the body can be forced through one far narrower than itself. That is a fault of the
  // physics and no way through, so the search keeps to the depth that the flood allows.
  const isSunkIn = ({ gap, normalY }: Touch): boolean =>
    normalY < MIN_FLOOR_NORMAL_Y && gap < -SQUEEZE * settings.radius;

  world.setGround(arena.ground);
  const player = placePlayer(world.physics, start);
  prepareAt(start[2]);
  world.physics.refreshQueries();
  const shortcut = kind === 'quick' ? new ShortcutBody(arena, start, teleport) : null;
  const body = shortcut ?? world.physics;

  return {
    player,
    get steps() {
      return steps;
    },
    dispose: world.dispose,
    moment: () => ({
      position: player.position,
      velocity: [...body.velocity],
      jumping: player.jumping,
      isGrounded: isGrounded(player, body, settings),
    }),
    resume({ position, velocity, jumping }, avoidsBumps = false) {
      [player.position, player.jumping] = [position, jumping];
      if (shortcut) shortcut.place(position, velocity, avoidsBumps);
      else teleport(position, velocity);
    },
    press(keys) {
      pressKeys(player, body, keys, settings);
      if (!shortcut || shortcut.isInRapier) prepareAt(player.position[2]);
      const isPushed = movePlayer(player, body).length > 0;
      const usedRapier = !shortcut || shortcut.isInRapier;
      steps += usedRapier ? loaded.stepCost : ShortcutBody.STEP_COST;
      const [x, y, z] = player.position;
      if (usedRapier ? fatalTouch(world.physics, settings) : shortcut?.hasBumped) return 'hit';
      if (shortcut && isPushed && world.physics.touches().some(isSunkIn)) return 'hit';
      if (x < xRange[0] || x > xRange[1]) return 'strayed';
      if (y < settings.fallY) return 'fell';
      if (z > goalZ[1]) return 'overshot';
      return z >= goalZ[0] && y >= arena.minGoalY && isGrounded(player, body, settings) ? 'through' : 'going';
    },
  };
}

/** `ticks` are those of one exact trial from `start`, in local coordinates. */
export function witnessOf(
  { zOffset }: Arena,
  start: Vec3,
  ticks: readonly { keys: number; moment: Moment }[],
): Witness {
  const runs: Witness['keys'] = [];
  for (const { keys } of ticks) {
    const run = runs.at(-1);
    if (run?.[0] === keys) run[1]++;
    else runs.push([keys, 1]);
  }
  const toTrue = ([x, y, z]: Vec3): Vec3 => [roundToMilli(x), roundToMilli(y), roundToMilli(z + zOffset)];
  return { start: toTrue(start), keys: runs, path: ticks.flatMap(({ moment }) => toTrue(moment.position)) };
}

/** Plays a witness's keys in a new world, and says how that ends. */
export async function replayWitness(arena: Arena, { start: [x, y, z], keys }: Witness): Promise<Outcome> {
  const trial = await createTrial(arena, [x, y, roundToMilli(z - arena.zOffset)]);
  let outcome: Outcome = 'going';
  for (const [held, ticks] of keys) for (let i = 0; i < ticks && outcome === 'going'; i++) outcome = trial.press(held);
  trial.dispose();
  return outcome;
}
