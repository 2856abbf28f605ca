// The flood moves sideways for free. A player who cannot slow down, or cannot steer, has a limit on that.
//
// This second pass looks from above, at the cells that the flood reached. It carries the intervals of x where the
// player can be from row to row, and widens them by as much as the player can steer at its lowest forward speed. After
// any contact that could slow or deflect it, the player may be wherever the flood was until it must have landed.
import { TICK_SECONDS } from '../../session/time';
import type { Interval } from '../model/geometry';
import type { PlayerSettings } from '../model/settings';
import { mergeIntervals } from '../model/slabs';
import type { Abilities } from './abilities';
import type { Arena } from './arena';
import type { Borders } from './borders';
import type { Flight } from './flights';
import type { FreeSpace, Pocket } from './free-space';
import { type Reach, startsIn } from './spread';

/** The safety margin on the longest flight. */
const EXTRA_TICKS = 2;

export function hasSteeringLimit({ mustRun, sideSpeed }: PlayerSettings): boolean {
  return mustRun || sideSpeed === 0;
}

function spansOf(pockets: readonly Pocket[]): Interval[] {
  return mergeIntervals(pockets.map(({ left, right }) => [left, right]));
}

/** The most metres sideways for each metre forward, in flights that touch nothing and land at or above `lowestY`. */
function maxSlant(highestY: number, lowestY: number, abilities: Abilities): number {
  const { sideSpeed, runSpeed, groundRay } = abilities.player;
  if (sideSpeed === 0) return 0;
  const depth = highestY + groundRay - lowestY;
  const jumpTicks = abilities.phaseWithDrop(depth + abilities.riseLeftAt(0)) + EXTRA_TICKS;
  const fallTicks = abilities.phaseWithDrop(depth) - abilities.apexPhase + EXTRA_TICKS;
  return (
    sideSpeed / Math.min(abilities.topSpeed * abilities.keptAfter(jumpTicks), runSpeed * abilities.keptAfter(fallTicks))
  );
}

/** Metres that a flight can go before it is below `lowestY`, with some to spare for the speed that a contact adds. */
function rangeOf({ ceiling, speed }: Flight, lowestY: number, abilities: Abilities): number {
  const { damping, radius } = abilities.player;
  const ticks = abilities.phaseWithDrop(Math.max(0, ceiling - lowestY)) + EXTRA_TICKS;
  return speed * Math.min(ticks * TICK_SECONDS, 1 / damping + TICK_SECONDS) + radius;
}

/** The z beyond which the player cannot stand, or null if it may get through after all. */
export function steeringLimit(
  space: FreeSpace,
  arena: Arena,
  borders: Borders,
  { flights }: Reach,
  abilities: Abilities,
): number | null {
  const { zs } = space;
  const floors = [...flights.keys()].flatMap(({ footing }) => footing ?? []);
  const lowestY = floors.reduce((a, b) => Math.min(a, b), Infinity);
  const slant = maxSlant(
    floors.reduce((a, b) => Math.max(a, b), lowestY),
    lowestY,
    abilities,
  );
  if (!(slant < Infinity)) return null;
  let freeUntil = borders.arrival ? borders.arrivalZ + rangeOf(borders.arrival, lowestY, abilities) : -Infinity;
  let [intervals, stoodAt]: [Interval[], number] = [[], zs[0]];

  for (let row = 0; row < zs.length - 1 && zs[row] < arena.goalZ[0]; row++) {
    const reached = space.pocketsIn(row).filter((pocket) => flights.has(pocket));
    for (const pocket of reached) {
      const contacts = pocket.contacts.filter(({ isTurned }) => isTurned || arena.player.sideSpeed > 0);
      for (const flight of flights.get(pocket) ?? []) {
        if (contacts.some(({ low }) => flight.ceiling >= low))
          freeUntil = Math.max(freeUntil, zs[row + 1] + rangeOf(flight, lowestY, abilities));
      }
    }
    const steered = zs[row] < freeUntil ? Infinity : slant * (zs[row + 1] - zs[row]);
    const entering = [...(zs[row] < freeUntil ? spansOf(reached) : intervals), ...spansOf(startsIn(space, row, arena))];
    intervals = mergeIntervals(
      spansOf(reached).flatMap(([left, right]) =>
        entering
          .filter(([from, to]) => from <= right && to >= left)
          .map(([from, to]): Interval => [Math.max(left, from - steered), Math.min(right, to + steered)]),
      ),
    );
    if (intervals.length === 0 && zs[row] > arena.entrances[0].z[1]) return stoodAt;
    const isOver = ({ left, right }: Pocket): boolean => intervals.some(([from, to]) => from <= right && to >= left);
    if (reached.some((pocket) => pocket.footing && isOver(pocket))) stoodAt = zs[row + 1];
  }
  return null;
}
