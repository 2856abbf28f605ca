// The benchmark's content: courses made from seeds, in named families.
// Published scores name the suite, so any change to what it holds needs a new SUITE_NAME.
import { resolveConfig } from '../registry/presets';
import { courseQuestions } from '../runner/evaluation/check/course-questions';
import { tileSourceFor } from '../runner/generators/sources';
import { themeAt } from '../runner/generators/tile-source';
import { type RunnerHeader, runnerContent } from '../runner/model/content';
import type { Course } from '../runner/model/course';
import type { RunnerConfig } from '../runner/model/settings';
import { buildShapeLibrary, type ShapeLibrary } from '../runner/model/shapes';
import type { Question } from '../runner/oracle/question';
import type { Overrides } from '../session/config';

export const SUITE_NAME = 'outrider-1';

export interface Family {
  name: string;
  description: string;
  preset: string;
  set?: Overrides;
  courses: number;
}

export const FAMILIES: readonly Family[] = [
  { name: 'spawner', description: "The paper's spawner.", preset: 'default', courses: 16 },
  { name: 'dense', description: 'Crowded props, with no clear lane.', preset: 'dense', courses: 8 },
  {
    name: 'faults',
    description: 'The spawner, with a pit, wall, hurdle, door, overhang or pane on every tile.',
    preset: 'faults',
    set: { 'faults.rate': 100 },
    courses: 14,
  },
  {
    name: 'borderline',
    description: "Those faults alone, a third of them near the player's limit.",
    preset: 'borderline',
    set: { 'faults.rate': 100, 'spawner.density': 0 },
    courses: 24,
  },
  { name: 'platforming', description: 'Ramps, decks, islands, tunnels and lava.', preset: 'platforming', courses: 12 },
  {
    name: 'short-jump',
    description: 'The hardest platforming, for a player who runs at 14 m/s and jumps at 5 m/s.',
    preset: 'platforming',
    set: { 'platforming.difficulty': 1, 'player.runSpeed': 14, 'player.jumpSpeed': 5 },
    courses: 10,
  },
];

/** Far from the seeds that people try first, so that a detector is not developed on the suite by accident. */
const FIRST_SEED = 900_001;
/** Each family has its own seeds, since `faults` would otherwise repeat the props of `spawner`. */
const SEEDS_PER_FAMILY = 1000;
/** Tiles of content in a course. A bare tile lies before and after them. */
export const TILES = 20;

export interface SuiteCourse {
  family: string;
  seed: number;
  config: RunnerConfig;
  course: Course;
  /** One for each stretch. */
  questions: Question[];
  shapes: ShapeLibrary;
}

export function seedsOf(family: Family): number[] {
  const first = FIRST_SEED + SEEDS_PER_FAMILY * FAMILIES.findIndex(({ name }) => name === family.name);
  return Array.from({ length: family.courses }, (_, i) => first + i);
}

/** Returns a function that makes a family's course for any seed. Its courses share one library of shapes. */
export function createCourseMaker(): (family: Family, seed: number) => Promise<SuiteCourse> {
  const content = runnerContent();
  const shapes = buildShapeLibrary(content.catalogue);
  return async ({ name, preset, set = {} }, seed) => {
    const config = resolveConfig(preset, set) as RunnerConfig;
    const { tileLength, xRange } = config.terrain;
    const source = tileSourceFor({ seed, config, content } as RunnerHeader, shapes);
    const course: Course = { name: `${name}-${seed}`, ground: [], obstacles: [] };
    for (let index = 0; index <= TILES; index++) {
      const [zStart, zEnd] = [index * tileLength, (index + 1) * tileLength];
      const theme = themeAt(zStart, seed, config.terrain, content.catalogue);
      const { ground, obstacles } = await source.generate({ index, zStart, zEnd, theme, config });
      course.ground.push(...ground);
      course.obstacles.push(...obstacles);
    }
    course.ground.push({ x: xRange, z: [(TILES + 1) * tileLength, (TILES + 2) * tileLength] });
    const { parts: questions } = await courseQuestions(course, config, shapes);
    return { family: name, seed, config, course, questions, shapes };
  };
}
