// Spreads flights through the free space of one window, until none reaches anywhere new.
import FlatQueue from 'flatqueue';
import type { Interval } from '../model/geometry';
import type { Abilities } from './abilities';
import type { Arena } from './arena';
import { bestOf, type Flight, flightsAfter, flown, isAsGood, jumpsFrom } from './flights';
import type { FreeSpace, Pocket } from './free-space';
import type { Spend } from './pieces';
import { HAIR } from './plan-geometry';

/** A pocket keeps this many flights each way. One more is merged with the one most like it. */
const MAX_FLIGHTS = 8;
/** The work of following one flight, and of one contact that it meets. */
const FLIGHT_WORK = 12;
const CONTACT_WORK = 15;

export interface Reach {
  /** The flood stood at the goal, or left the window's far end. */
  isOpen: boolean;
  /** The flights that got to each pocket. */
  flights: Map<Pocket, Flight[]>;
}

export interface Source {
  /** Where the player may be, in any of the states that a flight stands for, if it comes from before the window. */
  arrival: Flight | null;
  /** The flight with which the player may come back after leaving the window's near end with this one. */
  returning(leaving: Flight): Flight | null;
}

/** The pockets of a row that overlap or border on an interval across the track. */
function pocketsAround(row: readonly Pocket[], [left, right]: Interval): Pocket[] {
  let [first, end] = [0, row.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if (row[middle].right < left) first = middle + 1;
    else end = middle;
  }
  while (end < row.length && row[end].left <= right) end++;
  return row.slice(first, end);
}

function unlikeness(a: Flight, b: Flight): number {
  return (Math.abs(a.ceiling - b.ceiling) || 0) + Math.abs(a.phase - b.phase) / 20 + Math.abs(a.speed - b.speed) / 10;
}

/** The pockets in which the player may start at rest. */
export function startsIn(space: FreeSpace, row: number, { entrances }: Arena): Pocket[] {
  const here = entrances.filter(({ z }) => z[0] <= space.zs[row + 1] && z[1] >= space.zs[row]);
  return here.flatMap(({ maxY }) => space.pocketsIn(row).filter(({ footing, low }) => footing && low <= maxY));
}

/** Unless `isExhaustive`, it stops as soon as the window is found open. */
export function spread(
  space: FreeSpace,
  arena: Arena,
  source: Source,
  abilities: Abilities,
  isExhaustive: boolean,
  spend: Spend,
): Reach {
  const { zs } = space;
  const reach: Reach = { isOpen: false, flights: new Map() };
  const [forward, backward] = [new FlatQueue<[Pocket, Flight]>(), new FlatQueue<[Pocket, Flight]>()];

  function offer(pocket: Pocket, offered: Flight): void {
    if (offered.ceiling < pocket.low) return;
    // Under a roof, the body keeps only the rise that it has left.
    const roof = pocket.high + offered.riseLeft;
    let flight = offered.ceiling > roof ? { ...offered, ceiling: roof, apexSpeed: offered.speed } : offered;
    const known = reach.flights.get(pocket) ?? [];
    for (const other of known) if (other.base <= flight.base && isAsGood(other, flight)) return;
    for (const other of known) if (isAsGood(other, flight) || isAsGood(flight, other)) flight = bestOf(flight, other);
    const rivals = known.filter((other) => other.direction === flight.direction && !isAsGood(flight, other));
    if (rivals.length >= MAX_FLIGHTS) {
      const likest = rivals.reduce((a, b) => (unlikeness(a, flight) <= unlikeness(b, flight) ? a : b));
      flight = bestOf(flight, likest);
    }
    reach.flights.set(pocket, [...known.filter((other) => !isAsGood(flight, other)), flight]);
    // Row by row, and within a row the highest first, so that few flights are followed only to be bettered.
    const rank = 1e4 * pocket.row * flight.direction - Math.min(4e3, flight.ceiling) - (flight.isNew ? 4e3 : 0);
    (flight.direction > 0 ? forward : backward).push([pocket, flight], rank);
  }

  function move(from: Pocket, row: number, x: Interval, flight: Flight): void {
    for (const to of pocketsAround(space.pocketsIn(row), x)) {
      spend(1);
      if (to !== from && to.low <= from.high && from.low <= to.high) offer(to, flight);
    }
  }

  function arrive(flight: Flight | null): void {
    if (flight) for (const pocket of space.pocketsIn(0)) offer(pocket, flight);
  }

  function follow(pocket: Pocket, flight: Flight): void {
    const { row, left, right } = pocket;
    spend(FLIGHT_WORK);
    if (pocket.footing && zs[row + 1] > arena.goalZ[0] + HAIR) reach.isOpen = true;
    for (const jump of jumpsFrom(pocket, flight, abilities)) offer(pocket, jump);
    if (!reach.flights.get(pocket)?.includes(flight)) return;
    for (const contact of pocket.contacts) {
      if (flight.ceiling < contact.low) continue;
      spend(CONTACT_WORK);
      for (const next of flightsAfter(flight, contact, abilities)) offer(pocket, next);
    }
    if (!reach.flights.get(pocket)?.includes(flight)) return;
    move(pocket, row, [left, right], flight);

    const onward = flown(flight, flight.isNew ? 0 : zs[row + 1] - zs[row], abilities);
    if (!onward || onward.ceiling < pocket.low) return;
    const next = row + flight.direction;
    if (next < 0) arrive(source.returning(onward));
    else if (next === zs.length - 1) reach.isOpen = true;
    else move(pocket, next, [left + HAIR, right - HAIR], onward);
  }

  arrive(source.arrival);
  for (let row = 0; row < zs.length - 1; row++) {
    for (const pocket of startsIn(space, row, arena))
      for (const jump of jumpsFrom(pocket, null, abilities)) offer(pocket, jump);
  }
  while (forward.length + backward.length > 0) {
    for (const queue of [forward, backward]) {
      for (let entry = queue.pop(); entry; entry = queue.pop()) {
        if (reach.flights.get(entry[0])?.includes(entry[1])) follow(...entry);
        if (reach.isOpen && !isExhaustive) return reach;
      }
    }
  }
  return reach;
}
