import { parseHTML } from 'linkedom';
import { chartToSvg, SVG_FILE_FRAME } from '../src/core/analysis/draw-chart';
import { builtInCatalogue } from '../src/core/runner/model/content';
import type { Vec3 } from '../src/core/runner/model/geometry';
import { buildShapeLibrary, placeObject, type Solid } from '../src/core/runner/model/shapes';
import { scenePlan } from '../src/core/runner/report/scene-plan';
import { type Benchmark, fastestMs } from './benchmark';

/** Metres. */
const [LENGTH, WIDTH] = [1000, 10];
const shapes = buildShapeLibrary(builtInCatalogue());

function boxAt(position: Vec3): Solid {
  return placeObject({ id: '', name: '', shape: 'box', position, size: [1, 1, 0.4], yaw: 0 }, shapes).solids[0];
}

function boxes(count: number): Solid[] {
  return Array.from({ length: count }, (_, i) => boxAt([(i % WIDTH) - 4.5, (i % 13) / 2, (i * LENGTH) / count]));
}

/** Rolling hills, as one mesh. */
function terrain(triangles: number): Solid[] {
  const columns = 50;
  const rows = triangles / 2 / columns;
  const vertices = Array.from({ length: (rows + 1) * (columns + 1) }, (_, i) => {
    const [x, z] = [((i % (columns + 1)) / columns - 0.5) * WIDTH, (Math.floor(i / (columns + 1)) / rows) * LENGTH];
    return [x, 4 + 3 * Math.sin(z / 9) + Math.sin(x + z), z];
  }).flat();
  const indices = Array.from({ length: rows * columns }, (_, cell) => {
    const i = cell + Math.floor(cell / columns);
    return [i, i + columns + 1, i + 1, i + 1, i + columns + 1, i + columns + 2];
  }).flat();
  const { object, part } = boxAt([0, 0, 0]);
  const bounds = { min: [-WIDTH / 2, 0, 0] as Vec3, max: [WIDTH / 2, 8, LENGTH] as Vec3 };
  return [{ object, part: { ...part, enclosure: 'open' }, vertices, indices, bounds }];
}

function svgOf(solids: Solid[]): string {
  const plan = scenePlan(
    { solids, ground: [], player: { radius: 0.5, height: 1.8 }, trackX: [-WIDTH / 2, WIDTH / 2], corridorX: [-1, 1] },
    { title: 'A level', along: [0, LENGTH], drawn: [0, LENGTH] },
  );
  return chartToSvg(plan, { ...SVG_FILE_FRAME, document: parseHTML('<html></html>').document });
}

export const benchmark: Benchmark = {
  title: 'The plan of a huge level is small',
  async run() {
    const results = [];
    for (const [name, solids] of Object.entries({
      '20,000 boxes': boxes(20_000),
      '500,000 triangles': terrain(500_000),
    })) {
      const [ms] = await fastestMs(2, async () => svgOf(solids));
      const value = svgOf(solids).length / 1000;
      results.push({ what: `SVG of ${name}`, value, unit: 'kB', atMost: 1000, basis: `drawn in ${Math.round(ms)} ms` });
    }
    return results;
  },
};
