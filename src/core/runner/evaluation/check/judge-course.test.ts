import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConfig } from '../../../registry/presets';
import { clock, courseOf, TRACK } from '../../../testing/record';
import { builtInCatalogue } from '../../model/content';
import { buildShapeLibrary } from '../../model/shapes';
import { arenaFor } from '../../oracle/arena';
import { replayWitness } from '../../oracle/trial';
import { SCOPES } from '../../oracle/verdict';
import { runStepsHere } from './check-steps';
import { courseQuestions } from './course-questions';
import { judgeCourse } from './judge-course';

const wall = (z, height) => ({ position: [1.61, height / 2, z], size: [24, height, 1] });
const questionsAbout = (file) =>
  courseQuestions(courseOf(file), resolveConfig('default'), buildShapeLibrary(builtInCatalogue()));
const threeWalls = (...heights) => ({
  ground: [{ x: TRACK, z: [0, 200] }],
  obstacles: heights.map((height, i) => wall(50 * (i + 1), height)),
});

async function judged(file) {
  const [questions, run, asked] = [await questionsAbout(file), runStepsHere(clock), []];
  const rulings = await judgeCourse(questions, (request) => {
    asked.push(`${request.question.stretch.id} ${request.scope}`);
    return run('judge', request);
  });
  return { ...rulings, questions, asked };
}

test('a passable course has one witness that replays from its start to its end', async () => {
  const file = JSON.parse(readFileSync('fixtures/levels/two-decks.json', 'utf8'));
  const { whole, questions } = await judged(file);
  const { witness } = whole.track;
  expect(witness.start[2]).toBeLessThan(3);
  expect(witness.path.at(-1)).toBeGreaterThan(Math.max(...file.ground.map(({ z }) => z[1])) - 3);
  expect(await replayWitness(arenaFor(questions.whole, 'track'), witness)).toBe('through');
}, 60_000);

test('a witness for the whole corridor settles everything else', async () => {
  const { asked, parts } = await judged(threeWalls(0.5, 0.5, 0.5));
  expect(asked).toEqual(['course corridor']);
  expect(parts).toMatchObject(new Array(3).fill({ corridor: { verdict: 'passable' }, track: { verdict: 'passable' } }));
}, 60_000);

test('the player is stopped at the first tall wall, and the stretches beyond it are still judged', async () => {
  const { whole, parts } = await judged(threeWalls(4, 0.5, 4));
  expect(whole.track.verdict).toBe('impassable');
  expect(Math.abs(whole.track.stoppedAt - 49.5)).toBeLessThan(1);
  expect(parts.map(({ track }) => track.verdict)).toEqual(['impassable', 'passable', 'impassable']);
}, 60_000);

test('the verdicts agree with each other, whichever questions the oracle leaves undecided', async () => {
  const questions = await questionsAbout(threeWalls(1, 1, 1));
  const rank = (ruling) => ['impassable', 'undecided', 'passable'].indexOf(ruling.verdict);
  // For the course's own joins and for each stretch: 0 closes the track, 1 only the corridor, and 2 nothing.
  const openings = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(openings, fc.infiniteStream(fc.boolean()), async (open, givesUp) => {
    const truthOf = (question, scope) => {
      const opening = question === questions.whole ? Math.min(...open) : open[questions.parts.indexOf(question)];
      return opening > (scope === 'corridor' ? 1 : 0) ? 'passable' : 'impassable';
    };
    const { whole, parts } = await judgeCourse(questions, async ({ question, scope, searchBudget }) => {
      const truth = truthOf(question, scope);
      return { verdict: givesUp.next().value || (searchBudget && truth === 'impassable') ? 'undecided' : truth };
    });
    for (const [i, rulings] of [whole, ...parts].entries()) {
      expect(rank(rulings.corridor)).toBeLessThanOrEqual(rank(rulings.track));
      for (const scope of SCOPES) {
        expect(['undecided', truthOf(questions.parts[i - 1] ?? questions.whole, scope)]).toContain(
          rulings[scope].verdict,
        );
        expect(rank(whole[scope])).toBeLessThanOrEqual(rank(rulings[scope]));
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
