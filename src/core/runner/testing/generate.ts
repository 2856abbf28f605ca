// Tiles and stretches without a session.
import type { Generator } from '../../../../types/generator';
import { headerOf } from '../../testing/record';
import { type CallGenerator, tileRandom } from '../generators/plug-in';
import { tileSourceFor } from '../generators/sources';
import { themeAt } from '../generators/tile-source';
import { type RunnerHeader, trackExtent } from '../model/content';
import { parseDeclaration } from '../model/plug-in-info';
import { buildShapeLibrary } from '../model/shapes';
import type { Stretch } from '../model/stretches';
import { createStretchFinder } from '../model/stretches';
import { questionAbout } from '../oracle/question';

/** As `headerOf` takes it. `generator` is a module's default export, which runs here with its default parameters. */
type Plan = Record<string, unknown> & { generator?: Generator };

function attachGenerator(header: RunnerHeader, { generate, ...declared }: Generator): CallGenerator {
  const generator = parseDeclaration(declared, 'test.mjs', '0'.repeat(64));
  header.content.source = { kind: 'generator', generator };
  const params = Object.fromEntries(Object.entries(generator.params).map(([name, param]) => [name, param.default]));
  return async ({ tile, seed }) => generate(tile, tileRandom(seed, tile.index), params);
}

/** The first `count` tiles of a plan, or all of a course. */
export async function generateTiles(plan: Plan, count = Infinity) {
  const header = headerOf(plan) as RunnerHeader;
  const callGenerator = plan.generator && attachGenerator(header, plan.generator);
  const { config, content, seed } = header;
  const source = tileSourceFor(header, buildShapeLibrary(content.catalogue), callGenerator);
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
export async function questionsOf(plan: Plan, tileCount = Infinity) {
  const header = headerOf(plan) as RunnerHeader;
  const { config, content } = header;
  const shapes = buildShapeLibrary(content.catalogue);
  const find = createStretchFinder(
    { ...trackExtent(header), tileLength: config.terrain.tileLength, body: config.player },
    shapes,
  );
  const stretches = [...(await generateTiles(plan, tileCount)).flatMap(find.add), ...find.finish()];
  const previous = (later: Stretch) => stretches[stretches.indexOf(later) - 1];
  return stretches.map((stretch) => questionAbout(stretch, config, shapes, previous));
}
