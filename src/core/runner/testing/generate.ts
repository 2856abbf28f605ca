// Tiles and stretches without a session.
import { headerOf } from '../../testing/record';
import { courseSource, tileSourceFor } from '../generators/sources';
import type { TileRequest } from '../generators/tile-source';
import { themeAt } from '../generators/tile-source';
import type { RunnerHeader } from '../model/content';
import type { Course } from '../model/course';
import type { RunnerConfig } from '../model/settings';
import type { ShapeLibrary } from '../model/shapes';
import { buildShapeLibrary } from '../model/shapes';
import type { Stretch } from '../model/stretches';
import { createStretchFinder } from '../model/stretches';
import { courseQuestion, questionAbout } from '../oracle/question';

/** The first `count` tiles of a plan as `headerOf` takes it, or all of a course. */
export async function generateTiles(plan: object, count = Infinity) {
  const header = headerOf(plan) as RunnerHeader;
  const { config, content, seed } = header;
  const source = tileSourceFor(header, buildShapeLibrary(content.catalogue));
  const { tileLength } = config.terrain;
  const tiles = [];
  for (
    let index = Math.floor(source.z[0] / tileLength);
    tiles.length < count && index * tileLength < source.z[1];
    index++
  ) {
    const theme = themeAt(tiles.length * tileLength, seed, config.terrain, content.catalogue);
    const request = { index, zStart: index * tileLength, zEnd: (index + 1) * tileLength, theme, config };
    const { ground, obstacles } = await source.generate(request);
    tiles.push({
      ...request,
      ground,
      objects: obstacles.map((obstacle, i) => ({ ...obstacle, id: `t${index}-${i}` })),
    });
  }
  return tiles;
}

/** What the oracle is asked about those tiles. */
export async function questionsOf(plan: object, tileCount = Infinity) {
  const header = headerOf(plan) as RunnerHeader;
  const { config, content } = header;
  const shapes = buildShapeLibrary(content.catalogue);
  const { x, z } = tileSourceFor(header, shapes);
  const find = createStretchFinder({ x, z, tileLength: config.terrain.tileLength, body: config.player }, shapes);
  const stretches = (await generateTiles(plan, tileCount)).flatMap(find.add);
  const previous = (later: Stretch) => stretches[stretches.indexOf(later) - 1];
  return stretches.map((stretch) => questionAbout(stretch, config, shapes, previous));
}

/** The questions about a course's stretches, and about the whole of it. */
export async function courseQuestions(course: Course, config: RunnerConfig, shapes: ShapeLibrary) {
  const { tileLength } = config.terrain;
  const source = courseSource(course, tileLength, shapes);
  const find = createStretchFinder(
    { ...source, tileLength, body: config.player, isGroundless: course.ground.length === 0 },
    shapes,
  );
  const stretches: Stretch[] = [];
  for (let index = Math.floor(source.z[0] / tileLength); index * tileLength < source.z[1]; index++) {
    const tile = { index, zStart: index * tileLength, zEnd: (index + 1) * tileLength };
    const { ground, obstacles } = await source.generate(tile as TileRequest);
    stretches.push(
      ...find.add({ ...tile, ground, objects: obstacles.map((one, i) => ({ ...one, id: `t${index}-${i}` })) }),
    );
  }
  const previous = (later: Stretch) => stretches[stretches.indexOf(later) - 1];
  return {
    stretches,
    whole: courseQuestion(stretches, source, config, shapes),
    parts: stretches.map((stretch) => questionAbout(stretch, config, shapes, previous)),
  };
}
