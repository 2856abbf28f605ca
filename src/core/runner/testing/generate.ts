// Tiles and stretches without a session.
import { headerOf } from '../../testing/record';
import { tileSourceFor } from '../generators/sources';
import { themeAt } from '../generators/tile-source';
import type { RunnerHeader } from '../model/content';
import { buildShapeLibrary } from '../model/shapes';
import { createStretchFinder } from '../model/stretches';
import { questionAbout } from '../oracle/verdict';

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
  const find = createStretchFinder(
    { x, z, tileLength: config.terrain.tileLength, playerRadius: config.player.radius },
    shapes,
  );
  return (await generateTiles(plan, tileCount)).flatMap(find).map((stretch) => questionAbout(stretch, config, shapes));
}
