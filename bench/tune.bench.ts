// `outrider tune` on generators whose answers follow from their code, against a sweep with the same steps.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BUILT } from '../src/main/installation';
import type { Benchmark, Measurement } from './benchmark';

interface Problem {
  name: string;
  /** Each runs from 0 to `top`, in whole numbers. */
  settings: string[];
  top: number;
  /** The body of `generate`. */
  code: string;
  goal: string[];
  /** How many steps the settings are from an answer. */
  miss(values: number[]): number;
  maxMiss?: number;
  seeds?: number;
  isOutOfReach?: boolean;
}

/** Two walls that leave a door of that width, and so many posts to the side of it. */
const SHAPES = `
const door = (width, z) => [-1, 1].map((side) => ({ position: [side * (width / 2 + 10), 4, z], size: [20, 8, 1] }));
const posts = (count, z) => Array.from({ length: count }, (_, i) => ({ position: [8, 0.5, z + 0.7 * i], size: [0.5, 1, 0.5] }));`;

const NEVER_IMPASSABLE = ['--require', 'oracle.track.impassableShare<=0'];
const NO_ORACLE = ['--set', 'oracle.enabled=false'];
const LIGHT = [
  'scenery.enabled=false',
  'aerial.enabled=false',
  'ground.enabled=false',
  'terrain.maxAhead=400',
  'navigation.ahead=300',
];

function stepsFrom(...answer: number[]): Problem['miss'] {
  return (values) => Math.max(...values.map((value, i) => Math.abs(value - answer[i])));
}

const PROBLEMS: Problem[] = [
  {
    name: 'One setting, a value',
    settings: ['a'],
    top: 100,
    code: 'posts(a, z)',
    goal: ['--target', 'metrics.objectsPerTile=37', ...NO_ORACLE],
    miss: stepsFrom(37),
  },
  {
    name: 'One setting, a noisy value',
    settings: ['a'],
    top: 100,
    // The mean is a. Over 8 seeds of 4 tiles its standard error at 30 is about 0.8.
    code: 'posts(Array.from({ length: 100 }).filter(() => random.between(0, 100) < a).length, z)',
    goal: ['--target', 'metrics.objectsPerTile=30', ...NO_ORACLE],
    seeds: 8,
    miss: stepsFrom(30),
    maxMiss: 2,
  },
  {
    name: 'One setting, the most that is never impassable',
    settings: ['a'],
    top: 100,
    // The player is 1 m wide. The door is 1.15 m at 61, and 0.85 m at 62.
    code: '[...door(Math.max(0.1, Math.min(6, 1.15 + 0.3 * (61 - a))), z), ...posts(a, z + 5)]',
    goal: ['--target', 'metrics.objectsPerTile=max', ...NEVER_IMPASSABLE],
    miss: stepsFrom(61),
  },
  {
    name: 'Two settings, the most that is never impassable',
    settings: ['a', 'b'],
    top: 20,
    // On the circle of radius 15, 3a + 4b is greatest at (9, 12).
    code: '[...door(a * a + b * b <= 225 ? 4 : 0.2, z), ...posts(Math.min(100, 3 * a + 4 * b), z + 5)]',
    goal: ['--target', 'metrics.objectsPerTile=max', ...NEVER_IMPASSABLE],
    miss: stepsFrom(9, 12),
    maxMiss: 1,
  },
  {
    name: 'Two settings, out of reach',
    settings: ['a', 'b'],
    top: 20,
    code: 'posts(20 + a - b, z)',
    goal: ['--target', 'metrics.objectsPerTile=90', ...NO_ORACLE],
    miss: stepsFrom(20, 0),
    isOutOfReach: true,
  },
  {
    name: 'Three settings, a value',
    settings: ['a', 'b', 'c'],
    top: 8,
    code: 'posts(a * b + 3 * c, z)',
    goal: ['--target', 'metrics.objectsPerTile=53', ...NO_ORACLE],
    miss: ([a, b, c]) => Math.abs(a * b + 3 * c - 53),
  },
  {
    name: 'Four settings, a minimum',
    settings: ['a', 'b', 'c', 'd'],
    top: 8,
    code: 'posts(Math.min(100, 1 + (a - 2) ** 2 + (b - 7) ** 2 + (c - a - 3) ** 2 + Math.abs(d - 1)), z)',
    goal: ['--target', 'metrics.objectsPerTile=min', ...NO_ORACLE],
    miss: stepsFrom(2, 7, 5, 1),
  },
];

function solve(problem: Problem, stem: string): Measurement[] {
  const { name, settings, top, code, goal, miss, maxMiss = 0, seeds = 2, isOutOfReach = false } = problem;
  const params = Object.fromEntries(settings.map((key) => [key, { default: 0, min: 0, max: top, integer: true }]));
  writeFileSync(
    `${stem}.mjs`,
    `${SHAPES}
export default {
  params: ${JSON.stringify(params)},
  generate({ zStart }, random, { ${settings} }) {
    const z = zStart + 15;
    return { obstacles: ${code} };
  },
};`,
  );
  const args = [
    ...['tune', '--json', '--generator', `${stem}.mjs`, '--seeds', `${seeds}`, '--distance', '40', '--out', stem],
    ...settings.flatMap((key) => ['--vary', `generator.params.${key}=0:${top}`]),
    ...LIGHT.flatMap((setting) => ['--set', setting]),
    ...goal,
  ];
  const command = path.join(BUILT.root, 'bin/outrider.js');
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], { encoding: 'utf8' });
  if (status !== Number(isOutOfReach)) throw new Error(`${name}: the exit code was ${status}.\n${stderr}`);
  const values: number[] = Object.values(JSON.parse(stdout).settings);
  const [runs, gridRuns] = [readdirSync(path.join(stem, 'runs')).length, seeds * (top + 1) ** settings.length];
  return [
    {
      what: `${name}, steps from the answer`,
      value: miss(values),
      unit: '',
      atMost: maxMiss,
      basis: `found ${values.join(', ')}`,
    },
    {
      what: `${name}, runs against a grid`,
      value: runs / gridRuns,
      unit: '×',
      atMost: 0.25,
      basis: `${runs} and ${gridRuns} runs`,
    },
  ];
}

export const benchmark: Benchmark = {
  title: 'Tuning',
  long: true,
  run: async ({ quick, scratch }) =>
    PROBLEMS.slice(0, quick ? 1 : undefined).flatMap((problem, i) =>
      solve(problem, path.join(scratch, `problem-${i}`)),
    ),
};
