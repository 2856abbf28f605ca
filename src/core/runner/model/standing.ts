// Where the player can stand: on the ground, or on top of obstacles.
import { envelopeOf, type Grid, trianglesOf, visitSheet } from './envelope';
import {
  type GroundRect,
  hasGroundAt,
  type Interval,
  isWithin,
  MIN_FLOOR_NORMAL_Y,
  roundPoint,
  type Vec3,
} from './geometry';
import { isInside } from './meshes';
import type { PlayerSettings } from './settings';
import type { Solid } from './shapes';

/** Metres by which the body may sink into one floor while it stands on another. */
const OVERLAP_TOLERANCE = 0.001;

/** The heights of the feet at which the body would overlap something. It rests on it at `high`. */
interface Overlap {
  low: number;
  high: number;
  isFloor: boolean;
}

function isInsideMesh(point: Vec3, solid: Solid): boolean {
  if (solid.part.enclosure !== 'closed' || !isWithin(point, solid.bounds)) return false;
  return isInside(point.map((value, axis) => value - solid.object.position[axis]) as Vec3, solid, 'closed');
}

/** The feet at every place on the grid where the body stands free, by row and then from the lowest up. */
export function standingPlaces(
  ground: readonly GroundRect[],
  solids: readonly Solid[],
  { radius, height }: Pick<PlayerSettings, 'radius' | 'height'>,
  grid: Grid,
): Vec3[][] {
  const { xs, zs } = grid;
  const overlaps = zs.map((z) =>
    xs.map((x): Overlap[] => (hasGroundAt(ground, x, z) ? [{ low: -Infinity, high: 0, isFloor: true }] : [])),
  );
  const isNear = ({ bounds }: Solid): boolean =>
    bounds.max[2] > zs[0] - radius && bounds.min[2] < zs[zs.length - 1] + radius;
  const near = solids.filter(isNear);
  for (const solid of near) {
    const add = (ix: number, iz: number, low: number, high: number, normalY: number): void => {
      const isFloor = normalY >= MIN_FLOOR_NORMAL_Y && !solid.object.hazard;
      overlaps[iz][ix].push({ low: low - height + radius, high: high - radius, isFloor });
    };
    if (solid.part.enclosure !== 'convex') {
      for (const triangle of trianglesOf(solid)) visitSheet(triangle, grid, radius, add);
      continue;
    }
    const { firstX, firstZ, columns, low, high, normals } = envelopeOf(trianglesOf(solid), grid, radius);
    high.forEach((top, i) => {
      if (top > -Infinity)
        add(firstX + (i % columns), firstZ + Math.floor(i / columns), low[i], top, normals[3 * i + 1]);
    });
  }
  const isFree = (y: number, others: Overlap[]): boolean =>
    others.every(({ low, high, isFloor }) => y <= low || y > high + (isFloor ? -1 : 1) * OVERLAP_TOLERANCE);
  return zs.map((z, row) =>
    xs
      .flatMap((x, column) =>
        overlaps[row][column]
          .filter(({ high, isFloor }, _, all) => isFloor && isFree(high, all))
          .map(({ high }): Vec3 => [x, high, z]),
      )
      .filter(([x, y]) => !near.some((solid) => isInsideMesh([x, y + radius, z], solid)))
      .sort((a, b) => a[1] - b[1]),
  );
}

/** Metres by which a level's start may move, so that the body fits beside a wall or on a slope. */
export const START_SLACK = 0.5;

/** The nearest place to a level's marked start where the body stands free. */
export function placeAtStart(
  solids: readonly Solid[],
  body: Pick<PlayerSettings, 'radius' | 'height'>,
  [x, y, z]: Vec3,
): Vec3 | undefined {
  const around = (middle: number): number[] => [-1, -0.5, 0, 0.5, 1].map((share) => middle + share * START_SLACK);
  const grid = { xs: around(x), zs: around(z) };
  const distance = (place: Vec3): number =>
    Math.abs(place[0] - x) + Math.abs(place[2] - z) + Math.abs(place[1] - y) / 4;
  return standingPlaces([], solids, body, grid)
    .flat()
    .filter((place) => Math.abs(place[1] - y) <= body.radius)
    .map(roundPoint)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/** At least one value, evenly spaced inside an interval and at most `gap` apart. */
export function samplesOf([low, high]: Interval, gap: number): number[] {
  const count = Math.max(1, Math.ceil((high - low) / gap));
  return Array.from({ length: count }, (_, i) => low + ((i + 0.5) * (high - low)) / count);
}
