// Signs that a course is not what its author meant.
import { formatNames, formatNumber, formatSpan } from '../../analysis/format';
import { quote } from '../../input-error';
import type { Catalogue } from './catalogue';
import { type Course, courseExtent, spanOf } from './course';
import type { Interval, Obstacle, Vec3 } from './geometry';
import type { PlayerSettings, RunnerConfig } from './settings';

/** Metres. A prop whose every side is under the first, or that has two sides over the second, is probably in other units. */
const USUAL_MODEL_SIZE = [0.05, 50];
/** Metres of rounding that the corridor may overhang. */
const EDGE_TOLERANCE = 0.001;

export function isOutOfScale(size: Vec3): boolean {
  const [, middle, longest] = size.toSorted((a, b) => a - b);
  return longest < USUAL_MODEL_SIZE[0] || middle > USUAL_MODEL_SIZE[1];
}

export function scaleWarning(model: string, size: Vec3): string {
  const sides = size.map((metres) => Number(metres.toPrecision(3))).join(' × ');
  return `The model ${model} is ${sides} m. If it is not in metres, set its "scale" in the catalogue, such as 0.01 for centimetres.`;
}

export function corridorWarnings(trackX: Interval, { centerX, width }: RunnerConfig['scanner']): string[] {
  const corridor: Interval = [centerX - width / 2, centerX + width / 2];
  if (corridor[0] >= trackX[0] - EDGE_TOLERANCE && corridor[1] <= trackX[1] + EDGE_TOLERANCE) return [];
  const fault = width > trackX[1] - trackX[0] ? 'is wider than' : 'is not within';
  return [
    `The corridor (x = ${formatSpan(corridor, 'm', 2)}) ${fault} the ground (x = ${formatSpan(trackX, 'm', 2)}), so corridor results include empty space. Check scanner.width and scanner.centerX.`,
  ];
}

/** Generous: it ignores damping, and lets the player climb from any obstacle to any other. */
function outOfReach(course: Course, player: PlayerSettings): Obstacle[] {
  const [x, z] = [courseExtent(course, 'x'), courseExtent(course, 'z')];
  const meets = ([low, high]: Interval, [from, to]: Interval): boolean =>
    high > from - player.radius && low < to + player.radius;
  // Unbroken ground hides what lies under it.
  const isSunk = (top: number): boolean => top < 0 && course.ground.length === 1;
  const reach = player.height + player.groundRay + (player.jumpSpeed * player.jumpSpeed) / (2 * player.gravity);
  const byHeight = course.obstacles.map((one) => ({ one, y: spanOf(one, 'y') })).sort((a, b) => a.y[0] - b.y[0]);
  let highestFloor = course.ground.length > 0 ? 0 : (course.start?.[1] ?? Infinity);
  return byHeight.flatMap(({ one, y: [bottom, top] }) => {
    const isOnTrack = meets(spanOf(one, 'x'), x) && meets(spanOf(one, 'z'), z);
    if (!isOnTrack || top < player.fallY || isSunk(top) || bottom > highestFloor + reach) return [one];
    highestFloor = Math.max(highestFloor, top);
    return [];
  });
}

/** A few obstacles out of reach are ordinary scenery. */
function reachWarnings(course: Course, player: PlayerSettings): string[] {
  const missed = outOfReach(course, player);
  const total = course.obstacles.length;
  if (2 * missed.length <= total) return [];
  const subject =
    missed.length === total
      ? "Nothing is within the player's reach"
      : `${formatNumber(missed.length)} of ${formatNumber(total)} obstacles are out of the player's reach`;
  const { name, position } = missed[0];
  return [
    `${subject}, such as ${quote(name)} at (${position.join(', ')}). Check the units, and that x is right, y up and z forward.`,
  ];
}

function scaleWarnings({ obstacles }: Course, { themes }: Catalogue): string[] {
  const models = new Set(themes.flatMap(({ prefabs }) => prefabs.flatMap(({ name, model }) => (model ? [name] : []))));
  const odd = obstacles.filter(({ shape, size }) => models.has(shape) && isOutOfScale(size));
  const [first, ...others] = new Set(odd.map(({ shape }) => quote(shape)));
  if (!first) return [];
  return [scaleWarning(first, odd[0].size) + (others.length > 0 ? ` Check ${formatNames(others)} too.` : '')];
}

/** The reader's warnings, and those that depend on the settings. */
export function courseWarnings(course: Course, { player, scanner }: RunnerConfig, catalogue: Catalogue): string[] {
  return [
    ...(course.warnings ?? []),
    ...reachWarnings(course, player),
    ...scaleWarnings(course, catalogue),
    ...corridorWarnings(courseExtent(course, 'x'), scanner),
  ];
}
