import { expect, test } from 'vitest';
import { playingOrder, runName, runsOf } from './grid';
import { newPlan } from './plan';

const planOf = (seeds) => newPlan({ vary: { 'spawner.density': [10, 20, 30] }, seeds, duration: 5 });

test('every run is played once, and each cell comes first about as often as the others', () => {
  const plan = planOf(300);
  const order = playingOrder(plan, runsOf(plan));
  expect(order.map(runName).sort()).toEqual(runsOf(plan).map(runName).sort());
  const firsts = order.filter((_, i) => i % 3 === 0).map((run) => run.cell.number);
  // Three standard deviations of a count of 100 in 300 are 24.5.
  for (const cell of [1, 2, 3]) expect(Math.abs(firsts.filter((one) => one === cell).length - 100)).toBeLessThan(25);
});

test('resuming, and adding seeds, keep the order', () => {
  const order = playingOrder(planOf(4), runsOf(planOf(4)));
  expect(playingOrder(planOf(4), order.slice(5).toReversed())).toEqual(order.slice(5));
  expect(playingOrder(planOf(6), runsOf(planOf(6))).slice(0, 12)).toEqual(order);
});
