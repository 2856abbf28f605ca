// Spreads flights through the free space of one window, until none reaches anywhere new.
import FlatQueue from 'flatqueue';
import type { Interval } from '../model/geometry';
import type { Abilities } from './abilities';
import type { Arena } from './arena';
import type { Borders } from './borders';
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

interface Place {
  pocket: Pocket;
  flights: Flight[];
  links: Place[][];
}

interface Visit {
  place: Place;
  flight: Flight;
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

/** Merging a higher flight with one that has more rise left would lift it again at the next edge, so that counts most. */
function unlikeness(a: Flight, b: Flight): number {
  const height = (Math.abs(a.ceiling - b.ceiling) || 0) + 20 * Math.abs(a.riseLeft - b.riseLeft);
  return height + Math.abs(a.phase - b.phase) / 20 + Math.abs(a.speed - b.speed) / 10;
}

/** Adds a flight to those of a pocket, and drops those that it betters. Returns what was added, if anything. */
function keep(flights: Flight[], offered: Flight): Flight | null {
  for (const other of flights) if (other.base <= offered.base && isAsGood(other, offered)) return null;
  let flight = offered;
  let likest: Flight | null = null;
  let rivals = 0;
  for (const other of flights) {
    if (other.direction !== flight.direction) continue;
    if (isAsGood(flight, other) || isAsGood(other, flight)) flight = bestOf(flight, other);
    else {
      rivals++;
      if (!likest || unlikeness(other, flight) < unlikeness(likest, flight)) likest = other;
    }
  }
  if (likest && rivals >= MAX_FLIGHTS) flight = bestOf(flight, likest);
  let kept = 0;
  for (const other of flights) if (other.base < flight.base || !isAsGood(flight, other)) flights[kept++] = other;
  flights[kept] = flight;
  if (flights.length > kept + 1) flights.length = kept + 1;
  return flight;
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
  borders: Borders,
  abilities: Abilities,
  isExhaustive: boolean,
  spend: Spend,
): Reach {
  const { zs } = space;
  const reach: Reach = { isOpen: false, flights: new Map() };
  const [forward, backward] = [new FlatQueue<Visit>(), new FlatQueue<Visit>()];
  const places = new Map<Pocket, Place>();

  function placeOf(pocket: Pocket): Place {
    const place = places.get(pocket) ?? { pocket, flights: [], links: [] };
    places.set(pocket, place);
    return place;
  }

  /** The places that the body can move to: in the row before, the same row or the row after. */
  function linksOf({ pocket, links }: Place, step: -1 | 0 | 1): Place[] {
    const { row, left, right, low, high } = pocket;
    links[step + 1] ??= pocketsAround(space.pocketsIn(row + step), step ? [left + HAIR, right - HAIR] : [left, right])
      .filter((other) => other !== pocket && other.low <= high && low <= other.high)
      .map(placeOf);
    return links[step + 1];
  }

  function offer(place: Place, offered: Flight): void {
    const { pocket, flights } = place;
    spend(1);
    if (offered.ceiling < pocket.low) return;
    // Under a roof, the body keeps only the rise that it has left.
    const roof = pocket.high + offered.riseLeft;
    const isFirst = flights.length === 0;
    const flight = keep(flights, offered.ceiling > roof ? { ...offered, ceiling: roof } : offered);
    if (!flight) return;
    if (isFirst) reach.flights.set(pocket, flights);
    // Row by row, and within a row the highest first, so that few flights are followed only to be bettered.
    const rank = 1e4 * pocket.row * flight.direction - Math.min(4e3, flight.ceiling) - (flight.isNew ? 4e3 : 0);
    (flight.direction > 0 ? forward : backward).push({ place, flight }, rank);
  }

  function arrive(flight: Flight | null, row = 0): void {
    if (flight) for (const pocket of space.pocketsIn(row)) offer(placeOf(pocket), flight);
  }

  function follow({ place, flight }: Visit): void {
    const { pocket, flights } = place;
    const { row } = pocket;
    if (!flights.includes(flight)) return;
    spend(FLIGHT_WORK);
    if (pocket.footing && zs[row + 1] > arena.goalZ[0] + HAIR) reach.isOpen = true;
    for (const jump of jumpsFrom(pocket, flight, abilities)) offer(place, jump);
    for (const contact of pocket.contacts) {
      if (!flights.includes(flight)) return;
      if (flight.ceiling < contact.low) continue;
      spend(CONTACT_WORK);
      for (const next of flightsAfter(flight, contact, abilities)) offer(place, next);
    }
    if (!flights.includes(flight)) return;
    for (const beside of linksOf(place, 0)) offer(beside, flight);

    const onward = flown(flight, flight.isNew ? 0 : zs[row + 1] - zs[row], abilities);
    if (!onward || onward.ceiling < pocket.low) return;
    if (row + flight.direction < 0) arrive(borders.returning(onward));
    else if (row + flight.direction === zs.length - 1) reach.isOpen ||= borders.escapes(onward);
    else for (const next of linksOf(place, flight.direction)) offer(next, onward);
  }

  for (let row = 0; row < zs.length - 1; row++) {
    if (zs[row] <= borders.arrivalZ) arrive(borders.arrival, row);
    for (const pocket of startsIn(space, row, arena)) {
      for (const jump of jumpsFrom(pocket, null, abilities)) offer(placeOf(pocket), jump);
    }
  }
  while (forward.length + backward.length > 0) {
    for (const queue of [forward, backward]) {
      for (let visit = queue.pop(); visit; visit = queue.pop()) {
        follow(visit);
        if (reach.isOpen && !isExhaustive) return reach;
      }
    }
  }
  return reach;
}
