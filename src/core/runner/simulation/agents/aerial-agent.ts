// The aerial agent flies ahead of the player. It has no physics body.
import { TICK_SECONDS } from '../../../session/time';
import type { Player } from '../../engine/player/controller';
import type { Vec3 } from '../../model/geometry';
import type { RunnerConfig } from '../../model/settings';

type AerialSettings = RunnerConfig['aerial'];

interface AerialAgent {
  position: Vec3;
  velocity: Vec3;
}

/** `zLimit` keeps the target over generated track. */
function targetOf({ position }: Player, { lateralOffset, altitude, offset }: AerialSettings, zLimit: number): Vec3 {
  return [position[0] + lateralOffset, altitude, Math.min(position[2] + offset, zLimit)];
}

export function launchAerialAgent(player: Player, settings: AerialSettings, zLimit: number): AerialAgent {
  return { position: targetOf(player, settings, zLimit), velocity: [0, 0, 0] };
}

/** One implicit Euler step of the critically damped spring x″ = ω²(target − x) − 2ωx′, with ω = 2 / smoothTime. */
export function flyAerialAgent(agent: AerialAgent, player: Player, settings: AerialSettings, zLimit: number): void {
  const { position, velocity } = agent;
  const target = targetOf(player, settings, zLimit);
  const omega = 2 / settings.smoothTime;
  const damping = (1 + omega * TICK_SECONDS) * (1 + omega * TICK_SECONDS);
  let speedSquared = 0;
  for (let axis = 0; axis < 3; axis++) {
    velocity[axis] = (velocity[axis] + omega * omega * TICK_SECONDS * (target[axis] - position[axis])) / damping;
    speedSquared += velocity[axis] * velocity[axis];
  }
  const topSpeed = Math.max(0, player.speed) + settings.extraSpeed;
  const limit = speedSquared > topSpeed * topSpeed ? topSpeed / Math.sqrt(speedSquared) : 1;
  for (let axis = 0; axis < 3; axis++) {
    velocity[axis] *= limit;
    position[axis] += velocity[axis] * TICK_SECONDS;
  }
}
