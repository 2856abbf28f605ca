import { courseSource } from '../../generators/sources';
import type { TileRequest } from '../../generators/tile-source';
import { type Course, courseTrack } from '../../model/course';
import type { RunnerConfig } from '../../model/settings';
import type { ShapeLibrary } from '../../model/shapes';
import { createStretchFinder, type Stretch } from '../../model/stretches';
import { courseQuestion, type Question, questionAbout } from '../../oracle/question';

export interface CourseQuestions {
  whole: Question;
  /** One for each stretch. The stretches and their objects have the ids that a session gives them. */
  parts: Question[];
}

export async function courseQuestions(
  course: Course,
  config: RunnerConfig,
  shapes: ShapeLibrary,
): Promise<CourseQuestions> {
  const { tileLength } = config.terrain;
  const source = courseSource(course, tileLength, shapes);
  const find = createStretchFinder({ ...courseTrack(course), tileLength, body: config.player }, shapes);
  const stretches: Stretch[] = [];
  for (let index = Math.floor(source.z[0] / tileLength); index * tileLength < source.z[1]; index++) {
    const tile = { index, zStart: index * tileLength, zEnd: (index + 1) * tileLength };
    const { ground, obstacles } = await source.generate(tile as TileRequest);
    const objects = obstacles.map((obstacle, i) => ({ id: `t${index}-${i}`, ...obstacle }));
    stretches.push(...find.add({ ...tile, ground, objects }));
  }
  const earlier = new Map(stretches.map((stretch, i) => [stretch, stretches[i - 1]]));
  return {
    whole: courseQuestion(stretches, source, config, shapes),
    parts: stretches.map((stretch) => questionAbout(stretch, config, shapes, (later) => earlier.get(later))),
  };
}
