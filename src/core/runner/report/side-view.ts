// A place from the side, for judging stairs, bars and pits. What lies on the player's line is darker than the rest.
import type { PlanShape, PlanView } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { clamp } from '../../math/portable';
import { rectangle } from '../model/footprints';
import { GROUND_DEPTH, type GroundRect } from '../model/geometry';
import type { PlayerSettings } from '../model/settings';
import type { Solid } from '../model/shapes';
import type { Witness } from '../oracle/verdict';
import { type Projection, type SolidTone, solidShapes, VIEW_AXIS } from './solid-shapes';

/** Metres in view under the lowest floor, and over the highest thing. */
const MARGIN = { below: 1.5, above: 0.8 };
/** Metres. A taller wall is cut off, unless the view is long enough to hold it. */
const MAX_WALL_HEIGHT = 12;
/** How many parts the view's length is divided into, to follow the witness. */
const LANE_PARTS = 400;

export const SIDE_VIEW_KEY =
  'From the side, dark parts lie on the player’s line, which is the witness’s path or else the corridor, and pale parts lie beside it.';

export interface SideScene {
  along: Span;
  /** The span of z that is drawn, since a wide frame shows more than `along`. */
  drawn: Span;
  ground: readonly GroundRect[];
  solids: readonly Solid[];
  player: Pick<PlayerSettings, 'radius' | 'height'>;
  /** What lies outside this span of x is left out. */
  shownX: Span;
  /** The player's line where there is no witness. */
  corridorX: Span;
  witness?: Witness | null;
  toneOf(solid: Solid): SolidTone;
}

/** The witness's feet within a span of z, as [x, y, z], with one more point at each end. */
export function feetWithin({ start, path }: Witness, [from, to]: Span): number[][] {
  const all = [start, ...Array.from({ length: path.length / 3 }, (_, i) => path.slice(3 * i, 3 * i + 3))];
  const [first, last] = [all.findIndex(([, , z]) => z >= from), all.findLastIndex(([, , z]) => z <= to)];
  return first < 0 || last < 0 ? [] : all.slice(Math.max(0, first - 1), last + 2);
}

type LaneTest = (left: number, right: number, near: number, far: number) => boolean;

/** Makes a test of whether a box, seen from above, reaches the player's line. */
function laneTest({ drawn, corridorX, player: { radius } }: SideScene, feet: readonly number[][]): LaneTest {
  const partAt = (z: number): number =>
    clamp(Math.floor(((z - drawn[0]) / (drawn[1] - drawn[0])) * LANE_PARTS), 0, LANE_PARTS - 1);
  const lanes: (Span | undefined)[] = [];
  for (const [i, [x, , z]] of feet.entries()) {
    for (let part = partAt(feet[Math.max(0, i - 1)][2]); part <= partAt(z); part++) {
      const [left, right] = lanes[part] ?? [Infinity, -Infinity];
      lanes[part] = [Math.min(left, x - radius), Math.max(right, x + radius)];
    }
  }
  return (left, right, near, far) => {
    for (let part = partAt(near); part <= partAt(far); part++) {
      const lane = lanes[part] ?? corridorX;
      if (right > lane[0] && left < lane[1]) return true;
    }
    return false;
  };
}

function heightsInView({ along, ground, player }: SideScene, solids: readonly Solid[], feet: number[][]): Span {
  const floors = [...(ground.length > 0 ? [0] : []), ...feet.map(([, y]) => y)];
  let low = floors.reduce((y, floor) => Math.min(y, floor), Infinity);
  let high = floors.reduce((y, floor) => Math.max(y, floor + player.height), -Infinity);
  const tallest = Math.max(MAX_WALL_HEIGHT, (along[1] - along[0]) / 3);
  for (const { bounds, part } of solids) {
    if (bounds.max[2] < along[0] || bounds.min[2] > along[1]) continue;
    // A mesh may have a floor at any height, but a convex solid is stood on at its top.
    low = Math.min(low, part.enclosure === 'convex' ? Math.max(bounds.min[1], bounds.max[1] - 3) : bounds.min[1]);
    high = Math.max(high, Math.min(bounds.max[1] + player.height, Math.max(bounds.min[1], 0) + tallest));
  }
  return low > high ? [-MARGIN.below, player.height] : [low - MARGIN.below, high + MARGIN.above];
}

export function sideView(scene: SideScene): PlanView {
  const { along, drawn, shownX, witness, toneOf } = scene;
  const isShown = (left: number, right: number): boolean => right > shownX[0] && left < shownX[1];
  const solids = scene.solids.filter(({ bounds }) => isShown(bounds.min[0], bounds.max[0]));
  const feet = witness ? feetWithin(witness, drawn) : [];
  const across = heightsInView(scene, solids, witness ? feetWithin(witness, along) : []);
  const isInLane = laneTest(scene, feet);
  const inLane = new Set(solids.filter(({ bounds: { min, max } }) => isInLane(min[0], max[0], min[2], max[2])));
  const isMesh = ({ part }: Solid): boolean => part.enclosure !== 'convex';
  const projection = { axis: VIEW_AXIS.side, along: drawn, across };
  const pale: Projection = { ...projection, styleOf: (solid) => ({ fill: toneOf(solid), opacity: 0.16 }) };
  const dark: Projection = {
    ...projection,
    styleOf: (solid) => ({ fill: toneOf(solid), stroke: toneOf(solid), opacity: 0.55 }),
    keeps: (c) =>
      isInLane(
        Math.min(c[0], c[3], c[6]),
        Math.max(c[0], c[3], c[6]),
        Math.min(c[2], c[5], c[8]),
        Math.max(c[2], c[5], c[8]),
      ),
  };
  const groundShapes = (rects: readonly GroundRect[], opacity: number): PlanShape[] => {
    const [outline, ...others] = rects.map(({ z }) => rectangle(z, [-GROUND_DEPTH, 0]));
    return outline ? [{ outline, others, fill: 'muted', opacity }] : [];
  };
  const ground = scene.ground.filter(({ x, z }) => isShown(...x) && z[1] > drawn[0] && z[0] < drawn[1]);
  return {
    across,
    shapes: [
      ...groundShapes(ground, 0.12),
      ...groundShapes(
        ground.filter(({ x, z }) => isInLane(...x, ...z)),
        0.3,
      ),
      ...solidShapes(
        solids.filter((solid) => isMesh(solid) || !inLane.has(solid)),
        pale,
      ),
      ...solidShapes([...inLane], dark),
      ...pathShape(feet, VIEW_AXIS.side),
    ],
    crosses: [],
  };
}

/** A longer path is thinned to this many points. */
const MAX_PATH_POINTS = 2000;

export function pathShape(feet: readonly number[][], axis: 0 | 1): PlanShape[] {
  const step = Math.ceil(feet.length / MAX_PATH_POINTS);
  const kept = feet.filter((_, i) => i % step === 0 || i === feet.length - 1);
  return kept.length > 1 ? [{ outline: kept.map((at) => [at[2], at[axis]]), stroke: 'player', isPath: true }] : [];
}
