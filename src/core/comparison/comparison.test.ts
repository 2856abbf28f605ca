import { expect, test } from 'vitest';
import { meanMeasure, shareMeasure } from '../analysis/measure';
import { independentDifference } from '../analysis/over-seeds';
import { holmSignificant } from '../analysis/significance';
import { wilsonInterval } from '../analysis/statistics';
import { resolveConfig } from '../registry/presets';
import { measureDifferences, settingDifferences } from './differences';
import { differenceParts } from './display';
import { overlaidHistograms } from './histograms';

const SCORE = meanMeasure('score', { label: 'Score', unit: '', decimals: 1, text: '' });
const SHARE = shareMeasure('metrics.hit', { label: 'Hit', unit: '%', decimals: 1, text: '' }, 'estimates.hit');
const scored = (scores, firstSeed = 1) => scores.map((score, i) => ({ seed: firstSeed + i, score }));
const hit = (count, total) => ({ value: count / total, count, total, interval: wilsonInterval(count, total) });

test("two sessions' shares differ as in Newcombe's worked example, 56 of 70 against 48 of 80", () => {
  const sides = [hit(48, 80), hit(56, 70)].map((rate) => [{ seed: 1, estimates: { hit: rate } }]);
  const [row] = measureDifferences([SHARE], sides);
  expect(row.pairs).toBe(0);
  expect(row.difference.interval[0]).toBeCloseTo(0.0428, 4);
  expect(row.difference.interval[1]).toBeCloseTo(0.3422, 4);
  expect(differenceParts(row)).toEqual(['+20.0 pp', '+4.3 to +34.2']);
});

test("pairing cancels each seed's own luck, which hides the same difference between other seeds", () => {
  const [a, b] = [
    [10, 50, 90, 30, 70],
    [11, 52, 91, 32, 71.5],
  ];
  const [paired] = measureDifferences([SCORE], [scored(a), scored(b)]);
  const [apart] = measureDifferences([SCORE], [scored(a), scored(b, 6)]);
  expect([paired.pairs, paired.isSignificant]).toEqual([5, true]);
  expect([apart.pairs, apart.isSignificant]).toEqual([0, false]);
  for (const { difference } of [paired, apart]) expect(difference.value).toBeCloseTo(1.5);
});

test("Holm's method steps down from 5% ÷ the number of tests, and stops at the first failure", () => {
  expect(holmSignificant([0.04, 0.01, null, 0.03, 0.005])).toEqual([false, true, false, false, true]);
  expect(holmSignificant([0.04, 0.02])).toEqual([true, true]);
});

test('runs that repeat each other are one observation, but their timings are not', () => {
  const tick = meanMeasure('tickCost.mean', SCORE.definition);
  const side = (count) =>
    [1, 2, 3].map((seed) => ({ seed, estimates: { hit: hit(count, 3) }, tickCost: { mean: seed } }));
  const [share, timing] = measureDifferences([SHARE, tick], [side(0), side(3)]);
  expect(share).toMatchObject({ a: { interval: wilsonInterval(0, 3) }, pairs: 0, isSignificant: false });
  expect(timing.pairs).toBe(3);
});

test('a mean that is the same in every run is still compared with one that varies', () => {
  const [row] = measureDifferences([SCORE], [scored([0, 0, 0]), scored([5, 6, 7])]);
  // 6 ± 4.303 ÷ √3
  expect(row.difference).toEqual({ value: 6, interval: [expect.closeTo(3.516, 3), expect.closeTo(8.484, 3)] });
});

test('nothing is made up where a side has no value or no interval', () => {
  expect(measureDifferences([SHARE], [scored([1]), scored([2])])).toEqual([]);
  expect(independentDifference({ value: null, interval: null }, hit(1, 2))).toEqual({ value: null, interval: null });
  expect(independentDifference({ value: 0.25, interval: null }, hit(1, 2))).toEqual({ value: 0.25, interval: null });
});

test('only the settings that differ are listed, with those that one side lacks', () => {
  const side = (settings, distance) => ({ config: resolveConfig('default', settings), limits: { distance } });
  expect(
    settingDifferences([side({ 'spawner.xRange': [-5, 5] }, null), side({ 'spawner.xRange': [-5, 6] }, 90)]),
  ).toEqual([
    { key: 'spawner.xRange', a: '[-5,5]', b: '[-5,6]' },
    { key: 'limits.distance', a: null, b: '90' },
  ]);
});

test("histograms share their bins, hold shares of each side's total, and need both sides", () => {
  const tile = (objects) => ({ objects, narrowestOpening: 3, corridorIntrusion: 0, asymmetry: null, prefabVariety: 1 });
  const timing = (label, counts) => ({ xLabel: '', yLabel: 'Ticks', edges: [0, 1, 2], series: [{ label, counts }] });
  const a = { tiles: [0, 1, 1, 1].map(tile), timings: [timing('Tick cost', [1, 0]), timing('Tick cost', [0, 3])] };
  const b = { tiles: [4].map(tile), timings: [timing('Tick cost', [5, 5])] };
  const counts = Object.fromEntries(
    overlaidHistograms([a, b]).map(({ title, series }) => [title, series.map((one) => one.counts.join(' '))]),
  );
  expect(counts.Objects).toEqual(['25 75 0 0 0', '0 0 0 0 100']);
  expect(counts['Tick cost']).toEqual(['25 75', '50 50']);
  expect(counts).not.toHaveProperty('Asymmetry');
  const rendered = { ...b, timings: [timing('Interval', [1, 1])] };
  expect(overlaidHistograms([a, rendered]).map(({ title }) => title)).not.toContain('Tick cost');
});
