import { expect, test } from 'vitest';
import { checkPlan } from '../../../core/sweep/check';
import { newPlan } from '../../../core/sweep/plan';
import { STUDY_PLANS } from '../../../core/sweep/study';
import { checkForm, firstPlan, formOf, newRow, planOf } from './plan-form';

test.each([...STUDY_PLANS])('the study plan %s is the same sweep after a visit to the form', (_, plan) => {
  expect(checkForm(formOf(plan))).toMatchObject({
    fingerprint: checkPlan(plan).fingerprint,
    plan: { charts: plan.charts },
  });
});

test('lists, and words that look like something else, come back as they were', () => {
  const awkward = ['12', 'true', 'a,b', '1:2:3', 'x;y=z', '', ['p;q', 'r'], [-9, 9], null];
  const settings = Object.fromEntries(awkward.map((value, i) => [`generator.params.p${i}`, value]));
  const plan = newPlan({ settings, vary: { word: awkward }, conditions: [{ name: 'c', settings }], seeds: 1 });
  expect(planOf(formOf(plan))).toEqual(plan);
});

test.each([
  [{ seeds: '2.5' }, 'seeds: found 2.5'],
  [{ seeds: '' }, 'seeds: found ""'],
  [{ distance: '-1' }, 'distance: found -1'],
  [{ distance: '' }, 'no distance, duration or course'],
  [{ vary: [newRow('', '1,2')] }, 'expected a name beside it'],
  [{ vary: [newRow('spawner.bands', '1'), newRow('spawner.bands ', '2')] }, '"spawner.bands" twice'],
  [{ settings: [newRow('spawner.bands', 'many')] }, 'Setting spawner.bands: found "many"'],
  [{ conditions: [newRow('off', 'aerial.enabled')] }, 'expected KEY=VALUE'],
  [{ quality: 'low', width: '1' }, 'rendered.width: found 1'],
])('%j is refused', (change, message) => {
  expect(checkForm({ ...formOf(firstPlan()), ...change }).problem).toContain(message);
});
