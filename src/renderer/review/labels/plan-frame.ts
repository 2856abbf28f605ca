// Which part of a stretch the plan shows, and where. Forward is up. The plan follows the 3D camera.
import { clamp } from '../../../core/math/portable';
import type { Orbit } from '../../scene/stage/orbit';
import type { StretchScene } from '../../stretch/stretch-scene';

/** Pixels taken by the rulers, on the left and at the foot. */
export const RULER = { left: 34, bottom: 22 };
/** Metres kept in view beside the track or a narrower scope, and before and after the stretch. */
const MARGIN = { across: 1, besideScope: 5, along: 4 };
/** The minimum distance between labelled ticks, in pixels. */
const TICK_ROOM = 34;

export interface PlanFrame {
  /** Pixels to a metre. */
  scale: number;
  left(x: number): number;
  top(z: number): number;
  /** The place under a pixel. */
  place(left: number, top: number): [x: number, z: number];
}

export function planFrame(
  { stretch, approach, allowedX, home }: StretchScene,
  orbit: Orbit,
  [fullWidth, fullHeight]: readonly number[],
): PlanFrame {
  const [width, height] = [fullWidth - RULER.left, fullHeight - RULER.bottom];
  const across = [stretch.trackX[0] - MARGIN.across, stretch.trackX[1] + MARGIN.across];
  const along = [(approach?.[0] ?? stretch).zStart - MARGIN.along, stretch.zEnd + MARGIN.along];
  const breadth = Math.min(across[1] - across[0], allowedX[1] - allowedX[0] + 2 * MARGIN.besideScope);
  const fitted = Math.min(width / breadth, height / (along[1] - along[0]));
  const scale = fitted * Math.max(1, home.distance / orbit.distance);
  /** Centres on the camera's target, as far as that leaves no needless empty space. */
  const centre = (target: number, [low, high]: number[], pixels: number): number => {
    const slack = Math.max(0, high - low - pixels / scale) / 2;
    return clamp(target, (low + high) / 2 - slack, (low + high) / 2 + slack);
  };
  const [x0, z0] = [centre(orbit.target[0], across, width), centre(orbit.target[2], along, height)];
  const [midLeft, midTop] = [RULER.left + width / 2, height / 2];
  return {
    scale,
    left: (x) => midLeft + (x - x0) * scale,
    top: (z) => midTop - (z - z0) * scale,
    place: (left, top) => [x0 + (left - midLeft) / scale, z0 - (top - midTop) / scale],
  };
}

/** Round numbers of metres from `low` to `high`, far enough apart to label. */
export function ticksBetween(low: number, high: number, scale: number): number[] {
  const step = [0.2, 0.5, 1, 2, 5, 10, 20, 50, 100].find((metres) => metres * scale >= TICK_ROOM) ?? 500;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.max(0, Math.floor(high / step) - first + 1) }, (_, i) =>
    Number(((first + i) * step).toFixed(1)),
  );
}
