import { resolveConfig } from '../../registry/presets';
import { clock } from '../../testing/record';
import { bakeChunks } from '../engine/navigation/bake';
import { chunkAt, chunkContent, navGrid } from '../engine/navigation/chunks';
import { assembleNavMesh } from '../engine/navigation/nav-mesh';
import { createWorld } from '../engine/world';
import { builtInCatalogue } from '../model/content';
import { courseExtent } from '../model/course';
import { buildShapeLibrary } from '../model/shapes';

/** The navmesh of a whole course that starts at z = 0, under the default settings. */
export async function bakeCourse(course) {
  const config = resolveConfig('default');
  const world = await createWorld(config.player, buildShapeLibrary(builtInCatalogue()), 0);
  world.setGround(course.ground);
  for (const [i, obstacle] of course.obstacles.entries()) world.addObject({ ...obstacle, id: String(i) });
  const grid = navGrid(config, courseExtent(course, 'x'));
  const [, end] = courseExtent(course, 'z');
  const chunks = Array.from({ length: chunkAt(grid, end) + 1 }, (_, i) => chunkContent(grid, world, i).geometry());
  world.dispose();
  return assembleNavMesh(grid, 0, (await bakeChunks({ grid, chunks }, clock)).chunks, end);
}
