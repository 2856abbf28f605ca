import fc from 'fast-check';
import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import twoDecks from '../../../../fixtures/levels/two-decks.json';
import { resolveConfig } from '../../registry/presets';
import { courseOf } from '../../testing/record';
import { courseQuestions } from '../evaluation/check/course-questions';
import { arenaFor } from '../oracle/arena';
import { replayWitness } from '../oracle/trial';
import { bruteForce } from '../testing/brute-force';
import { planFor, questionOf, STRICT_RULES } from '../testing/obstacle-courses';
import { PLANTED_SHAPES } from '../testing/planter';
import { measureDifficulty } from './measure';

const timingError = 0.04;
/** A tick, and room for rounding. */
const TICK = 0.0201;
const piece = (kind, size, z = 100, x = 5) => ({ kind, z, size, x });
const measure = async (pieces, settings = {}, error = timingError) =>
  measureDifficulty({ question: await questionOf(pieces, settings), timingError: error });

describe('difficulty', { timeout: 120_000 }, () => {
  it.each([
    [6, 0.26],
    [8, 0.16],
    [10, 0.06],
  ])('gives a pit of %d m a window of %d s, and the success rate of one normal error', async (length, window) => {
    for (const error of [0.04, 0.1]) {
      const found = await measure([piece('pit', length)], { 'player.mustRun': true }, error);
      expect(found).toMatchObject({ window, keyChanges: 1, tightest: { key: 'jump' }, reason: null });
      expect(found.successRate.value).toBeCloseTo(jStat.erf(window / (2 * Math.SQRT2 * error)), 1.7);
    }
  });

  it.each([
    ['a hurdle', [piece('hurdle', 1.4)], {}],
    ['a hurdle that must not be touched', [piece('hurdle', 1)], STRICT_RULES],
    ['a door whose frame only an exact trial grazes', [piece('door', 2.495, 100.015, -2.324)], STRICT_RULES],
    ['two pits with little room between them', [piece('pit', 9), piece('pit', 8, 112)], STRICT_RULES],
  ])('agrees with brute force on %s', async (_, pieces, settings) => {
    const question = await questionOf(pieces, settings);
    const found = await measureDifficulty({ question, timingError });
    const known = await bruteForce(question, planFor(pieces), timingError);
    expect(Math.abs(found.window - known.window)).toBeLessThan(TICK);
    expect(Math.abs(found.successRate.value - known.successRate)).toBeLessThan(0.05);
    expect(await replayWitness(arenaFor(question, 'track'), found.run)).toBe('through');
  });

  it('never scores a strictly harder obstacle as easier', async () => {
    const EASY_TO_HARD = { pit: [5, 10], lava: [2, 8], hurdle: [0.5, 1.3], door: [5, 1.8] };
    const share = fc.integer({ min: 0, max: 100 });
    const property = fc.asyncProperty(
      fc.constantFrom(...Object.keys(EASY_TO_HARD)),
      share,
      share,
      async (kind, a, b) => {
        const [easy, hard] = EASY_TO_HARD[kind];
        const at = (percent) => measure([piece(kind, easy + ((hard - easy) * percent) / 100)], STRICT_RULES);
        const [easier, harder] = [await at(Math.min(a, b)), await at(Math.max(a, b))];
        expect(harder.window).toBeLessThan(easier.window + TICK);
        expect(harder.successRate.interval[0]).toBeLessThanOrEqual(easier.successRate.interval[1]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('has no window where just running gets through', async () => {
    expect(await measure([piece('door', 3, 100, 1.6)], STRICT_RULES)).toMatchObject({
      window: null,
      successRate: { value: 1 },
      keyChanges: 0,
      tightest: null,
    });
  });

  it('slides along a wall to its door, where touching does no harm', async () => {
    expect(await measure([piece('door', 1.6, 100, 8)])).toMatchObject({ window: 2, successRate: { value: 1 } });
  });

  it('gives the same again, and a sure success without timing error', async () => {
    const pieces = [piece('pit', 8), piece('hurdle', 1.2, 120)];
    const first = await measure(pieces);
    expect(first.successRate.value).toBeLessThan(1);
    expect(await measure(pieces)).toEqual(first);
    expect(await measure(pieces, {}, 0)).toMatchObject({ window: first.window, successRate: { value: 1 } });
  });

  it('counts the leap into a stretch, but not the climb that an earlier stretch holds', async () => {
    const { parts } = await courseQuestions(courseOf(twoDecks), resolveConfig('default'), PLANTED_SHAPES);
    const { keyChanges, tightest, run } = await measureDifficulty({ question: parts[1], timingError });
    expect(run.start[2]).toBeLessThan(40);
    expect([keyChanges, tightest.position[1]]).toEqual([1, expect.closeTo(4, 0)]);
  });

  it('gives a reason, and no figure, where it finds no route or has no time', async () => {
    const request = { question: await questionOf([piece('pit', 25)], STRICT_RULES), timingError };
    const nothing = { window: null, successRate: { value: null }, run: null };
    expect(await measureDifficulty(request)).toMatchObject({ ...nothing, reason: expect.stringMatching(/^No route/) });
    expect(await measureDifficulty(request, () => true)).toMatchObject({
      ...nothing,
      reason: 'The time limit was reached.',
    });
  });
});
