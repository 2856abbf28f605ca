// A course is a fixed level: ground rectangles, and obstacles given by centre, full size and rotation.

import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain } from '../../input-error';
import { roundToMilli } from '../../math/portable';
import { respell, spelledAs } from '../../respell';
import {
  groundRectSchema,
  type Interval,
  intervalSchema,
  type Obstacle,
  obstacleSchema,
  type Vec3,
  vec3Schema,
} from './geometry';
import { rotationOf, type ShapeLibrary, shapeNamed } from './shapes';
import { closeRoundingGaps } from './slabs';

const COURSE_FORMAT = 'outrider-course';
const COURSE_VERSION = 1;

/** Metres either side of x = 0. The navmesh voxelises the ground's whole width. */
const MAX_GROUND_X = 500;

/** Limits in metres. Without them a mistyped number could take hours or exhaust memory. */
const MAX_COORDINATE = 10_000_000;
const MAX_COURSE_LENGTH = 1_000_000;
const MAX_OBSTACLE_SIZE = 100_000;
const MIN_OBSTACLE_SIZE = 0.001;

/** Metres of track kept before a level's start and after its goal. */
const BEYOND_ENDS = 20;

const MAX_PER_COURSE = { obstacles: 100_000, ground: 50_000 };

export const coordinateSchema = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
export const lengthSchema = z.number().min(MIN_OBSTACLE_SIZE).max(MAX_OBSTACLE_SIZE);

/** An obstacle as a course or a generator gives it. */
export const obstacleFileSchema = z.strictObject({
  name: z.string().max(200).optional(),
  shape: z.string().default('box'),
  position: z.tuple([coordinateSchema, coordinateSchema, coordinateSchema]),
  /** A prefab defaults to its modelled size. */
  size: z.tuple([lengthSchema, lengthSchema, lengthSchema]).optional(),
  yaw: coordinateSchema.default(0),
  pitch: coordinateSchema.optional(),
  roll: coordinateSchema.optional(),
  hazard: z.boolean().optional(),
});

const groundSchema = z.array(
  groundRectSchema
    .refine(({ x }) => x[0] >= -MAX_GROUND_X && x[1] <= MAX_GROUND_X, `expected x within ±${MAX_GROUND_X} m`)
    .refine(({ z }) => z[0] >= -MAX_COORDINATE && z[1] <= MAX_COORDINATE, `expected z within ±${MAX_COORDINATE} m`),
);

/** A course as users write it. */
export const courseFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(COURSE_FORMAT),
  version: z.literal(COURSE_VERSION),
  name: z.string().optional(),
  description: z.string().optional(),
  /** Without any, the player stands on obstacles alone. */
  ground: groundSchema.default([]),
  obstacles: z.array(obstacleFileSchema).default([]),
});

/** A course with its defaults filled in, as a log stores it. */
export const courseSchema = z.object({
  name: z.string(),
  ground: z.array(groundRectSchema),
  obstacles: z.array(obstacleSchema),
  /** Where the feet start, in a level without ground that marks its start. */
  start: vec3Schema.optional(),
  /** The finish line of such a level. With `y`, a floor far below that height does not count. */
  goal: z.object({ z: z.number(), y: z.number().optional() }).optional(),
  /** The track's edges, where they are not those of the content. */
  trackX: intervalSchema.optional(),
  /** The preset that suits its format, for users who choose none. */
  preset: z.string().optional(),
  /** What the reader ignored or had to guess. */
  warnings: z.array(z.string()).optional(),
});

export type Course = z.infer<typeof courseSchema>;

/** Fills in the defaults. The shape's name is matched in any letter case. */
export function completeObstacle(
  { name, shape: typed, position, size, yaw, pitch, roll, hazard }: z.infer<typeof obstacleFileSchema>,
  shapes: ShapeLibrary,
  subject: string,
): Obstacle {
  const shape = shapes.has(typed) ? typed : spelledAs(typed, [...shapes.keys()]);
  const { size: modelledSize, isPrimitive } = shapeNamed(shapes, shape, subject);
  if (!size && isPrimitive) {
    throw new InputError(`${subject}: found no size, expected [width, height, depth] for a ${shape}.`);
  }
  // Left out where they do nothing, so that content without them keeps its digest.
  const optional = { ...(pitch && { pitch }), ...(roll && { roll }), ...(hazard && { hazard }) };
  return { name: name || shape, shape, position, size: size ?? modelledSize, yaw, ...optional };
}

export function checkCount(count: number, what: keyof typeof MAX_PER_COURSE, fileName: string): void {
  if (count <= MAX_PER_COURSE[what]) return;
  const noun = what === 'ground' ? 'ground rectangles' : what;
  throw new InputError(
    `${fileName}: found ${count} ${noun}, expected at most ${MAX_PER_COURSE[what]}. Split the course.`,
  );
}

const rangesSchema = z.object({
  ground: groundSchema,
  obstacles: z.array(z.object({ position: obstacleFileSchema.shape.position, size: obstacleFileSchema.shape.size })),
});

function checkGroundless(course: Course, subject: string): void {
  if (course.obstacles.every(({ hazard }) => hazard)) {
    throw new InputError(`${subject}: found nothing to stand on, expected ground or an obstacle that is no hazard.`);
  }
  const [left, right] = courseExtent(course, 'x');
  if (left < -MAX_GROUND_X || right > MAX_GROUND_X) {
    throw new InputError(
      `${subject}: found no ground, and obstacles from x = ${left} to ${right}, expected them within ±${MAX_GROUND_X} m. Remove any backdrop, and use metres.`,
    );
  }
}

/** A sweep reviews the same course once for each cell. */
const checkedCourses = new WeakSet<Course>();

/** For any course that is about to be run, whether it came from its own file or inside a plan. */
export function checkCourseLimits(course: Course, subject: string): void {
  if (checkedCourses.has(course)) return;
  for (const what of ['obstacles', 'ground'] as const) checkCount(course[what].length, what, subject);
  if (course.ground.length === 0) checkGroundless(course, subject);
  const [start, end] = enclose([courseExtent(course, 'z'), ...course.obstacles.map((one) => spanOf(one, 'z'))]);
  if (end - start > MAX_COURSE_LENGTH) {
    throw new InputError(
      `${subject}: found a course ${Math.ceil(end - start)} m long, with ground and obstacles from z = ${Math.floor(start)} to ${Math.ceil(end)}, expected at most ${MAX_COURSE_LENGTH} m.`,
    );
  }
  parseOrExplain(rangesSchema, course, subject);
  checkedCourses.add(course);
}

/** The course's name defaults to its file's. */
export function assembleCourse(
  { name, ...course }: Omit<Course, 'name'> & { name?: string },
  fileName: string,
): Course {
  const named = { name: name || fileName.replace(/^.*[\\/]|\.\w+$/g, ''), ...course };
  checkCourseLimits(named, fileName);
  return named;
}

/** `fileName` is named in errors. */
export function parseCourse(json: unknown, fileName: string, shapes: ShapeLibrary): Course {
  for (const what of ['obstacles', 'ground'] as const) {
    const list = (json as Record<string, unknown> | null)?.[what];
    if (Array.isArray(list)) checkCount(list.length, what, fileName);
  }
  const spelled = respell(json, courseFileSchema, fileName);
  checkFormat(spelled, COURSE_FORMAT, COURSE_VERSION, fileName);
  const { name, ground, obstacles: given } = parseOrExplain(courseFileSchema, spelled, fileName);
  const obstacles = given.map((obstacle, i) => completeObstacle(obstacle, shapes, `${fileName} at obstacles[${i}]`));
  return assembleCourse({ name, ground: closeRoundingGaps(ground), obstacles }, fileName);
}

/** The ends of an obstacle's turned box along an axis. */
export function spanOf(obstacle: Obstacle, axis: 'x' | 'y' | 'z'): Interval {
  const [width, height, depth] = obstacle.size;
  const index = 'xyz'.indexOf(axis);
  const edges: Vec3[] = [
    [width, 0, 0],
    [0, height, 0],
    [0, 0, depth],
  ];
  const reach = edges.map(rotationOf(obstacle)).reduce((total, edge) => total + Math.abs(edge[index]), 0) / 2;
  return [obstacle.position[index] - reach, obstacle.position[index] + reach];
}

function enclose(intervals: readonly Interval[]): Interval {
  return intervals.reduce<Interval>(
    ([low, high], [from, to]) => [Math.min(low, from), Math.max(high, to)],
    [Infinity, -Infinity],
  );
}

/** From the first ground to the last along `axis`. A level without ground reaches as far as its obstacles. */
export function courseExtent(
  { ground, obstacles, start, goal, trackX }: Omit<Course, 'name'>,
  axis: 'x' | 'z',
): Interval {
  if (axis === 'x' && trackX) return trackX;
  if (ground.length > 0) return enclose(ground.map((rect) => rect[axis]));
  // A sea of lava under the level is not part of its track.
  const safe = obstacles.filter(({ hazard }) => !hazard);
  const [low, high] = enclose(safe.map((obstacle) => spanOf(obstacle, axis)));
  const [first, last] = axis === 'z' ? [start?.[2], goal?.z] : [];
  return [
    roundToMilli(Math.max(low, (first ?? low) - BEYOND_ENDS)),
    roundToMilli(Math.min(high, (last ?? high) + BEYOND_ENDS)),
  ];
}

export interface TrackExtent extends Pick<Course, 'start' | 'goal'> {
  /** An endless track ends at Infinity. */
  x: Interval;
  z: Interval;
  /** Set for a level of obstacles alone. */
  isGroundless?: boolean;
}

export function courseTrack(course: Course): TrackExtent {
  const { ground, start, goal } = course;
  return { x: courseExtent(course, 'x'), z: courseExtent(course, 'z'), isGroundless: ground.length === 0, start, goal };
}
