// Where a route may start, and the lines across the track that are worth steering to.
import { SAME_FLOOR } from '../model/cuts';
import { type Interval, roundPoint, type Vec3 } from '../model/geometry';
import { samplesOf, standingPlaces } from '../model/standing';
import { type Arena, startingPlaces } from '../oracle/arena';
import type { Entrance } from '../oracle/question';

/** A level's own start, or else the back of the run-up's highest floor, as near to the middle of the track as can be. */
export function usualStart(arena: Arena, entrance: Entrance): Vec3 | undefined {
  if (entrance.start) return startingPlaces(arena, entrance)[0];
  const middle = (arena.xRange[0] + arena.xRange[1]) / 2;
  const inTheMiddle = startingPlaces({ ...arena, xRange: [middle, middle] }, entrance);
  const places =
    entrance.maxY === 0 && inTheMiddle.length > 0 ? inTheMiddle : [...inTheMiddle, ...startingPlaces(arena, entrance)];
  const top = places.reduce((y, place) => Math.max(y, place[1]), -Infinity);
  return places
    .filter(([, y]) => y >= top - SAME_FLOOR)
    .sort((a, b) => Math.abs(a[0] - middle) - Math.abs(b[0] - middle) || a[2] - b[2])
    .at(0);
}

/** The place on the same floor that lies some metres to the right. */
export function placeBeside(
  { ground, solids, player, xRange }: Arena,
  [x, y, z]: Vec3,
  metres: number,
): Vec3 | undefined {
  if (x + metres < xRange[0] || x + metres > xRange[1]) return undefined;
  const [places] = standingPlaces(ground, solids, player, { xs: [x + metres], zs: [z] });
  const place = places.find((other) => Math.abs(other[1] - y) <= player.radius);
  return place && roundPoint(place);
}

/** The x of the middle of each object, floor and opening along a part of the track, at least half a radius apart. */
export function lanesAlong({ objectsBetween, ground, xRange, player }: Arena, [from, to]: Interval): number[] {
  const objects = objectsBetween(from, to);
  const spans = [
    xRange,
    ...objects.map(({ bounds }): Interval => [bounds.min[0], bounds.max[0]]),
    ...ground.filter(({ z }) => z[0] < to && z[1] > from).map(({ x }) => x),
  ]
    .map(([left, right]) => [Math.max(left, xRange[0]), Math.min(right, xRange[1])])
    .filter(([left, right]) => left < right);
  const edges = [...new Set(spans.flat())].sort((a, b) => a - b);
  const between = edges.slice(1).map((right, i) => [edges[i], right]);
  // A mesh's bounds do not show its openings.
  const hasMesh = objects.some(({ solids }) => solids.some(({ part }) => part.enclosure !== 'convex'));
  const lanes = [...between.sort((a, b) => b[1] - b[0] - (a[1] - a[0])), ...spans].map(([a, b]) => (a + b) / 2);
  const kept: number[] = [];
  for (const x of [...lanes, ...(hasMesh ? samplesOf(xRange, 3 * player.radius) : [])])
    if (kept.every((other) => Math.abs(other - x) >= player.radius / 2)) kept.push(x);
  return kept;
}
