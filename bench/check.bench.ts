import { resolveConfig } from '../src/core/registry/presets';
import { checkCourse } from '../src/core/runner/evaluation/check/check-course';
import { builtInCatalogue } from '../src/core/runner/model/content';
import type { RunnerConfig } from '../src/core/runner/model/settings';
import { clock, courseOf, TRACK } from '../src/core/testing/record';
import { type Benchmark, fastestMs } from './benchmark';

const SCALE = 8;

/** A dead end and a graze in every 100 m. */
function courseOfLength(metres: number): ReturnType<typeof courseOf> {
  const starts = Array.from({ length: metres / 100 }, (_, i) => 100 * i);
  return courseOf({
    ground: starts.map((z) => ({ x: TRACK, z: [z + 2, z + 100] })),
    obstacles: starts.map((z, i) => ({ position: [2 + i / 1e4, 1, z + 50], size: [2, 2, 2] })),
  });
}

export const benchmark: Benchmark = {
  title: 'The time to check a course is linear in its length',
  async run({ quick }) {
    const metres = quick ? 500 : 5000;
    const settings = { config: resolveConfig('default') as RunnerConfig, catalogue: builtInCatalogue() };
    const tasks = [metres, SCALE * metres]
      .map(courseOfLength)
      .map((course) => () => checkCourse({ ...settings, course }, clock));
    const [shortMs, longMs] = await fastestMs(2, ...tasks);
    return [
      {
        what: `Time per km on a course ${SCALE} times as long`,
        value: longMs / SCALE / shortMs,
        unit: '×',
        atMost: 1.5,
        basis: `${Math.round(shortMs)} ms for ${metres} m, ${Math.round(longMs)} ms for ${SCALE * metres} m`,
      },
    ];
  },
};
