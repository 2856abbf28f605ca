// Ten times the course should cost about ten times the time.

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { resolveConfig } from '../src/core/registry/presets';
import { checkCourse } from '../src/core/runner/evaluation/check/check-course';
import { builtInCatalogue } from '../src/core/runner/model/content';
import type { RunnerConfig } from '../src/core/runner/model/settings';
import { readCourse } from '../src/formats/course-file';
import { systemClock } from '../src/main/installation';
import { type Benchmark, fastestMs, type Measurement } from './benchmark';
import { describeUsage, measureCommand, type Usage } from './command';
import { LARGE_LEVELS } from './large-levels';

/** Metres from one hurdle to the next, with a short pit between them in JSON. */
const PITCH = 60;
const catalogue = builtInCatalogue();
const config = resolveConfig('default') as RunnerConfig;

/** No two hurdles are alike, so that nothing worked out for one serves another. */
function fileOf(format: 'csv' | 'json', count: number): Uint8Array {
  const obstacles = Array.from({ length: count }, (_, i) => ({
    position: [0, 0.25, PITCH * (i + 0.5)],
    size: [3 + (i % 997) / 500, 0.5, 1],
  }));
  const ground = obstacles.map((_, i) => ({ x: [-9, 12], z: [PITCH * i, PITCH * (i + 1) - 2] }));
  return new TextEncoder().encode(
    format === 'json'
      ? JSON.stringify({ format: 'outrider-course', version: 1, ground, obstacles })
      : ['x,y,z,width,height,depth', ...obstacles.map(({ position, size }) => `${position},${size}`)].join('\n'),
  );
}

async function growth(format: 'csv' | 'json', count: number, isChecked: boolean, rounds: number): Promise<Measurement> {
  const tasks = [count, 10 * count].map((size) => {
    const bytes = fileOf(format, size);
    return async () => {
      const { course } = await readCourse(bytes, `level.${format}`, { catalogue });
      if (isChecked) await checkCourse({ course, catalogue, config }, systemClock);
    };
  });
  const [short, long] = await fastestMs(rounds, ...tasks);
  return {
    what: `${isChecked ? 'Reading and checking' : 'Reading'} ten times the ${format.toUpperCase()} course`,
    value: long / short,
    unit: '×',
    atMost: 15,
    basis: `${count} obstacles in ${Math.round(short)} ms, ${10 * count} in ${Math.round(long)} ms`,
  };
}

/** Of the whole command, on one thread. */
async function levelGrowth(name: keyof typeof LARGE_LEVELS, scale: number, scratch: string): Promise<Measurement[]> {
  const usages: Usage[] = [];
  for (const size of [scale, 10 * scale]) {
    await writeFile(path.join(scratch, name), await LARGE_LEVELS[name](size));
    usages.push(measureCommand(['check', path.join(scratch, name), '--jobs', 1]));
  }
  const [usual, large] = usages;
  const common = { unit: '×', atMost: 15, basis: `${describeUsage(usual)}, then ${describeUsage(large)}` };
  return [
    { what: `CPU time of check on ten times ${name}`, value: large.cpuSeconds / usual.cpuSeconds, ...common },
    { what: 'Its peak memory', value: large.peakMiB / usual.peakMiB, ...common },
  ];
}

export const benchmark: Benchmark = {
  title: "Users' courses",
  long: true,
  async run({ quick, scratch }) {
    const [read, checked, rounds] = quick ? [200, 5, 1] : [1500, 100, 3];
    return [
      await growth('csv', read, false, rounds),
      await growth('json', read, false, rounds),
      await growth('csv', checked, true, rounds),
      await growth('json', checked, true, rounds),
      ...(await levelGrowth('tiles.txt', 1, scratch)),
      ...(await levelGrowth('rocks.glb', quick ? 0.04 : 1, scratch)),
      ...(await levelGrowth('terrain.glb', quick ? 0.04 : 1, scratch)),
    ];
  },
};
