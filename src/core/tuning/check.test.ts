import { expect, test } from 'vitest';
import { InputError } from '../input-error';
import { newPlan } from '../sweep/plan';
import { checkTuning, typedGoalOf } from './check';

const SHARE = 'oracle.track.impassableShare';

function check({ settings = {}, ...typed }) {
  const goal = {
    ranges: ['spawner.density=0:100'],
    target: 'metrics.objectsPerTile=12',
    constraints: [],
    tolerance: null,
  };
  return checkTuning(newPlan({ seeds: 3, distance: 100, settings }), { ...goal, ...typed });
}

test('a goal is read as people type it, and again from its own text', () => {
  const { goal, plan } = check({
    ranges: [' spawner.density = 10 : 60 ', 'player.runSpeed=8:9', 'terrain.maxAhead=700:900:50'],
    target: 'difficulty.successRate = MIN',
    constraints: [`${SHARE} ≤ 7%`],
  });
  expect(goal.ranges.map(({ step }) => step)).toEqual([0.5, 0.005, 50]);
  expect(goal.target.value).toBe('min');
  expect(goal.constraints).toEqual([{ measure: SHARE, relation: '<=', value: 0.07 }]);
  expect(plan.settings).toEqual({ 'difficulty.enabled': true });
  expect(check(typedGoalOf(goal)).goal).toEqual(goal);
  expect(check({ target: `${SHARE}=0` }).goal.tolerance).toBe(0);
});

test.each([
  [{ ranges: [] }, 'Found 0 settings'],
  [{ ranges: ['spawner.density=10,20'] }, 'KEY=LOW:HIGH'],
  [{ ranges: ['spawner.density=50'] }, 'KEY=LOW:HIGH'],
  [{ ranges: ['spawner.density=50:10'] }, 'the low end first'],
  [{ ranges: ['spawner.density=0:10:20'] }, 'a step above 0 that fits'],
  [{ ranges: ['spawner.density=0:10:1e-9'] }, 'at most 1,000,000 steps'],
  [{ ranges: ['spawner.density=0:500'] }, 'found 500'],
  [{ ranges: ['density=0:50'] }, 'spawner.density'],
  [{ ranges: ['aerial.removal=0:1'] }, 'one number'],
  [{ ranges: ['spawner.density=0:5', 'spawner.density=5:9'] }, 'twice'],
  [{ target: 'objectsPerTile=3' }, 'metrics.objectsPerTile'],
  [{ target: 'metrics.objectsPerTile=most' }, 'MEASURE=max'],
  [{ target: 'metrics.objectsPerTile>=3' }, 'MEASURE=max'],
  [{ target: `${SHARE}=80` }, 'such as 0.8 or 80%'],
  [{ target: `${SHARE}=max`, tolerance: '1' }, 'only with a value'],
  [{ target: `${SHARE}=max`, settings: { 'oracle.enabled': false } }, 'while oracle.enabled is false'],
  [{ target: 'difficulty.window=min', settings: { 'difficulty.enabled': false } }, 'while difficulty.enabled is false'],
  [{ tolerance: '-1' }, 'Tolerance'],
  [{ constraints: [`${SHARE}=0`] }, 'MEASURE<=VALUE'],
  [{ constraints: ['nothing<=0'] }, 'expected a measure'],
  [{ constraints: [`${SHARE}<0`] }, 'cannot hold'],
  [{ constraints: [`${SHARE}>=0.5`, `${SHARE}<0.5`] }, 'cannot hold'],
  [{ constraints: ['metrics.objectsPerTile<=5'] }, 'the target 12'],
])('%j is refused', (typed, message) => {
  expect(() => check(typed)).toThrow(InputError);
  expect(() => check(typed)).toThrow(message);
});
