import { courseSource } from '../../generators/sources';
import type { TileRequest } from '../../generators/tile-source';
import { type Course, courseTrack } from '../../model/course';
import type { TileEvent } from '../../model/events';
import type { RunnerConfig } from '../../model/settings';
import type { ShapeLibrary } from '../../model/shapes';
import { createStretchFinder, MERGE_DISTANCE } from '../../model/stretches';
import { courseQuestion, type Question, questionAbout } from '../../oracle/question';

type CourseTile = Pick<TileEvent, 'index' | 'zStart' | 'zEnd' | 'ground' | 'objects'>;

export interface CourseQuestions {
  whole: Question;
  /** One for each stretch. */
  parts: Question[];
}

/** The tiles and their objects have the ids that a session gives them. */
export async function courseTiles(course: Course, tileLength: number, shapes: ShapeLibrary): Promise<CourseTile[]> {
  const source = courseSource(course, tileLength, shapes);
  const tiles: CourseTile[] = [];
  for (let index = Math.floor(source.z[0] / tileLength); index * tileLength < source.z[1]; index++) {
    const tile = { index, zStart: index * tileLength, zEnd: (index + 1) * tileLength };
    const { ground, obstacles } = await source.generate(tile as TileRequest);
    tiles.push({ ...tile, ground, objects: obstacles.map((one, i) => ({ id: `t${index}-${i}`, ...one })) });
  }
  return tiles;
}

export async function courseQuestions(
  course: Course,
  config: RunnerConfig,
  shapes: ShapeLibrary,
): Promise<CourseQuestions> {
  const { tileLength } = config.terrain;
  const track = courseTrack(course);
  const find = createStretchFinder({ ...track, tileLength, body: config.player }, shapes);
  const stretches = (await courseTiles(course, tileLength, shapes)).flatMap(find.add);
  // A bare course may be shorter than the player is wide. Like a stretch, it is given room to stand.
  const zEnd = stretches.length > 0 ? track.z[1] : Math.max(track.z[1], track.z[0] + MERGE_DISTANCE);
  const earlier = new Map(stretches.map((stretch, i) => [stretch, stretches[i - 1]]));
  return {
    whole: courseQuestion(stretches, { x: track.x, z: [track.z[0], zEnd] }, config, shapes),
    parts: stretches.map((stretch) => questionAbout(stretch, config, shapes, (later) => earlier.get(later))),
  };
}
