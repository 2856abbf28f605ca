import type { RunnerPose } from '../../../core/runner/model/events';

const BODIES = [
  ['playerX', 'playerY', 'playerZ'],
  ['aerialX', 'aerialY', 'aerialZ'],
  ['groundX', 'groundY', 'groundZ'],
] as const;

/** Metres. Nothing travels this far in a tick, so a longer move is a respawn or a warp, and is not smoothed. */
const MAX_STEP = 10;

/** The pose a share `alpha` of the way from one tick to the next. */
export function blendPose(from: RunnerPose, to: RunnerPose, alpha: number): RunnerPose {
  const pose = { ...to };
  for (const axes of BODIES) {
    if (axes.some((axis) => Math.abs(to[axis] - from[axis]) > MAX_STEP)) continue;
    for (const axis of axes) pose[axis] = from[axis] + alpha * (to[axis] - from[axis]);
  }
  return pose;
}
