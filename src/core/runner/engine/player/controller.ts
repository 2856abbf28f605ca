// The player controller: turns keys into the body's velocity.
import { TICK_SECONDS } from '../../../session/time';
import { KEY } from '../../model/events';
import type { Vec3 } from '../../model/geometry';
import { MIN_FLOOR_NORMAL_Y } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import type { Solid } from '../../model/shapes';
import type { Physics, Touch } from '../physics';

/** The share of forward speed lost per second on the ground once W is released. */
export const BRAKING_RATE = 10;
/** Metres. The ground ray starts this far above the feet, which sink slightly into what they stand on. */
export const RAY_LIFT = 0.05;
/** Rapier's four substeps drop the body by this share of gravity × tick², where exact integration would give a half. */
export const DROP_SHARE = 5 / 8;

/** What the controller needs of the physics. The oracle's search has a faster stand-in for open spaces. */
export type Body = Pick<Physics, 'position' | 'velocity' | 'hasSupport' | 'step'>;

export interface Player {
  /** The feet. */
  position: Vec3;
  /** Forward, in m/s, measured from the last two positions. */
  speed: number;
  grounded: boolean;
  jumping: boolean;
  /** Upward speed as the physics step began, in m/s. */
  riseBeforeStep: number;
}

/** Teleports the body and leaves it at rest. The move does not count as speed. */
export function placePlayer(physics: Physics, position: Vec3): Player {
  physics.position = position;
  physics.velocity = [0, 0, 0];
  physics.forgetContacts();
  return { position, speed: 0, grounded: true, jumping: false, riseBeforeStep: 0 };
}

/** Whether the keys of the next tick would find the player on its feet, able to run and jump. */
export function isGrounded(
  { position: [x, y, z], jumping }: Player,
  physics: Body,
  { groundRay }: PlayerSettings,
): boolean {
  const isRisingFromJump = jumping && physics.velocity[1] > 0;
  return !isRisingFromJump && physics.hasSupport([x, y + RAY_LIFT, z], groundRay + RAY_LIFT);
}

/** The first half of a tick: sets the body's velocity from the keys held. */
export function pressKeys(player: Player, physics: Body, keys: number, settings: PlayerSettings): void {
  const velocity = physics.velocity;
  const isRunning = settings.mustRun || (keys & KEY.run) !== 0;
  player.grounded = isGrounded(player, physics, settings);
  if (player.grounded) {
    player.jumping = false;
    velocity[2] = isRunning ? settings.runSpeed : velocity[2] * (1 - BRAKING_RATE * TICK_SECONDS);
  }
  if (player.grounded || player.jumping) {
    velocity[0] = ((keys & KEY.right ? 1 : 0) - (keys & KEY.left ? 1 : 0)) * settings.sideSpeed;
  }
  if (player.grounded && keys & KEY.jump) {
    player.jumping = true;
    velocity[1] = settings.jumpSpeed;
    if (isRunning) velocity[2] += settings.jumpBoost;
  }
  player.riseBeforeStep = velocity[1];
  physics.velocity = velocity;
}

/** The second half: steps the physics, and returns the solids that pushed on the player. */
export function movePlayer(player: Player, physics: Body): Solid[] {
  const touched = physics.step();
  // Without this cap, a low kerb turns running speed into a launch over a high wall.
  const [sideways, rise, forward] = physics.velocity;
  const maxRise = Math.max(0, player.riseBeforeStep);
  if (rise > maxRise) physics.velocity = [sideways, maxRise, forward];
  const { position } = physics;
  player.speed = (position[2] - player.position[2]) / TICK_SECONDS;
  player.position = position;
  return touched;
}

/** The solid whose touch in the last step ends the attempt, if there is one. */
export function fatalTouch(
  physics: Pick<Physics, 'hasHazards' | 'touches'>,
  { fatalContact }: PlayerSettings,
): Solid | undefined {
  if (!fatalContact && !physics.hasHazards) return undefined;
  const isFatal = ({ solid, normalY }: Touch): boolean =>
    solid.object.hazard || (fatalContact && normalY < MIN_FLOOR_NORMAL_Y);
  return physics.touches().find(isFatal)?.solid;
}
