// Upper bounds on what the controller can do, for the argument that a stretch is impassable.
import { TICK_SECONDS } from '../../session/time';
import { type ArcPoint, jumpArc } from '../engine/player/hazards';
import type { Vec3 } from '../model/geometry';
import type { PlayerSettings } from '../model/settings';

/** Metres added to every jump, for the coarseness of the grid and of Rapier's integration. */
const JUMP_ALLOWANCE = 0.05;
/** Metres below take-off to which a jump is followed. */
const DEEPEST_FALL = 200;
const LONGEST_SLIDE_TICKS = 150;
/** Normals are rounded to this many steps, in the player's favour, so that their lifts can be remembered. */
const NORMAL_STEPS = 40;

export interface Abilities {
  /** Metres that a jump rises. */
  jumpRise: number;
  /** Metres above a surface that the feet can reach: a jump may start `groundRay` above it. */
  jumpHeight: number;
  /** Metres that the longest jump has fallen from its apex after going this far. */
  dropAfter(metres: number): number;
  /** Metres by which glancing off an obstacle, which turns sideways speed forward, can lengthen a jump. */
  glanceReach: number;
  /** Metres that pressing against a sloping face can add to a jump that has `riseLeft` metres still to rise. */
  liftFrom(normal: Vec3, riseLeft: number): number;
}

/**
 * Sideways speed is renewed on every tick of a jump, so a player who steers into a sloping face is pushed up it,
 * and keeps its upward speed meanwhile. This follows such a jump along an endless frictionless plane.
 */
function slideHeight([nx, ny, nz]: Vec3, from: ArcPoint, { sideSpeed, gravity, damping }: PlayerSettings): number {
  const kept = 1 / (1 + damping * TICK_SECONDS);
  let [forward, rise, y, highest] = [nz < 0 ? from.forward : 0, from.rise, 0, 0];
  for (let tick = 0; tick < LONGEST_SLIDE_TICKS && y >= highest; tick++) {
    const falling = rise - gravity * TICK_SECONDS;
    // The plane is taken to be touched whenever the body moves toward it. One that faces forward has a wall ahead.
    const push =
      Math.max(0, sideSpeed * Math.abs(nx) - falling * ny - Math.min(0, nz) * forward) / (nz < 0 ? 1 : 1 - nz * nz);
    y += (falling + push * ny) * TICK_SECONDS;
    highest = Math.max(highest, y);
    forward = (forward + push * Math.min(0, nz)) * kept;
    rise = Math.min((falling + push * ny) * kept, Math.max(0, rise));
  }
  return highest;
}

export function abilitiesOf(player: PlayerSettings): Abilities {
  const arc = jumpArc(player, -DEEPEST_FALL);
  const apex = arc.reduce((best, point) => (point.y > best.y ? point : best));
  const topSpeed = player.runSpeed + player.jumpBoost;
  const glanceSpeed = Math.sqrt(topSpeed * topSpeed + player.sideSpeed * player.sideSpeed);
  const landing = arc.find((point) => point.y < -player.radius) ?? apex;
  const rising = arc.slice(0, arc.indexOf(apex) + 1);
  const lifts = new Map<number, number>();

  return {
    jumpRise: apex.y + JUMP_ALLOWANCE,
    jumpHeight: apex.y + player.groundRay + JUMP_ALLOWANCE,
    glanceReach: landing.z * (glanceSpeed / topSpeed - 1),
    dropAfter(metres) {
      if (metres <= apex.z) return 0;
      if (metres > arc[arc.length - 1].z) return Infinity;
      let [before, after] = [0, arc.length - 1];
      while (after - before > 1) {
        const middle = (before + after) >> 1;
        if (arc[middle].z < metres) before = middle;
        else after = middle;
      }
      return apex.y - arc[before].y;
    },
    liftFrom([x, y, z], riseLeft) {
      const [up, across] = [Math.ceil(y * NORMAL_STEPS), Math.ceil(Math.abs(x) * NORMAL_STEPS)];
      // The younger a jump is, the more it has left to rise, and the faster it goes.
      const age = Math.max(
        0,
        rising.findLastIndex((point) => apex.y - point.y >= riseLeft),
      );
      const key = ((age * (NORMAL_STEPS + 2) + up) * (NORMAL_STEPS + 2) + across + 1) * (z < 0 ? -1 : 1);
      let lift = lifts.get(key);
      if (lift === undefined) {
        const ny = Math.min(1, up / NORMAL_STEPS);
        const nx = Math.min(across / NORMAL_STEPS, Math.sqrt(1 - ny * ny));
        const nz = Math.sqrt(Math.max(0, 1 - nx * nx - ny * ny)) * (z < 0 ? -1 : 1);
        lift = Math.max(0, slideHeight([nx, ny, nz], rising[age], player) - (apex.y - rising[age].y));
        lifts.set(key, lift);
      }
      return lift;
    },
  };
}
