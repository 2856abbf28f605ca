// The player's body for the search. In open air and over a flat floor it moves by formula, which is about a hundred
// times as fast as Rapier and agrees with it to a fraction of a millimetre. Near anything else it hands over to Rapier.
import { TICK_SECONDS } from '../../session/time';
import type { Physics } from '../engine/physics';
import { type Body, DROP_SHARE } from '../engine/player/controller';
import { type Bounds, GROUND_DEPTH, MIN_FLOOR_NORMAL_Y, type Vec3 } from '../model/geometry';
import type { PlayerSettings } from '../model/settings';
import { isUprightBox, type Solid } from '../model/shapes';
import type { Arena } from './arena';

/** Metres of track in each bucket of the index. */
const BUCKET_LENGTH = 4;
/** Metres that resting feet may sink into their floor. */
const SINK = 0.002;
/** Metres. A box that ends a tick closer than this may have been touched. */
const CLEARANCE = 0.006;

interface Block extends Bounds {
  /** It fills its bounds and is safe to touch, so the formula can tell exactly whether it is in the way. */
  isPlainBox: boolean;
  isGround: boolean;
}

/** `bump` is a plain box in the way, other than a floor. `unknown` needs Rapier. */
type Forecast = 'moved' | 'bump' | 'unknown';

function blockOf(solid: Solid): Block {
  const { yaw, hazard } = solid.object;
  return { ...solid.bounds, isPlainBox: isUprightBox(solid) && yaw % 90 === 0 && !hazard, isGround: false };
}

/** How far `low` to `high` lies beyond `min` to `max`: negative before it, and 0 if they overlap. */
function offset(low: number, high: number, min: number, max: number): number {
  return low > max ? low - max : high < min ? high - min : 0;
}

function isOver({ min, max }: Bounds, x: number, z: number): boolean {
  return x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2];
}

export class ShortcutBody implements Body {
  /** A tick by formula, as a share of a physics step. The search's own bookkeeping is most of it. */
  static readonly STEP_COST = 0.05;

  velocity: Vec3 = [0, 0, 0];
  /** While set, a step that would run into a plain box moves nothing and sets `hasBumped`, which spares Rapier. */
  private avoidsBumps = false;
  hasBumped = false;
  /** Rapier, while its body is where this one is. */
  private physics: Physics | null = null;
  private readonly buckets = new Map<number, Block[]>();
  private readonly player: PlayerSettings;

  /** `teleport` puts Rapier's body somewhere. */
  constructor(
    private readonly arena: Arena,
    public position: Vec3,
    private readonly teleport: (position: Vec3, velocity: Vec3) => Physics,
  ) {
    this.player = arena.player;
  }

  /** Whether Rapier took the last step. */
  get isInRapier(): boolean {
    return this.physics !== null;
  }

  place(position: Vec3, velocity: Vec3, avoidsBumps: boolean): void {
    this.avoidsBumps = avoidsBumps;
    [this.position, this.velocity, this.physics] = [position, [...velocity], null];
  }

  hasSupport(from: Vec3, reach: number): boolean {
    const [x, y, z] = from;
    let isSupported = false;
    for (const block of this.blocksNear(z)) {
      if (!isOver(block, x, z) || block.min[1] > y || block.max[1] < y - reach) continue;
      if (!block.isPlainBox) return this.enterRapier().hasSupport(from, reach);
      isSupported = true;
    }
    return isSupported;
  }

  step(): Solid[] {
    const forecast = this.stepByFormula();
    this.hasBumped = forecast === 'bump' && this.avoidsBumps;
    if (forecast === 'moved' || this.hasBumped) {
      this.physics = null;
      return [];
    }
    const physics = this.enterRapier();
    physics.velocity = this.velocity;
    const touched = physics.step();
    [this.position, this.velocity] = [physics.position, physics.velocity];
    return touched;
  }

  private enterRapier(): Physics {
    this.physics ??= this.teleport(this.position, this.velocity);
    return this.physics;
  }

  private stepByFormula(): Forecast {
    const { radius, height, gravity, damping } = this.player;
    const [x, y, z] = this.position;
    const [vx, vy, vz] = this.velocity;
    const [dx, dz] = [vx * TICK_SECONDS, vz * TICK_SECONDS];
    const fall = (vy - DROP_SHARE * gravity * TICK_SECONDS) * TICK_SECONDS;
    const blocks = this.blocksNear(z);
    // Rapier predicts contacts half a radius ahead.
    const predicted = radius / 2;
    let floorY = -Infinity;
    let isOverGround = false;
    for (const block of blocks) {
      if (!block.isPlainBox || !isOver(block, x, z) || y < block.max[1] - SINK) continue;
      if (y - block.max[1] <= predicted) floorY = Math.max(floorY, block.max[1]);
      isOverGround ||= block.isGround && isOver(block, x + dx, z + dz);
    }
    const dy = Math.max(fall, floorY - y);
    const reach = radius + Math.max(predicted, Math.abs(dx) + Math.abs(dy) + Math.abs(dz));

    for (const { min, max, isPlainBox, isGround } of blocks) {
      // From the box to the capsule's axis. Rapier keeps this direction as the contact's normal for the whole tick.
      const nz = offset(z, z, min[2], max[2]);
      if (Math.abs(nz) > reach) continue;
      const nx = offset(x, x, min[0], max[0]);
      const ny = offset(y + radius, y + height - radius, min[1], max[1]);
      const distance = Math.sqrt(nx * nx + ny * ny + nz * nz);
      if (distance > reach) continue;
      if (!isPlainBox || distance === 0) return 'unknown';
      const isBelow = nx === 0 && nz === 0 && ny > 0;
      // While one slab of ground carries the player, the others do not touch it.
      if (isBelow ? max[1] <= floorY : isGround && isOverGround && y > -SINK) continue;
      const gapAfter = distance - radius + (dx * nx + dy * ny + dz * nz) / distance;
      if (Math.min(gapAfter, this.player.fatalContact ? distance - radius : Infinity) > CLEARANCE) continue;
      return ny < MIN_FLOOR_NORMAL_Y * distance ? 'bump' : 'unknown';
    }
    const kept = 1 / (1 + damping * TICK_SECONDS);
    this.position = [x + dx, y + dy, z + dz];
    this.velocity = [vx * kept, dy > fall ? 0 : (vy - gravity * TICK_SECONDS) * kept, vz * kept];
    return 'moved';
  }

  /** All that one tick from `z` could come near. */
  private blocksNear(z: number): Block[] {
    const bucket = Math.floor(z / BUCKET_LENGTH);
    const known = this.buckets.get(bucket);
    if (known) return known;
    const { runSpeed, jumpBoost, sideSpeed, radius } = this.player;
    const reach = (runSpeed + jumpBoost + sideSpeed) * TICK_SECONDS + 2 * radius;
    const [from, to] = [bucket * BUCKET_LENGTH - reach, (bucket + 1) * BUCKET_LENGTH + reach];
    const blocks = [
      ...this.arena.ground
        .filter((rect) => rect.z[1] >= from && rect.z[0] <= to)
        .map(
          ({ x, z }): Block => ({
            min: [x[0], -GROUND_DEPTH, z[0]],
            max: [x[1], 0, z[1]],
            isPlainBox: true,
            isGround: true,
          }),
        ),
      ...this.arena.objectsBetween(from, to).flatMap(({ solids }) => solids.map(blockOf)),
    ];
    this.buckets.set(bucket, blocks);
    return blocks;
  }
}
