// Upper bounds on what the controller can do, for the argument that a stretch is impassable.
import { TICK_SECONDS } from '../../session/time';
import type { PlayerSettings } from '../player/controller';
import { jumpArc } from '../player/hazards';
import type { Vec3 } from '../world/geometry';

/** Metres added to every jump, for the coarseness of the grid and of Rapier's integration. */
const JUMP_ALLOWANCE = 0.05;
/** Metres below take-off to which a jump is followed. */
const DEEPEST_FALL = 200;
/** A face that would lift the player more than this many metres can be climbed to its top. */
const ENDLESS_LIFT = 6;
const LONGEST_SLIDE_TICKS = 150;
/** Normals are rounded to this many steps, in the player's favour, so that their lifts can be remembered. */
const NORMAL_STEPS = 40;

export interface Abilities {
  /** Metres above a surface that the feet can reach: a jump may start `groundRay` above it. */
  jumpHeight: number;
  /** A face whose normal has at least this y can be stood on or run up. */
  ledgeNormalY: number;
  /** Metres that the longest jump has fallen from its apex after going this far. */
  dropAfter(metres: number): number;
  /** Metres by which glancing off an obstacle, which turns sideways speed forward, can lengthen a jump. */
  glanceReach: number;
  /** Metres that pressing against a steep face can add to a jump's height. */
  liftFrom(normal: Vec3): number;
}

/**
 * Sideways speed is renewed on every tick of a jump, so a player who steers into a sloping face is pushed up it,
 * and keeps its upward speed meanwhile. This follows such a jump along an endless frictionless plane.
 */
function slideHeight(
  [nx, ny, nz]: Vec3,
  { runSpeed, sideSpeed, jumpSpeed, jumpBoost, gravity, damping }: PlayerSettings,
): number {
  const kept = 1 / (1 + damping * TICK_SECONDS);
  let [forward, rise, y, highest] = [nz < 0 ? runSpeed + jumpBoost : 0, jumpSpeed, 0, 0];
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
  const freeHeight = slideHeight([0, 0, -1], player);
  const lifts = new Map<number, number>();

  return {
    jumpHeight: apex.y + player.groundRay + JUMP_ALLOWANCE,
    // The ground ray finds a slope while the rounded foot holds the body less than `groundRay` above it.
    ledgeNormalY: Math.min(0.5, (0.9 * player.radius) / (player.radius + player.groundRay)),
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
    liftFrom([x, y, z]) {
      const [up, across] = [Math.ceil(y * NORMAL_STEPS), Math.ceil(Math.abs(x) * NORMAL_STEPS)];
      const key = (up * (NORMAL_STEPS + 2) + across) * (z < 0 ? -1 : 1);
      let lift = lifts.get(key);
      if (lift === undefined) {
        const ny = Math.min(1, up / NORMAL_STEPS);
        const nx = Math.min(across / NORMAL_STEPS, Math.sqrt(1 - ny * ny));
        const nz = Math.sqrt(Math.max(0, 1 - nx * nx - ny * ny)) * (z < 0 ? -1 : 1);
        lift = Math.max(0, slideHeight([nx, ny, nz], player) - freeHeight);
        lifts.set(key, lift);
      }
      return lift > ENDLESS_LIFT ? Infinity : lift;
    },
  };
}
