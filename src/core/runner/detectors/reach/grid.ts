// A grid over the stretch, seen from above. At each crossing it finds, when first asked, the heights open to the feet.
import type { Player, World } from '../../../../../types/content';
import { clamp } from '../../../math/portable';
import type { Interval } from '../../model/geometry';
import { type Piece, piecesOf, planesOf, type Solid, UPRIGHT } from './solids';

/** The body is taken to be this much thinner, as a share of its radius, because contacts are soft. */
const SOFTNESS = 0.02;
/** Metres. A line keeps this far from an edge, so that rounding cannot put it on the wrong side. */
const MARGIN = 0.001;
/** Lanes across a wide scope, where something round or turned lies. */
const LANES = 44;
/** Steps of work for one search. A step is the test of one plane or box, and finding a plane counts as several. */
const MAX_WORK = 3_000_000;
const PLANE_WORK = 20;

/** A range of heights at which the feet can be, over one crossing. */
export interface Opening {
  floor: number;
  ceiling: number;
  /** The height of what the ground ray finds from `floor`. NaN if the player cannot stand here. */
  support: number;
  /** The floor is a hazard, or the height of a fall. */
  isFatal: boolean;
  /** Metres that the floor rises for each metre toward +x. */
  slopeX: number;
  /** The next one up. */
  above: Opening | null;
  /** Of the jumps that came here: the highest, the last to begin, the lowest that still rises, and the freest to steer. */
  highest: State | null;
  latest: State | null;
  lowest: State | null;
  freest: State | null;
}

/** A jump in progress. */
export interface State {
  lane: number;
  row: number;
  opening: Opening;
  /** The feet are at `baseY` plus the jump's height at `tick`. */
  baseY: number;
  tick: number;
  /** The height that it counts for, when it is compared with others. */
  y: number;
  /** Its tick along the track, which sets its forward speed. It falls behind `tick` when a ceiling or a detour costs time. */
  forwardTick: number;
  /** Metres that it could have steered so far, and has not. */
  steering: number;
}

export interface Grid {
  /** The x of each lane and the z of each row, ascending. */
  xs: Float64Array;
  zs: Float64Array;
  lowestAt(lane: number, row: number): Opening;
  /** Steps of work that are left. The search takes its own from it. Once it is spent, openings may be wrong. */
  budget: number;
}

/** The heights at which the feet would put the body inside a piece, and the piece's own top under its centre. */
interface Overlap {
  low: number;
  high: number;
  top: number;
  slopeX: number;
  isHazard: boolean;
}

/** Lines at the edges of square solids, evenly spaced ones over all others, and the `given` ones. */
function linesFor(solids: Solid[], axis: 0 | 2, given: number[], maxGap: number, radius: number): Float64Array {
  const [from, to] = [Math.min(...given), Math.max(...given)];
  const count = Math.max(1, Math.ceil((to - from) / maxGap));
  const gap = (to - from) / count;
  const lines = [...given];
  const isEven = new Uint8Array(count + 1);
  for (const { min, max, isSquare } of solids) {
    const [low, high] = [min[axis], max[axis]];
    if (isSquare) {
      lines.push(low - radius - MARGIN, low + MARGIN, high - MARGIN, high + radius + MARGIN);
      if (axis === 2) lines.push(low - radius / 2, high + radius / 2);
    } else {
      const first = Math.max(0, Math.floor((low - radius - from) / gap));
      isEven.fill(1, first, Math.max(0, Math.ceil((high + radius - from) / gap) + 1));
    }
  }
  for (let i = 1; i < count; i++) if (isEven[i]) lines.push(from + i * gap);
  const sorted = new Float64Array(lines).sort();
  let kept = 0;
  for (let i = 0; i < sorted.length; i++) {
    if (sorted[i] >= from && sorted[i] <= to && (kept === 0 || sorted[i] > sorted[kept - 1]))
      sorted[kept++] = sorted[i];
  }
  return sorted.subarray(0, kept);
}

function overlapWith(planes: number[], x: number, z: number, radius: number, height: number): Overlap | null {
  let low = -Infinity;
  let high = Infinity;
  let bottom = -Infinity;
  let top = Infinity;
  let slopeX = 0;
  for (let i = 0; i < planes.length; i += 4) {
    const ny = planes[i + 1];
    const depth = planes[i + 3] - planes[i] * x - planes[i + 2] * z;
    if (ny >= UPRIGHT) {
      const inverse = 1 / ny;
      if ((depth + radius) * inverse < high) {
        high = (depth + radius) * inverse;
        slopeX = -planes[i] * inverse;
      }
      if (depth * inverse < top) top = depth * inverse;
    } else if (ny <= -UPRIGHT) {
      const inverse = 1 / ny;
      if ((depth + radius) * inverse > low) low = (depth + radius) * inverse;
      if (depth * inverse > bottom) bottom = depth * inverse;
    } else if (depth < -radius) return null;
    else if (depth < 0) bottom = Infinity;
  }
  if (low >= high) return null;
  if (bottom > top + MARGIN) top = -Infinity;
  return { low: low + radius - height, high: high - radius, top, slopeX, isHazard: false };
}

/** `overlaps` are in order of `low`. */
function openingsBetween(overlaps: Overlap[], { fallY, groundRay }: Player): Opening {
  let lowest: Opening | null = null;
  let previous: Opening | null = null;
  let floor = fallY;
  let isFatal = true;
  let slopeX = 0;
  let top = -Infinity;
  let isTopHazard = false;
  for (let i = 0; i <= overlaps.length; i++) {
    const ceiling = i < overlaps.length ? overlaps[i].low : Infinity;
    if (ceiling > floor) {
      const opening: Opening = {
        floor,
        ceiling,
        support: !isTopHazard && floor - top <= groundRay && top > fallY ? top : Number.NaN,
        isFatal,
        slopeX,
        above: null,
        highest: null,
        latest: null,
        lowest: null,
        freest: null,
      };
      if (previous) previous.above = opening;
      lowest ??= opening;
      previous = opening;
    }
    if (i === overlaps.length) break;
    const overlap = overlaps[i];
    if (overlap.high > floor || (overlap.high === floor && overlap.isHazard)) {
      floor = overlap.high;
      isFatal = overlap.isHazard;
      slopeX = overlap.slopeX;
    }
    if (overlap.top > top || (overlap.top === top && overlap.isHazard)) {
      top = overlap.top;
      isTopHazard = overlap.isHazard;
    }
  }
  return lowest as Opening;
}

/** The grid reaches from the least to the greatest of the `given` lines on each axis. */
export function createGrid(all: Solid[], given: Record<'xs' | 'zs', number[]>, player: Player, world: World): Grid {
  const radius = (1 - SOFTNESS) * player.radius;
  const height = player.height - 2 * SOFTNESS * player.radius;
  const [x, z] = [given.xs, given.zs].map((lines): Interval => [Math.min(...lines), Math.max(...lines)]);
  const meets = ({ min, max }: Solid | Piece, axis: number, from: number, to: number): boolean =>
    min[axis] - radius < to && max[axis] + radius > from;
  const solids = all.filter((solid) => meets(solid, 0, x[0], x[1]) && meets(solid, 2, z[0], z[1]));
  const laneGap = clamp((x[1] - x[0]) / LANES, radius / 3, radius);
  const xs = linesFor(solids, 0, given.xs, laneGap, radius);
  const zs = linesFor(solids, 2, given.zs, radius, radius);
  const rows: ({ solids: Solid[]; openings: (Opening | undefined)[] } | undefined)[] = new Array(zs.length);

  function findOpenings(near: Solid[], x: number, z: number): Opening {
    const overlaps: Overlap[] = [];
    grid.budget -= near.length;
    for (const solid of near) {
      if (!meets(solid, 0, x, x) || grid.budget < 0) continue;
      solid.pieces ??= piecesOf(solid, world);
      grid.budget -= solid.pieces.length;
      for (const piece of solid.pieces) {
        if (!meets(piece, 0, x, x) || !meets(piece, 2, z, z) || grid.budget < 0) continue;
        const workPerPlane = piece.planes ? 1 : PLANE_WORK;
        piece.planes ??= planesOf(piece);
        grid.budget -= (workPerPlane * piece.planes.length) / 4;
        const overlap = overlapWith(piece.planes, x, z, radius, height);
        if (!overlap) continue;
        overlap.isHazard = solid.obstacle.hazard;
        let i = overlaps.length;
        for (; i > 0 && overlaps[i - 1].low > overlap.low; i--) overlaps[i] = overlaps[i - 1];
        overlaps[i] = overlap;
      }
    }
    return openingsBetween(overlaps, player);
  }

  const grid: Grid = {
    xs,
    zs,
    budget: MAX_WORK,
    lowestAt(lane, row) {
      if (!rows[row]) {
        grid.budget -= solids.length;
        rows[row] = { solids: solids.filter((one) => meets(one, 2, zs[row], zs[row])), openings: new Array(xs.length) };
      }
      const { solids: near, openings } = rows[row];
      openings[lane] ??= findOpenings(near, xs[lane], zs[row]);
      return openings[lane];
    },
  };
  return grid;
}
