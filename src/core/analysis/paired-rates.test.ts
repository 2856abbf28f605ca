import { expect, test } from 'vitest';
import { pairedRates } from './paired-rates';

const many = (count, isBlocked, a, b) => Array.from({ length: count }, () => ({ isBlocked, a, b }));
const arm = (variance) => 1.959964 * variance ** 0.5;
const near = (adjusted, observed, variance) =>
  [adjusted - arm(variance), observed + arm(variance)].map((end) => expect.closeTo(end, 6));

test('recall has Bonett and Price’s variance', () => {
  const blocked = [many(20, true, true, true), many(2, true, true, false), many(12, true, false, true)];
  const { recall } = pairedRates([...blocked.flat(), ...many(16, true, false, false), ...many(9, false, true, false)]);
  const [gained, lost] = [13 / 52, 3 / 52];
  expect(recall.value).toBeCloseTo(10 / 50);
  expect(recall.interval).toEqual(near(gained - lost, 10 / 50, (gained + lost - (gained - lost) ** 2) / 52));
});

test('the precision of detectors that share no flag has Agresti and Caffo’s variance', () => {
  const ofA = [...many(6, true, true, false), ...many(12, false, true, false)];
  const { precision } = pairedRates([...ofA, ...many(25, true, false, true), ...many(3, false, false, true)]);
  const [a, b] = [7 / 20, 26 / 30];
  expect(precision.value).toBeCloseTo(25 / 28 - 6 / 18);
  expect(precision.interval).toEqual(near(b - a, 25 / 28 - 6 / 18, (a * (1 - a)) / 20 + (b * (1 - b)) / 30));
});

test('a detector that flags nothing has no precision to compare', () => {
  expect(pairedRates(many(5, true, true, false))).toMatchObject({
    precision: { value: null, interval: null },
    recall: { value: -1 },
  });
});
