// A course is a fixed level: ground rectangles, and obstacles given by centre, full size and yaw.
import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain } from '../../input-error';
import { groundRectSchema, type Interval, obstacleSchema, PRIMITIVES, sizeSchema, vec3Schema } from './geometry';
import { type ShapeLibrary, shapeNamed } from './shapes';

export const COURSE_FORMAT = 'outrider-course';
export const COURSE_VERSION = 1;

/** Metres either side of x = 0. The navmesh voxelises the ground's whole width. */
const WIDEST_GROUND = 500;

/** A course as users write it. */
export const courseFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(COURSE_FORMAT),
  version: z.literal(COURSE_VERSION),
  name: z.string().optional(),
  description: z.string().optional(),
  ground: z
    .array(
      groundRectSchema.refine(
        ({ x }) => x[0] >= -WIDEST_GROUND && x[1] <= WIDEST_GROUND,
        `expected x within ±${WIDEST_GROUND} m`,
      ),
    )
    .min(1, 'expected at least one ground rectangle'),
  obstacles: z
    .array(
      z.strictObject({
        name: z.string().optional(),
        shape: z.string().default('box'),
        position: vec3Schema,
        /** A prefab without one keeps the size it was modelled at. */
        size: sizeSchema.optional(),
        yaw: z.number().default(0),
      }),
    )
    .default([]),
});

/** A course with nothing left implicit, as a log holds it. */
export const courseSchema = z.object({
  name: z.string(),
  ground: z.array(groundRectSchema).min(1),
  obstacles: z.array(obstacleSchema),
});

export type Course = z.infer<typeof courseSchema>;

/** `fileName` is named in errors, and names a course that has no name of its own. */
export function parseCourse(json: unknown, fileName: string, shapes: ShapeLibrary): Course {
  checkFormat(json, COURSE_FORMAT, COURSE_VERSION, fileName);
  const file = parseOrExplain(courseFileSchema, json, fileName);
  const obstacles = file.obstacles.map(({ name, shape, position, size, yaw }, index) => {
    const subject = `${fileName} at obstacles[${index}]`;
    const modelledSize = shapeNamed(shapes, shape, subject).size;
    if (!size && (PRIMITIVES as readonly string[]).includes(shape)) {
      throw new InputError(`${subject}: found no size, expected [width, height, depth] for a ${shape}.`);
    }
    return { name: name ?? shape, shape, position, size: size ?? modelledSize, yaw };
  });
  return { name: file.name ?? fileName.replace(/^.*[\\/]|\.\w+$/g, ''), ground: file.ground, obstacles };
}

/** From the first ground to the last along `axis`. */
export function courseExtent({ ground }: Pick<Course, 'ground'>, axis: 'x' | 'z'): Interval {
  return ground.reduce<Interval>(
    ([low, high], rect) => [Math.min(low, rect[axis][0]), Math.max(high, rect[axis][1])],
    [Infinity, -Infinity],
  );
}
