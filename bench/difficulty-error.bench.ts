import { sum } from '../src/core/analysis/statistics';
import { type Random, randomBetween, randomIndex, randomStream } from '../src/core/math/random';
import { measureDifficulty } from '../src/core/runner/difficulty/measure';
import type { Difficulty } from '../src/core/runner/difficulty/result';
import type { Question } from '../src/core/runner/oracle/question';
import { type BruteForceResult, bruteForce } from '../src/core/runner/testing/brute-force';
import { type Piece, planFor, questionOf, STRICT_RULES } from '../src/core/runner/testing/obstacle-courses';
import { TICK_SECONDS } from '../src/core/session/time';
import type { Benchmark, Measurement } from './benchmark';

const timingError = 0.04;
/** Metres, from easy to hard. */
const SIZES = { pit: [5, 9.5], lava: [2, 8], hurdle: [0.5, 1.3], door: [4, 2] };
const JUMPED = ['pit', 'lava', 'hurdle'] as const;
const KINDS = [...JUMPED, 'door'] as const;
/** Seconds. The search does not tell wider windows apart. */
const AMPLE_WINDOW = 0.38;

function randomPieces(random: Random, count: number, kinds: readonly Piece['kind'][]): Piece[] {
  let z = randomBetween(random, 100, 101);
  return Array.from({ length: count }, () => {
    const kind = kinds[randomIndex(random, kinds.length)];
    const [easy, hard] = SIZES[kind];
    const piece = { kind, z, size: randomBetween(random, easy, hard), x: randomBetween(random, -4, -1.5) };
    z += (kind === 'pit' || kind === 'lava' ? piece.size : 0) + randomBetween(random, 8, 16);
    return piece;
  });
}

const mean = (values: number[]): number => sum(values) / values.length;
const ticksBetween = (a: number, b: number): number => Math.round((a - b) / TICK_SECONDS);

/** A jump slows the player, which can get it through a door more easily than running does. */
async function bestByBruteForce(question: Question, pieces: Piece[]): Promise<BruteForceResult> {
  const [plan, { kind, z }] = [planFor(pieces), pieces[0]];
  const plain = await bruteForce(question, plan, timingError);
  if (kind !== 'door') return plain;
  const jumped = await bruteForce(question, [...plan, { action: 'jump', range: [z - 11, z] }], timingError);
  return jumped.successRate > plain.successRate + 0.01 ? jumped : plain;
}

async function againstBruteForce(
  name: string,
  courses: Piece[][],
  settings: (i: number) => object,
): Promise<Measurement[]> {
  const [ticks, points]: number[][] = [[], []];
  for (const [i, pieces] of courses.entries()) {
    const question = await questionOf(pieces, settings(i));
    const known = await bestByBruteForce(question, pieces);
    if (known.window === 0) continue;
    const { window, successRate } = await measureDifficulty({ question, timingError });
    ticks.push(Math.abs(ticksBetween(window ?? Infinity, known.window)));
    points.push(100 * Math.abs((successRate.value ?? 0) - known.successRate));
  }
  return [
    {
      what: `${name}: windows within a tick of brute force`,
      value: 100 * mean(ticks.map((off) => Number(off <= 1))),
      unit: '%',
      atLeast: 90,
      basis: `${ticks.length} courses; the worst is ${Math.max(...ticks)} ticks off`,
    },
    {
      what: `${name}: mean error of the success rate`,
      value: mean(points),
      unit: ' points',
      atMost: 2,
      basis: `the worst is ${Math.max(...points).toFixed(1)} points off`,
    },
  ];
}

function scoresEasier(harder: Difficulty, easier: Difficulty): boolean {
  const [hard, easy] = [harder, easier].map(({ window }) => Math.min(window ?? Infinity, AMPLE_WINDOW));
  const lowest = harder.successRate.interval?.[0] ?? 0;
  return ticksBetween(hard, easy) > 1 || lowest > (easier.successRate.interval?.[1] ?? 0) + 0.05;
}

/** One piece of each course grows, or its door narrows, by up to a quarter. */
async function inversions(count: number): Promise<Measurement> {
  const inverted: number[] = [];
  for (let i = 0; i < count; i++) {
    const random = randomStream(i, 'inversions');
    const pieces = randomPieces(random, 1 + (i % 4), KINDS);
    const index = randomIndex(random, pieces.length);
    const { kind, size } = pieces[index];
    const grown = pieces.with(index, {
      ...pieces[index],
      size: size * (1 + (kind === 'door' ? -0.25 : 0.25) * random()),
    });
    const measure = async (course: Piece[]): Promise<Difficulty> =>
      measureDifficulty({ question: await questionOf(course, STRICT_RULES), timingError });
    const harder = await measure(grown);
    if (!harder.reason && scoresEasier(harder, await measure(pieces))) inverted.push(i);
  }
  return {
    what: 'Harder courses whose window is over a tick wider, or whose interval is over 5 points higher',
    value: (100 * inverted.length) / count,
    unit: '%',
    atMost: 2,
    basis: `${count} pairs of 1 to 4 obstacles; ${inverted.join(', ') || 'none'}`,
  };
}

export const benchmark: Benchmark = {
  title: 'The error of difficulty',
  long: true,
  async run({ quick }) {
    const courses = (count: number, length: number, kinds: readonly Piece['kind'][]): Piece[][] =>
      Array.from({ length: quick ? 1 : count }, (_, i) =>
        randomPieces(randomStream(i, length, ...kinds), length, kinds),
      );
    const eitherRules = (i: number): object => (i % 2 ? STRICT_RULES : { 'player.mustRun': true });
    return [
      ...(await againstBruteForce('One jump', courses(60, 1, JUMPED), eitherRules)),
      ...(await againstBruteForce('One door', courses(20, 1, ['door']), () => STRICT_RULES)),
      ...(await againstBruteForce('Two jumps', courses(20, 2, JUMPED), eitherRules)),
      ...(await againstBruteForce('Three pits', courses(2, 3, ['pit']), eitherRules)),
      await inversions(quick ? 4 : 150),
    ];
  },
};
