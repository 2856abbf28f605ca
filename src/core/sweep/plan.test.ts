import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSetting } from '../session/config';
import { checkPlan } from './check';
import { cellsOf, runName, runsOf, sessionOf } from './grid';
import { newPlan, parsePlan } from './plan';
import { STUDY_PLANS } from './study';
import { parseValues } from './values';

const plan = (fields) => newPlan({ seeds: 2, distance: 100, ...fields });

test.each([
  ['10,25, 50', [10, 25, 50]],
  ['none,all-culprits', ['none', 'all-culprits']],
  [
    '[-9,9],[-5,5]',
    [
      [-9, 9],
      [-5, 5],
    ],
  ],
  ['["a,b"],"c,]",true', [['a,b'], 'c,]', true]],
  ['0.1:0.5:0.1', [0.1, 0.2, 0.3, 0.4, 0.5]],
  ['0.3:-0.3:-0.3', [0.3, 0, -0.3]],
  ['0:10:4,44', [0, 4, 8, 44]],
])('the values %s', (text, values) => expect(parseValues('key', text)).toEqual(values));

test.each(['', '1,,2', '0:100', '0:10:0', '10:0:1', '0:1e9:1', '0:1e999:1'])('the values "%s" are refused', (text) => {
  expect(() => parseValues('a.b', text)).toThrow(/^Values of a\.b: found .*, expected/);
});

test('a range gives exactly the decimals that one would type', () => {
  const thousandths = (min, max) => fc.integer({ min, max });
  const property = fc.property(
    thousandths(-9999, 9999),
    thousandths(1, 999),
    thousandths(0, 200),
    (from, step, steps) => {
      const expected = Array.from({ length: steps + 1 }, (_, i) => (from + i * step) / 1000);
      expect(parseValues('key', `${from / 1000}:${expected.at(-1)}:${step / 1000}`)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("every cell has the same seeds, and its values win over its condition's and the plan's", () => {
  const made = plan({
    settings: { 'spawner.density': 1, 'spawner.bands': 2, player: { runSpeed: 30 } },
    conditions: [{ name: 'a' }, { name: 'b', preset: 'paper', settings: { 'spawner.bands': 3 } }],
    vary: { 'spawner.density': '10:20:10' },
  });
  const keys = ['spawner.density', 'spawner.bands', 'player.runSpeed', 'scanner.strategy'];
  const read = (cell) => keys.map((key) => readSetting(sessionOf(made, { cell, seed: 1 }).config, key));
  expect(cellsOf(made).map(read)).toEqual([
    [10, 2, 30, 'culled'],
    [20, 2, 30, 'culled'],
    [10, 3, 30, 'exhaustive'],
    [20, 3, 30, 'exhaustive'],
  ]);
  expect(runsOf(made).map(({ seed }) => seed)).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
  expect(new Set(runsOf(made).map(runName)).size).toBe(8);
  expect(parsePlan(JSON.parse(JSON.stringify(made)), 'saved')).toEqual(made);
});

test.each([
  [{ vary: { 'spawner.densty': [1] } }, /Unknown setting "spawner.densty". Did you mean "spawner.density"/],
  [{ vary: { 'spawner.density': [10, 101] } }, /spawner.density: found 101, expected/],
  [{ vary: { 'spawner.density': '0:20:10,10' } }, /found 10 twice/],
  [{ vary: { 'player.radius': [0.5, 1] } }, /In the cell player.radius=1: Setting player.height/],
  [{ vary: { 'player.driver': ['autopilot', 'keyboard'] } }, /found "keyboard"/],
  [{ vary: { preset: ['default', 'papr'] } }, /Did you mean "paper"/],
  [{ vary: { scenario: ['runner'] } }, /Found scenario among the varied keys/],
  [{ vary: { a: '1:1000:1', b: '1:1000:1', c: '1:1000:1' } }, /found 1,000,000,000 cells/],
  [{ vary: { 'spawner.density': '0:100:1' }, seeds: 1000 }, /101,000 runs, expected at most/],
  [{ conditions: [{ name: 'a' }, { name: 'a' }] }, /found "a" twice/],
  [{ conditions: [{ name: 'a', settings: { spawner: { bands: 2 } } }], vary: { 'spawner.bands': [1] } }, /also varied/],
  [{ charts: [{ measures: ['metrics.spawnYeld'] }] }, /Did you mean "metrics.spawnYield"/],
  [{ charts: [{ measures: ['metrics.spawnYield', 'tickCost.mean'] }] }, /expected measures of one unit/],
  [{ distance: null }, /no distance, duration or course/],
  [{ seed: 3 }, /Unrecognized key: "seed"/],
  [{ version: 99 }, /from a newer Outrider/],
])('%j is refused', (fields, message) => expect(() => checkPlan(plan(fields))).toThrow(message));

test('the fingerprint follows the sessions, and not the seeds or the wording', () => {
  const of = (fields) => checkPlan(plan({ vary: { 'spawner.density': [10, 20] }, ...fields })).fingerprint;
  expect(of({ seeds: 9, name: 'Other', settings: { 'spawner.bands': 1 } })).toBe(of({}));
  const others = [{}, { distance: 101 }, { preset: 'paper' }, { vary: { 'spawner.density': [20, 10] } }];
  expect(new Set(others.map(of)).size).toBe(others.length);
});

test.each([...STUDY_PLANS])('the study plan %s can be run', (_, studied) => {
  expect(checkPlan(studied).warnings).toEqual([]);
});
