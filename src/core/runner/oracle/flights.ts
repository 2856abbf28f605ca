// A flight is a bound on a body in the air: whatever it stands for is no higher, no faster and no younger.
// These are the rules by which flights begin at floors and contacts, and age as they go along the track.
import { clamp } from '../../math/portable';
import { TICK_SECONDS } from '../../session/time';
import { BRAKING_RATE } from '../engine/player/controller';
import type { Interval } from '../model/geometry';
import { type Abilities, slideUp } from './abilities';
import { type Contact, isWalkable } from './contacts';
import type { Pocket } from './free-space';

/** The safety margin on every jump, in metres. */
const JUMP_MARGIN = 0.01;
/** The safety margins on a slide up a ledge or a slope: metres of height, and a factor on the speed. */
const SLIDE_MARGIN = { height: 0.02, speed: 1.1 };
/** The steps in which the normal of a contact with an edge is tried. */
const NORMAL_STEP = 0.04;
/** Flights that differ by less count as the same. */
const TOLERANCE = 1e-6;

export type Direction = 1 | -1;

export interface Flight {
  direction: Direction;
  /** The feet get no higher than this from here on. */
  ceiling: number;
  /** Its place on the curve of a jump (abilities.ts), and the metres that it can still rise by itself. */
  phase: number;
  riseLeft: number;
  /** Below this height, the body can only be falling. */
  base: number;
  /** Along the track, in m/s: now, and once it has risen to its ceiling. */
  speed: number;
  apexSpeed: number;
  /** It began in this row, perhaps at the very end, so it leaves the row for free. */
  isNew: boolean;
  /** Names the ledge or slope whose lift is already counted in the ceiling. */
  spentOn: number | null;
}

/** In all but its `base`. */
export function isAsGood(a: Flight, b: Flight): boolean {
  return (
    a.direction === b.direction &&
    a.ceiling >= b.ceiling - TOLERANCE &&
    a.phase <= b.phase + TOLERANCE &&
    a.riseLeft >= b.riseLeft - TOLERANCE &&
    a.speed >= b.speed - TOLERANCE &&
    a.apexSpeed >= b.apexSpeed - TOLERANCE &&
    (a.isNew || !b.isNew) &&
    (a.spentOn === null || a.spentOn === b.spentOn)
  );
}

/** One flight that is as good as both. They must have the same direction. */
export function bestOf(a: Flight, b: Flight): Flight {
  return {
    direction: a.direction,
    ceiling: Math.max(a.ceiling, b.ceiling),
    phase: Math.min(a.phase, b.phase),
    riseLeft: Math.max(a.riseLeft, b.riseLeft),
    base: Math.min(a.base, b.base),
    speed: Math.max(a.speed, b.speed),
    apexSpeed: Math.max(a.apexSpeed, b.apexSpeed),
    isNew: a.isNew || b.isNew,
    spentOn: a.spentOn === b.spentOn ? a.spentOn : null,
  };
}

/** The flight after going some way along the track; null if damping stops it first. */
export function flown(flight: Flight, metres: number, abilities: Abilities): Flight | null {
  const speed = abilities.speedAfter(flight.speed, metres);
  if (speed <= 0) return null;
  const phase = flight.phase + abilities.ticksToFly(flight.speed, metres);
  return {
    direction: flight.direction,
    ceiling: flight.ceiling - (abilities.dropAt(phase) - abilities.dropAt(flight.phase)),
    phase,
    riseLeft: Math.min(flight.riseLeft, abilities.riseLeftAt(phase)),
    base: phase < abilities.apexPhase ? flight.base : Infinity,
    speed,
    apexSpeed: Math.min(flight.apexSpeed, speed),
    isNew: false,
    spentOn: flight.spentOn,
  };
}

/** A body that leaves a surface between two heights. The push of the last tick may carry it on for one tick more. */
export function launch(
  direction: Direction,
  [low, high]: Interval,
  riseLeft: number,
  speed: number,
  abilities: Abilities,
): Flight {
  const phase = abilities.phaseWithRiseLeft(riseLeft) - 1;
  const base = riseLeft > 0 ? low : Infinity;
  return {
    direction,
    ceiling: high + riseLeft,
    phase,
    riseLeft,
    base,
    speed,
    apexSpeed: speed,
    isNew: true,
    spentOn: null,
  };
}

/** The jumps from a pocket with footing, which also cover walking. A jump may start `groundRay` above the surface. */
export function jumpsFrom({ footing, low, high }: Pocket, arrival: Flight | null, abilities: Abilities): Flight[] {
  if (!footing) return [];
  const { groundRay, mustRun } = abilities.player;
  const riseLeft = abilities.riseLeftAt(0);
  const ceiling = Math.min(footing[1] + groundRay, high) + riseLeft + JUMP_MARGIN;
  const jump = (direction: Direction, speed: number): Flight => {
    const apexSpeed = speed * abilities.keptAfter(abilities.apexPhase);
    return { direction, ceiling, phase: 0, riseLeft, base: low, speed, apexSpeed, isNew: true, spentOn: null };
  };
  const jumps = [jump(1, abilities.topSpeed)];
  // Without the run key, a body keeps most of the speed that it came with. Only so can it go backward on a floor.
  if (arrival && !mustRun) {
    const kept = arrival.speed * (1 - BRAKING_RATE * TICK_SECONDS);
    jumps.push(jump(arrival.direction, Math.max(kept, abilities.topSpeed)));
  }
  return jumps;
}

/** The most that the flight can have left when its feet are at `y`. */
function stateAt(flight: Flight, y: number, abilities: Abilities): { riseLeft: number; rise: number; speed: number } {
  const riseLeft = clamp(flight.ceiling - y, 0, flight.riseLeft);
  const phase = Math.max(flight.phase, abilities.phaseWithRiseLeft(riseLeft));
  const speed = Math.min(flight.speed, flight.apexSpeed / abilities.keptAfter(abilities.apexPhase - phase) || Infinity);
  return { riseLeft, rise: abilities.upwardSpeedAt(phase), speed };
}

/** The highest that the feet can slide on a ledge or a steep slope; Infinity if they may get to its top. */
function slideHeight(flight: Flight, { kind, low, high, normalY, topY }: Contact, abilities: Abilities): number {
  const { player } = abilities;
  const raised = { ...flight, ceiling: flight.ceiling + SLIDE_MARGIN.height };
  const highest = Math.min(high, raised.ceiling);
  const slideFrom = (y: number, obstacle: 'edge' | 'slope', upward: number): number => {
    const { speed, rise } = stateAt(raised, y, abilities);
    return slideUp(player, obstacle, upward, SLIDE_MARGIN.speed * speed, rise);
  };
  if (kind === 'slope') {
    const y = isWalkable(normalY, abilities) ? Infinity : highest + slideFrom(low, 'slope', normalY);
    return y + player.radius * (1 - normalY) >= topY ? Infinity : y;
  }
  if (raised.ceiling >= topY) return Infinity;
  let best = -Infinity;
  const step = NORMAL_STEP * player.radius;
  for (let y = highest; y > low - step && best < Infinity; y -= step) {
    best = Math.max(best, y + slideFrom(y, 'edge', Math.max(0, 1 - (topY - y) / player.radius)));
  }
  return best;
}

/** The highest that a contact can carry the feet. Rapier slides the body along an edge's tangent for a whole tick. */
function liftedTo(
  { edgeY, normalY, high, isTurned }: Contact,
  speed: number,
  rise: number,
  abilities: Abilities,
): number {
  if (edgeY === -Infinity) return high;
  const { radius, sideSpeed } = abilities.player;
  const level = isTurned ? Math.sqrt(speed * speed + sideSpeed * sideSpeed) : speed;
  let best = high;
  for (let up = normalY; up > 0; up -= 2 * NORMAL_STEP) {
    const out = Math.sqrt(1 - up * up);
    best = Math.max(best, edgeY - radius * (1 - up) + (level * up + Math.max(0, rise) * out) * out * TICK_SECONDS);
  }
  return best;
}

/** The flights that can follow when this one meets a contact. */
export function flightsAfter(flight: Flight, contact: Contact, abilities: Abilities): Flight[] {
  const { kind, low, high } = contact;
  const { direction } = flight;
  const reverse = -direction as Direction;
  const onward = direction > 0 ? contact.forward : contact.backward;
  const back = direction > 0 ? contact.backward : contact.forward;
  const state = stateAt(flight, low, abilities);
  const isRising = high >= flight.base;
  const riseLeft = isRising ? state.riseLeft : 0;
  const flights: Flight[] = [];

  function pushed(to: Direction, given: number): Flight {
    const speed = Math.max(given, flight.speed);
    return {
      direction: to,
      ceiling: Math.min(flight.ceiling, high + riseLeft),
      phase: isRising ? flight.phase : Math.max(flight.phase, abilities.apexPhase),
      riseLeft,
      base: flight.base,
      speed,
      apexSpeed: speed,
      isNew: flight.isNew || to !== direction,
      // Steering into a turned wall renews the speed that a slide has used up.
      spentOn: contact.isTurned ? null : flight.spentOn,
    };
  }

  function lifted(to: Direction, y: number, given: number): Flight {
    const next = launch(to, [Math.max(low, flight.base), y], riseLeft, Math.max(given, state.speed), abilities);
    next.apexSpeed = Math.max(given, Math.min(next.speed, flight.apexSpeed));
    return next;
  }

  if (kind === 'wall') {
    // An overhang that is square to the track has only upward speed to turn along it.
    if (!contact.isTurned && !isRising) return flights;
    if (onward > 0) flights.push(pushed(direction, onward));
    if (back > 0) flights.push(pushed(reverse, back));
    return flights;
  }

  if (kind === 'climb') {
    const y = liftedTo(contact, state.speed, state.rise, abilities);
    flights.push(lifted(direction, y, onward));
    if (back > 0) flights.push(lifted(reverse, y, back));
    return flights;
  }

  // A ledge or a slope pushes the way it faces only on a body that is falling, and lifts only one that comes against it.
  if (onward > 0) flights.push(launch(direction, [low, high], 0, Math.max(onward, flight.speed), abilities));
  if (back === 0 || flight.speed === 0) return flights;
  flights.push(launch(reverse, [low, Math.min(high, flight.ceiling)], 0, Math.max(back, flight.speed), abilities));
  const name = kind === 'ledge' ? contact.topY : contact.normalY;
  const ceiling = flight.spentOn === name ? flight.ceiling : slideHeight(flight, contact, abilities);
  if (ceiling === Infinity) flights.push(lifted(direction, liftedTo(contact, state.speed, state.rise, abilities), 0));
  else if (kind === 'slope') flights.push({ ...lifted(direction, ceiling - riseLeft, 0), spentOn: name });
  // A body that fails at a ledge gets no farther along the track, but may steer to something beside it.
  else flights.push({ ...lifted(direction, ceiling - riseLeft, 0), speed: 0, apexSpeed: 0, spentOn: name });
  return flights;
}
