import { expect, test } from 'vitest';
import { resolveConfig } from '../../registry/presets';
import { courseOf, TRACK } from '../../testing/record';
import { courseQuestions } from '../evaluation/check/course-questions';
import { PLANTED_SHAPES, plantLevel } from '../testing/planter';
import { arenaFor } from './arena';
import { judgeScope } from './judge';
import { replayWitness } from './trial';

const verdictsOf = async (questions) => {
  const verdicts = [];
  for (const question of questions) verdicts.push((await judgeScope(question, 'track')).verdict);
  return verdicts;
};

test.each([1, 2, 3, 4, 5, 6, 7, 8])('planted level %i is passable, and its sealed twin is not', async (seed) => {
  const { config, open, sealed } = await plantLevel(seed);
  const { whole, parts } = await courseQuestions(open, config, PLANTED_SHAPES);
  const { verdict, witness } = await judgeScope(whole, 'track');
  expect(verdict).toBe('passable');
  expect(witness.start[2]).toBeLessThan(3);
  expect(witness.path.at(-1)).toBeGreaterThan(open.ground.at(-1).z[1] - 3);
  expect(await replayWitness(arenaFor(whole, 'track'), witness)).toBe('through');
  expect(await verdictsOf(parts)).not.toContain('impassable');
  expect(await verdictsOf([(await courseQuestions(sealed, config, PLANTED_SHAPES)).whole])).toEqual(['impassable']);
});

const deck = ([near, far], height) => ({
  position: [1.5, height / 2, (near + far) / 2],
  size: [25, height, far - near],
});
const questionsAbout = (obstacles, length) =>
  courseQuestions(
    courseOf({ ground: [{ x: TRACK, z: [0, length] }], obstacles }),
    resolveConfig('default'),
    PLANTED_SHAPES,
  );

test('a stretch that can only be entered by a leap from the one before is passable, unless that one cannot be climbed', async () => {
  const steps = [1, 2, 3].map((height) => deck([30 + 10 * height, 40 + 10 * height], height));
  const decks = [deck([70, 110], 4), deck([113, 175], 4)];
  expect(await verdictsOf((await questionsAbout([...steps, ...decks], 220)).parts)).toEqual(['passable', 'passable']);
  expect(await verdictsOf((await questionsAbout(decks, 220)).parts)).toEqual(['impassable', 'impassable']);
});

test('a long course gets one unbroken witness, and a wall at its end is found', async () => {
  const hurdles = Array.from({ length: 20 }, (_, i) => deck([50 + 47 * i, 52 + 47 * i], 0.6 + (i % 5) / 5));
  const { whole } = await questionsAbout(hurdles, 1100);
  const { witness } = await judgeScope(whole, 'track');
  expect(await replayWitness(arenaFor(whole, 'track'), witness)).toBe('through');
  const walled = await questionsAbout([...hurdles, deck([1050, 1051], 4)], 1100);
  expect(await judgeScope(walled.whole, 'track')).toMatchObject({
    verdict: 'impassable',
    stoppedAt: expect.closeTo(1049.5, 0),
  });
});

test('a long course whose gaps refute the predictions takes little more work than one run through it', async () => {
  const ground = Array.from({ length: 60 }, (_, i) => ({ x: TRACK, z: [100 * i + 2, 100 * i + 100] }));
  const { whole } = await courseQuestions(courseOf({ ground }), resolveConfig('default'), PLANTED_SHAPES);
  const { witness, steps } = await judgeScope(whole, 'corridor');
  const ticks = witness.keys.reduce((total, [, held]) => total + held, 0);
  expect(steps).toBeLessThan(1.3 * ticks);
});
