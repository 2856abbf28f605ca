// Finds a glTF level's two ends, and the turn and shift that make the player run along +z from z = 0.
import { InputError, quote } from '../../core/input-error';
import { type Bounds, centerOf, sizeOf, type Vec3 } from '../../core/runner/model/geometry';
import type { LevelOptions } from '../courses/course-format';
import type { SceneNode } from './scene';

type Forward = NonNullable<LevelOptions['forward']>;
/** A unit vector in glTF's x and z. */
type Direction = [x: number, z: number];

const DIRECTIONS: Record<Forward, Direction> = { x: [1, 0], '-x': [-1, 0], z: [0, 1], '-z': [0, -1] };
/** Metres. */
const MIN_RUN = 1;

export interface Markers {
  start?: SceneNode;
  goal?: SceneNode;
}

export function isNamed(name: string | undefined, marker: keyof Markers): boolean {
  return name?.trim().toLowerCase() === marker;
}

export function originOf({ matrix }: SceneNode): Vec3 {
  return [matrix[12], matrix[13], matrix[14]];
}

/** A hidden marker counts. */
export function findMarkers(nodes: readonly SceneNode[], fileName: string): Markers {
  const [start, goal] = (['start', 'goal'] as const).map((marker) => {
    const named = nodes.filter(({ node }) => isNamed(node.getName(), marker));
    // Some exporters give a node's mesh a child node of the same name.
    const found = named.filter(({ parent }) => !isNamed(parent?.node.getName(), marker));
    if (found.length <= 1) return found.at(0);
    throw new InputError(`${fileName}: found ${found.length} nodes named ${quote(marker)}, expected one.`);
  });
  return { start, goal };
}

/** Along the longer side: away from the start or the origin, or toward the goal. */
function guessForward({ start, goal }: Markers, bounds: Bounds): Forward {
  const [width, , depth] = sizeOf(bounds);
  const axis = width > depth ? 0 : 2;
  const middle = centerOf(bounds)[axis];
  const ahead = goal ? originOf(goal)[axis] - middle : middle - (start ? originOf(start)[axis] : 0);
  return axis === 0 ? (ahead < 0 ? '-x' : 'x') : ahead > 0 ? 'z' : '-z';
}

function directionOf(markers: Markers, bounds: Bounds, { fileName, forward, warn }: FrameOptions): Direction {
  const { start, goal } = markers;
  if (start && goal) {
    const [x, , z] = originOf(goal).map((value, axis) => value - originOf(start)[axis]);
    const run = Math.sqrt(x * x + z * z);
    if (run >= MIN_RUN) return [x / run, z / run];
    throw new InputError(
      `${fileName}: found start and goal ${run.toFixed(2)} m apart, seen from above, expected at least ${MIN_RUN} m. Export with +Y up, in metres, and move the nodes themselves rather than their meshes.`,
    );
  }
  if (forward) return DIRECTIONS[forward];
  const guess = guessForward(markers, bounds);
  const missing = start ? '"goal"' : goal ? '"start"' : '"start" or "goal"';
  warn(
    `No node is named ${missing}, so the player runs along the longer side, toward ${guess}. Add one, or use --forward.`,
  );
  return DIRECTIONS[guess];
}

interface FrameOptions extends Pick<LevelOptions, 'forward'> {
  fileName: string;
  warn(text: string): void;
}

/**
 * From glTF's axes to ours. The start, or else the middle of the near end, goes to x = z = 0.
 * The lowest point goes to y = 0, which puts the fall line `player.fallY` below the level.
 */
export function levelFrame(markers: Markers, bounds: Bounds, options: FrameOptions): (point: Vec3) => Vec3 {
  const [forwardX, forwardZ] = directionOf(markers, bounds, options);
  const [middle, size] = [centerOf(bounds), sizeOf(bounds)];
  const [originX, , originZ] = markers.start
    ? originOf(markers.start)
    : [middle[0] - (forwardX * size[0]) / 2, 0, middle[2] - (forwardZ * size[2]) / 2];
  // The player's right is forward × up, which is (−forwardZ, 0, forwardX).
  return ([x, y, z]) => [
    (z - originZ) * forwardX - (x - originX) * forwardZ,
    y - bounds.min[1],
    (x - originX) * forwardX + (z - originZ) * forwardZ,
  ];
}
