// Upper bounds on what the controller can do, for the argument that a stretch is impassable.
//
// Every flight follows one curve of height against time, that of a jump. A `phase` is a place on that curve, in ticks
// from take-off. A body that leaves a surface with less upward speed than a jump simply starts at a later phase.

import { clamp, naturalLog } from '../../math/portable';
import { TICK_SECONDS } from '../../session/time';
import { DROP_SHARE } from '../engine/player/controller';
import { firstLineFrom } from '../model/envelope';
import type { PlayerSettings } from '../model/settings';

/** The curve is followed until it is this far below take-off, or this long. It then goes on straight. */
const MAX_FALL = 300;
const MAX_TICKS = 20_000;
/** Metres. No slanted wall is taken to be pressed against for longer than this in one jump. */
const MAX_SLANT_LENGTH = 50;
/** A slide that lasts longer is taken to get over whatever it is on. */
const MAX_SLIDE_TICKS = 400;

/** In m/s: the speeds along the track that a contact can leave the body with. */
export interface ContactSpeeds {
  /** From turning upward or downward speed along the track. */
  bounce: number;
  /** From that, and from steering into something that is turned to one side. */
  glance: number;
}

/** The edges of a box that is square to the track are touched only briefly. Anything else may be slid along. */
type SpeedsByShape = Record<'box' | 'other', ContactSpeeds>;

export interface Abilities {
  player: PlayerSettings;
  /** Of a running jump, in m/s. */
  topSpeed: number;
  /** The most speed along the track, in m/s, and the most lift, in metres, that any contact can give. */
  maxSpeed: number;
  maxLift: number;
  /** For a contact at height `y`. */
  contactSpeedsAt(y: number): SpeedsByShape;
  /** Metres. Rapier predicts contacts, so an edge this far under a floor can still lift a fast body out of the ray's reach. */
  ghostDepth: number;
  apexPhase: number;
  /** Metres still to rise, and metres fallen from the apex. */
  riseLeftAt(phase: number): number;
  dropAt(phase: number): number;
  upwardSpeedAt(phase: number): number;
  /** The inverses of `riseLeftAt` and `dropAt`. */
  phaseWithRiseLeft(metres: number): number;
  phaseWithDrop(metres: number): number;
  /** The share of its speed that a body in the air keeps for this long. */
  keptAfter(ticks: number): number;
  /** The speed that is left after flying a distance. At or below 0, the body never gets that far. */
  speedAfter(speed: number, metres: number): number;
  ticksToFly(speed: number, metres: number): number;
}

/** Reads between the entries of a table, and goes on straight past its ends. */
function valueAt(table: readonly number[], index: number): number {
  const i = clamp(Math.floor(index), 0, table.length - 2);
  return table[i] + (table[i + 1] - table[i]) * (index - i);
}

/** The inverse of `valueAt`, for an ascending table. */
function indexOf(table: readonly number[], value: number): number {
  const i = clamp(firstLineFrom(table, value) - 1, 0, table.length - 2);
  return i + (value - table[i]) / (table[i + 1] - table[i] || 1);
}

function cubeRoot(value: number): number {
  let root = Math.max(1, Math.sqrt(value));
  for (let i = 0; i < 30; i++) root = (2 * root + value / (root * root)) / 3;
  return root;
}

/** `depth` is the metres from the highest take-off down to the contact. */
function contactSpeedsOf(player: PlayerSettings, topSpeed: number, depth: number, slantLength: number): SpeedsByShape {
  const { sideSpeed, jumpSpeed, gravity, damping, radius } = player;
  const fall = Math.min(gravity / damping, Math.sqrt(jumpSpeed * jumpSpeed + 2 * gravity * depth));
  const vertical = Math.max(jumpSpeed, fall);
  const whole = Math.sqrt(topSpeed * topSpeed + vertical * vertical);
  // Steering is renewed on every tick, so each tick against a slanted face adds up to sideSpeed² ÷ (4 · speed).
  const gain = (sideSpeed * sideSpeed) / (4 * TICK_SECONDS);
  const steady = gain > 0 ? Math.sqrt((gain * (1 + damping * TICK_SECONDS)) / damping) : 0;
  const speeds = (bounce: number, length: number): ContactSpeeds => {
    const sustained = Math.min(steady, cubeRoot(bounce * bounce * bounce + 3 * gain * length));
    const oneTick = (bounce + Math.sqrt(bounce * bounce + sideSpeed * sideSpeed)) / 2;
    return { bounce, glance: Math.max(sustained, oneTick) };
  };
  return {
    box: speeds((topSpeed + whole) / 2, 2 * radius),
    other: speeds(whole, Math.min(slantLength + 2 * radius, MAX_SLANT_LENGTH)),
  };
}

/** `highestY` is the top of the highest thing that the player could jump from, and `slantLength` the metres of track beside which anything may be slanted. */
export function abilitiesOf(player: PlayerSettings, highestY: number, slantLength = Infinity): Abilities {
  const { gravity, damping, jumpSpeed } = player;
  const topSpeed = player.runSpeed + player.jumpBoost;
  const keptPerTick = 1 / (1 + damping * TICK_SECONDS);
  const [heights, rises, kept] = [[0], [jumpSpeed], [1]];
  for (let i = 0; i < MAX_TICKS && heights[i] > -MAX_FALL; i++) {
    heights.push(heights[i] + (rises[i] - DROP_SHARE * gravity * TICK_SECONDS) * TICK_SECONDS);
    rises.push((rises[i] - gravity * TICK_SECONDS) * keptPerTick);
    kept.push(kept[i] * keptPerTick);
  }
  const apexPhase = heights.findIndex((y, i) => heights[i + 1] <= y);
  const apex = heights[apexPhase];
  const ascent = heights.slice(0, apexPhase + 1);
  const drops = heights.slice(apexPhase).map((y) => apex - y);
  const lossPerMetre = (1 - keptPerTick) / TICK_SECONDS;
  const logKept = naturalLog(keptPerTick);
  const speedsByDepth: SpeedsByShape[] = [];

  function contactSpeedsAt(y: number): SpeedsByShape {
    const depth = Math.max(0, Math.ceil(highestY + player.groundRay - y));
    speedsByDepth[depth] ??= contactSpeedsOf(player, topSpeed, depth, slantLength);
    return speedsByDepth[depth];
  }
  const maxSpeed = contactSpeedsAt(player.fallY).other.glance;

  return {
    player,
    topSpeed,
    maxSpeed,
    // An edge can throw the body up by half of what it travels in a tick.
    maxLift: Math.max(player.groundRay, ((maxSpeed + player.sideSpeed) / 2 + jumpSpeed) * TICK_SECONDS),
    contactSpeedsAt,
    ghostDepth: clamp((topSpeed * TICK_SECONDS) / 2 - player.groundRay, 0, player.radius / 2),
    apexPhase,
    riseLeftAt: (phase) => (phase >= apexPhase ? 0 : apex - valueAt(heights, Math.max(0, phase))),
    dropAt: (phase) => (phase <= apexPhase ? 0 : valueAt(drops, phase - apexPhase)),
    upwardSpeedAt: (phase) => valueAt(rises, clamp(phase, 0, rises.length - 1)),
    phaseWithRiseLeft: (metres) => (metres >= apex ? 0 : metres <= 0 ? apexPhase : indexOf(ascent, apex - metres)),
    phaseWithDrop: (metres) => apexPhase + indexOf(drops, metres),
    keptAfter: (ticks) => valueAt(kept, clamp(ticks, 0, kept.length - 1)),
    speedAfter: (speed, metres) => speed - lossPerMetre * metres,
    ticksToFly: (speed, metres) =>
      damping > 0 ? naturalLog(1 - (lossPerMetre * metres) / speed) / logKept : metres / (speed * TICK_SECONDS),
  };
}

/** Metres along the track that no flight exceeds, between a take-off and a point `drop` metres lower. */
export function longestFlight(drop: number, abilities: Abilities): number {
  const { maxSpeed, maxLift, player } = abilities;
  const seconds = TICK_SECONDS * abilities.phaseWithDrop(drop + maxLift + abilities.riseLeftAt(0));
  return maxSpeed * (Math.min(seconds, 1 / player.damping) + TICK_SECONDS);
}

/**
 * Follows a body, seen from the side, from the moment when its foot meets an edge or an endless slope that lies square
 * across the track. Returns the metres by which it rises, or Infinity if it gets over the edge. Each tick turns forward
 * speed upward, and the controller then takes away all upward speed that was gained, so the body soon stalls.
 */
export function slideUp(
  { radius, gravity, damping }: PlayerSettings,
  obstacle: 'edge' | 'slope',
  normalY: number,
  forwardSpeed: number,
  upwardSpeed: number,
): number {
  const kept = 1 / (1 + damping * TICK_SECONDS);
  let [ny, nz] = [normalY, -Math.sqrt(1 - normalY * normalY)];
  // The centre of the foot's sphere, from the point first touched.
  let [y, z] = [radius * ny, radius * nz];
  let [forward, rise, highest] = [forwardSpeed, upwardSpeed, y];
  for (let tick = 0; tick < MAX_SLIDE_TICKS; tick++) {
    const distance = obstacle === 'edge' ? Math.sqrt(y * y + z * z) : y * ny + z * nz;
    if (obstacle === 'edge') [ny, nz] = [y / distance, z / distance];
    const falling = rise - (gravity * TICK_SECONDS) / 2;
    const push = Math.max(0, -(falling * ny + forward * nz) - Math.max(0, distance - radius) / TICK_SECONDS);
    y += (falling + push * ny) * TICK_SECONDS;
    z += (forward + push * nz) * TICK_SECONDS;
    highest = Math.max(highest, y);
    if (obstacle === 'edge' && z >= 0) return Infinity;
    forward = (forward + push * nz) * kept;
    rise = Math.min((falling + push * ny - (gravity * TICK_SECONDS) / 2) * kept, Math.max(0, rise));
    if (y < 0 || (forward <= 0 && rise <= 0) || (obstacle === 'slope' && y < highest))
      return highest - radius * normalY;
  }
  return Infinity;
}
