import fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundToMilli } from '../../math/portable';
import { randomBetween, randomStream } from '../../math/random';
import { courseOf } from '../../testing/record';
import { KEY } from '../model/events';
import { questionsOf } from '../testing/generate';
import { arenaFor } from './arena';
import { judgeArena } from './judge';
import { createSearch } from './search';
import { atRest, attempt, withTrial } from './trial';

/** Multiplies the number of cases, for a longer hunt than the suite has time for. */
const EFFORT = Number(process.env.OUTRIDER_SOUNDNESS ?? 1);

const metres = (min, max) =>
  fc.noBias(fc.integer({ min: min * 100, max: max * 100 })).map((centimetres) => centimetres / 100);

const obstacle = fc
  .record({
    shape: fc.constantFrom('box', 'box', 'sphere', 'cylinder', 'cone'),
    x: metres(-2, 2),
    z: metres(50, 60),
    base: fc.oneof(fc.constant(0), metres(-1, 2)),
    size: fc.tuple(metres(1, 7), metres(0.5, 4.5), metres(0.1, 4)),
    yaw: fc.oneof(fc.constant(0), metres(-90, 90)),
  })
  .map(({ x, z, base, ...rest }) => ({ ...rest, position: [x, base + rest.size[1] / 2, z] }));

const anyPlayer = fc.oneof(
  fc.constant({}),
  fc.record({
    runSpeed: fc.constantFrom(6, 20, 76, 200),
    sideSpeed: fc.constantFrom(5, 12, 25),
    jumpSpeed: fc.constantFrom(4, 7, 9),
    groundRay: fc.constantFrom(0.1, 0.3, 0.8),
    damping: fc.constantFrom(0.5, 2, 4),
    radius: fc.constantFrom(0.3, 0.5, 0.7),
  }),
);

const anyArena = fc.record({
  obstacles: fc.array(obstacle, { minLength: 1, maxLength: 4 }),
  pitLength: fc.oneof(fc.constant(0), fc.constant(0), metres(6, 16)),
  player: anyPlayer,
  scope: fc.constantFrom('corridor', 'corridor', 'track'),
});

async function layOut({ obstacles, pitLength, player, scope }) {
  const ground = [
    [0, 52],
    [52 + pitLength, 150],
  ].map((z) => ({ x: [-2, 2], z }));
  const [question] = await questionsOf({ course: courseOf({ ground, obstacles }), set: { player } });
  return arenaFor(question, scope);
}

/** Shares nothing with the oracle's search: it starts from rest and mashes keys. */
function mashKeys(arena, steps) {
  const random = randomStream(7);
  const anywhere = () =>
    atRest([randomBetween(random, ...arena.xRange), 0, randomBetween(random, arena.startZ[1] - 8, arena.startZ[1])]);
  return withTrial(arena, anywhere().position, (trial) => {
    let keys = 0;
    for (let step = 0, age = 0; step < steps; step++, age++) {
      if (random() < 0.15) keys = Math.floor(16 * random()) | (random() < 0.8 ? KEY.run : 0);
      const outcome = trial.press(keys);
      if (outcome === 'through') return true;
      if (outcome === 'going' && age < 200) continue;
      trial.resume(anywhere());
      age = 0;
    }
    return false;
  });
}

/** Runs a witness again, and says whether it gets through. */
async function isWitnessSound(arena, { start: [x, y, z], keys }) {
  const start = [x, y, roundToMilli(z - arena.zOffset)];
  const startsFairly = start[2] >= arena.startZ[0] && start[2] <= arena.startZ[1] && y === 0;
  const held = keys.flatMap(([key, ticks]) => new Array(ticks).fill(key));
  return startsFairly && (await attempt(arena, start, (tick) => held[tick] ?? null)).witness !== null;
}

async function checkVerdict(arena, counts) {
  const { verdict, witness } = await judgeArena(arena, 1500);
  counts[verdict]++;
  if (verdict === 'passable') expect(await isWitnessSound(arena, witness)).toBe(true);
  if (verdict !== 'impassable') return;
  expect(await mashKeys(arena, 4000)).toBe(false);
  expect(await createSearch(arena, []).runUntil(12_000)).toBeNull();
}

test('on random stretches, every witness gets through again, and no search gets through what is impassable', {
  timeout: 120_000 * EFFORT,
}, async () => {
  const counts = { passable: 0, impassable: 0, undecided: 0 };
  await fc.assert(
    fc.asyncProperty(anyArena, async (plan) => checkVerdict(await layOut(plan), counts)),
    { seed: EFFORT, numRuns: 60 * EFFORT, endOnFailure: true },
  );
  expect(counts.passable).toBeGreaterThan(10);
  expect(counts.impassable).toBeGreaterThan(5);
});

test.each(['dense', 'faults'])(
  'the same holds for the stretches of %s',
  { timeout: 120_000 * EFFORT },
  async (preset) => {
    const counts = { passable: 0, impassable: 0, undecided: 0 };
    const questions = await questionsOf({ preset, seed: EFFORT, set: { 'terrain.themeLength': 96 } }, 12 * EFFORT);
    for (const question of questions.slice(0, 16 * EFFORT)) await checkVerdict(arenaFor(question, 'corridor'), counts);
    expect(Math.min(counts.passable, counts.impassable)).toBeGreaterThan(0);
  },
);

test('a witness that starts past the obstacle, or whose keys are wrong, is not sound', async () => {
  const arena = await layOut({
    obstacles: [{ position: [0, 0.5, 55], size: [6, 1, 1] }],
    pitLength: 0,
    player: {},
    scope: 'corridor',
  });
  const { witness } = await judgeArena(arena, 0);
  expect(await isWitnessSound(arena, witness)).toBe(true);
  expect(await isWitnessSound(arena, { ...witness, keys: [[KEY.run, 200]] })).toBe(false);
  expect(await isWitnessSound(arena, { ...witness, start: [0, 0, 57] })).toBe(false);
});
