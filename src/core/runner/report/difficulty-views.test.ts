import { expect, test } from 'vitest';
import { resolveConfig } from '../../registry/presets';
import { clock, courseOf, recordSession, TRACK } from '../../testing/record';
import { checkCourse } from '../evaluation/check/check-course';
import { builtInCatalogue } from '../model/content';
import { KEY } from '../model/events';
import { difficultyCurve } from './difficulty-curve';
import { difficultyByTile } from './difficulty-tiles';
import { difficultyView } from './difficulty-views';
import { reduce } from './testing/logs';

const SET = { 'player.mustRun': true, 'aerial.enabled': false, 'ground.enabled': false, 'scenery.enabled': false };
const ON = { ...SET, 'difficulty.enabled': true };
/** Pits of 6 and 8 m, whose windows are known to be 0.26 and 0.16 s. */
const course = courseOf({ ground: [0, 66, 148].map((z, i) => ({ x: TRACK, z: [z, [60, 140, 190][i]] })) });

async function analysed(recording) {
  const results = reduce(recording);
  const { job, file, pending } = results.analysis;
  for (const request of pending()) file.take(await job.run(request));
  return results;
}

function column(results, name: string) {
  const table = results.tables().find((one) => one.name === 'stretches');
  return [...table.rows()].map((row) => row[table.columns.indexOf(name)]);
}

test('people’s attempts stand beside the model’s figures, and match a check of the same level', async () => {
  const plan = { course, set: { ...ON, 'player.driver': 'keyboard', 'player.respawns': 2 } };
  // Falls into the first pit, jumps it at the second attempt, and then falls twice into the second.
  const idle = await recordSession(plan);
  const [{ tick: fell }] = idle.ofType('fall');
  const edge = idle.column('playerZ').findIndex((z, tick) => tick > fell && z > 58);
  const press = (keys: number) => [{ type: 'keys', keys }];
  const played = await recordSession({ ...plan, inputs: { [edge]: press(KEY.jump), [edge + 1]: press(0) } });
  const results = await analysed(played);

  expect(column(results, 'attempts')).toEqual([2, 2]);
  expect(column(results, 'failures')).toEqual([1, 2]);
  const windows = column(results, 'difficulty.window');
  for (const [i, known] of [0.26, 0.16].entries()) expect(Math.abs(windows[i] - known)).toBeLessThan(0.021);

  const curve = results.dashboard().difficulty;
  expect(curve.steps.map(({ span }) => span)).toEqual([
    [60, 66],
    [140, 148],
  ]);
  expect(curve.observed.points.map(({ value }) => value)).toEqual([0.5, 0]);
  expect(curve.callout.x).toBeGreaterThan(130);
  expect(JSON.stringify(results.report())).toContain('no study with people has validated');

  const checked = await checkCourse(
    { course, config: resolveConfig('default', SET), catalogue: builtInCatalogue() },
    clock,
  );
  const fingerprints = ({ rows }) => rows.map(({ fingerprint }) => fingerprint);
  expect(fingerprints(difficultyView(null, checked.stretches))).toEqual(fingerprints(results.queries.difficulty()));
  const slower = checked.stretches.map((one) => ({
    ...one,
    config: resolveConfig('default', { 'player.runSpeed': 9 }),
  }));
  expect(fingerprints(difficultyView(null, slower))).not.toContain(fingerprints(results.queries.difficulty())[0]);
});

test('with difficulty off nothing shows it, and the autopilot makes no attempts', async () => {
  const results = await analysed(await recordSession({ course, set: SET }));
  expect(results.dashboard().difficulty).toBeNull();
  const shown = JSON.stringify([results.dashboard({ intervals: true }), results.report()]);
  expect(shown).not.toMatch(/success rate|timing window/i);
  expect([...column(results, 'attempts'), ...column(results, 'difficulty.successRate')]).toEqual(Array(4).fill(null));
});

const row = (i: number, value: number | null) => ({
  id: `s${i}`,
  zStart: 10 * i,
  zEnd: 10 * i + 5,
  tile: Math.floor(i / 2),
  verdict: value === null ? 'impassable' : 'passable',
  difficulty: value === null ? null : { successRate: { value }, window: null, tightest: null },
  people: null,
});

test('a long track’s curve is bounded, and keeps its one hard and its one impassable stretch', () => {
  const rows = Array.from({ length: 10_000 }, (_, i) => row(i, i === 7777 ? 0.2 : i === 1234 ? null : 1));
  const { steps, bands } = difficultyCurve(rows, [0, 100_000]);
  const holds = (z: number) => expect.toSatisfy(({ span }) => span[0] <= z && z <= span[1]);
  expect(steps.length).toBeLessThanOrEqual(240);
  expect(steps.filter(({ value }) => value === 0.2)).toEqual([holds(77_770)]);
  expect(bands).toEqual([holds(12_340)]);
});

test('a tile has its hardest stretch’s rate, and none if a stretch on it is impassable', () => {
  const valuesOf = difficultyByTile([0.9, 0.4, 1, null].map((value, i) => row(i, value)));
  expect([0, 1, 2].map((tile) => valuesOf(tile)['difficulty.successRate'])).toEqual([0.4, null, null]);
});
