// The keys that the search tries. A rollout is a series of moves such as a player would make, with random aims and timing.
import { type Random, randomBetween, randomIndex } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import { KEY } from '../model/events';
import type { Interval } from '../model/geometry';
import type { Arena } from './arena';
import type { Moment } from './trial';

/** Metres. An aim beside an obstacle keeps up to this far clear of it. */
const MAX_CLEARANCE = 0.6;

/** Ticks of braking that leave 1% of the speed. */
const STOPPING_TICKS = 21;

/** Where to go next. */
interface Aim {
  /** Infinity holds a side key, which can climb a slope. */
  x: number;
  /** Where to take off. */
  jumpZ: number;
}

interface Move extends Aim {
  /** Ticks without the run key at the start, in which to step aside. */
  pause: number;
  /** Ticks without it before the take-off, which shorten the jump. */
  brake: number;
  /** It first jumps on the spot, and takes off again from just above the floor, which is the highest that it can. */
  hops: boolean;
  /** Ticks after which to aim anew, so that one jump can pass two things. */
  duration: number;
}

/** The extent of a random obstacle or piece of ground that lies ahead. */
function pickTarget(random: Random, arena: Arena, z: number, range: number): Record<'x' | 'z', Interval> | undefined {
  const far = z + 2 * range * random();
  const objects = arena.objectsBetween(z, far);
  const slabs = arena.ground.filter((rect) => rect.z[1] > z && rect.z[0] < far);
  const choice = randomIndex(random, objects.length + slabs.length);
  if (choice >= objects.length) return slabs[choice - objects.length];
  const { solids } = objects[choice];
  const { min, max } = solids[randomIndex(random, solids.length)].bounds;
  return { x: [min[0], max[0]], z: [min[2], max[2]] };
}

/** Mostly beside, over or onto something that lies ahead, and otherwise anywhere. */
function chooseAim(random: Random, arena: Arena, { position: [x, , z] }: Moment, range: number): Aim {
  const { radius } = arena.player;
  const oneOf = (...choices: number[]): number => choices[randomIndex(random, choices.length)];
  const soon = z + range * random() * random();
  const target = random() < 0.6 ? pickTarget(random, arena, z, range) : undefined;
  if (!target) {
    const near = x + randomBetween(random, -3, 3) * radius;
    const anywhere = randomBetween(random, ...arena.xRange);
    return { x: oneOf(x, x, x, near, near, anywhere, oneOf(-Infinity, Infinity)), jumpZ: oneOf(z, z, soon, Infinity) };
  }
  const [left, right] = target.x;
  const clearance = radius + MAX_CLEARANCE * random();
  const onIt = left + ((random() + random()) / 2) * (right - left);
  // A floor that is already underfoot is left from near its end.
  const jumpZ = target.z[0] > z ? target.z[0] - range * random() : target.z[1] - range * random() * random() * random();
  return {
    x:
      x > left && x < right
        ? oneOf(left - clearance, right + clearance, x, onIt)
        : oneOf(x < left ? left - clearance : right + clearance, onIt),
    jumpZ: oneOf(jumpZ, jumpZ, Infinity),
  };
}

/** Returns the function that gives each tick's keys for one rollout. `range` is the length of a jump, in metres. */
export function randomKeys(
  random: Random,
  arena: Arena,
  range: number,
  startsWithHop: boolean,
): (moment: Moment) => number {
  const { xRange, player } = arena;
  const [sidestep, stride] = [player.sideSpeed * TICK_SECONDS, player.runSpeed * TICK_SECONDS];
  const few = (most: number): number => Math.floor(random() * random() * most);
  let move: Move | null = null;
  let hasJumped = false;

  function chooseMove(moment: Moment): Move {
    const aim = chooseAim(random, arena, moment, range);
    const ticksAside = Math.min(Math.abs(aim.x - moment.position[0]), xRange[1] - xRange[0]) / (sidestep || Infinity);
    const pause = random() < 0.3 ? Math.ceil(ticksAside * Math.min(1, 2 * random())) + few(12) : 0;
    const hops = aim.jumpZ < Infinity && !player.mustRun && startsWithHop && !move;
    const duration = pause + 5 + Math.floor((random() * 4 * range) / stride);
    return {
      ...aim,
      pause,
      brake: hops ? STOPPING_TICKS : random() < 0.25 ? 1 + few(10) : 0,
      hops,
      duration: hops ? Infinity : duration,
    };
  }

  return (moment) => {
    const {
      position: [x, , z],
      isGrounded,
    } = moment;
    if (move?.hops && hasJumped && isGrounded)
      [move.hops, move.pause, move.brake, move.jumpZ, hasJumped] = [false, 0, 0, -Infinity, false];
    if (!move || move.duration-- <= 0 || (hasJumped && isGrounded)) [move, hasJumped] = [chooseMove(moment), false];
    const isAtTakeOff = isGrounded && z + stride > move.jumpZ && (move.pause <= 0 || z >= move.jumpZ);
    const isBraking = move.pause-- > 0 || (isAtTakeOff && (move.brake-- > 0 || move.hops));
    const jumps = isAtTakeOff && move.brake <= 0;
    hasJumped ||= jumps;
    const steer = sidestep > 0 && Math.abs(move.x - x) > sidestep / 2 ? Math.sign(move.x - x) : 0;
    const nextX = x + steer * sidestep;
    // Against a face the step is shorter, so at the scope's edge it is sometimes worth the risk.
    const steers = steer !== 0 && ((nextX >= xRange[0] && nextX <= xRange[1]) || (!isGrounded && random() < 0.02));
    const side = steers ? (steer > 0 ? KEY.right : KEY.left) : 0;
    return (isBraking && !player.mustRun ? 0 : KEY.run) | side | (jumps ? KEY.jump : 0);
  };
}
