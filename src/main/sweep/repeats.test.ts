import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { readCsv } from '../../../scripts/lib/sweep-files.mjs';
import { builtInCatalogue, runnerContent } from '../../core/runner/model/content';
import { parseCourse } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { ORACLE_VERSION } from '../../core/runner/oracle/verdict';
import { checkPlan } from '../../core/sweep/check';
import { cellsOf, runsOf } from '../../core/sweep/grid';
import { newPlan } from '../../core/sweep/plan';
import { planTerms } from '../../core/sweep/sweep-report';
import { distinctTitles, sweepTitle } from '../../core/sweep/title';
import { readSubject } from '../experiments/subjects';
import { reduceLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';
import { STUDY_TASKS } from '../tasks/studies';
import { SWEEP_TASKS } from '../tasks/sweeps';
import { scratchFolder } from '../testing/scratch';
import { newAttempt } from './attempts';
import { openSweep, runFolder, startSweep } from './folder';
import { gatherSweep } from './gather';
import { readSweepResults } from './read';

const ROOT = path.join(import.meta.dirname, '../../..');
const wallFile = JSON.parse(readFileSync(path.join(ROOT, 'resources/courses/wall.json'), 'utf8'));
const wall = parseCourse(wallFile, 'wall.json', buildShapeLibrary(builtInCatalogue()));
const onWall = (fields) => newPlan({ seeds: 1, content: runnerContent(wall), ...fields });
const ignore = () => {};

async function finished(plan) {
  const sweep = await startSweep(scratchFolder(), plan);
  for (const run of runsOf(plan))
    await SWEEP_TASKS.sweepRun({ sweep, run, attempt: newAttempt(sweep, run), force: false });
  return { sweep, results: await gatherSweep(sweep) };
}

test('the runs of a fixed course are one observation in the sweep, its PDF, a comparison and the expressive range', async () => {
  const settings = { 'scenery.enabled': false, 'ground.enabled': false };
  const { sweep, results } = await finished(onWall({ seeds: 3, settings, vary: { 'spawner.density': [10, 90] } }));
  const { runs, distinctRuns, estimates } = results.cells[0];
  expect([runs, distinctRuns]).toEqual([3, 1]);
  expect(estimates['oracle.corridor.impassableShare']).toMatchObject({ count: 1, total: 1, seeds: 1, interval: null });
  expect(estimates['tickCost.mean'].seeds).toBe(3);
  expect(results.warnings).toEqual([
    'Varying spawner.density cannot matter: the course is fixed.',
    expect.stringContaining('The seed cannot change a fixed course.'),
  ]);
  const pdf = new Uint8Array(readFileSync(path.join(sweep.folder, 'report.pdf')));
  expect((await extractText(pdf, { mergePages: true })).text).toContain(results.warnings[0]);

  const [a, b] = cellsOf(sweep.plan).map((cell) => ({ sweep, cell }));
  const { differences } = await STUDY_TASKS.compare({ a, b }, ignore);
  const recall = differences.find(({ measure }) => measure.key === 'scoreboard.corridor.detectors.aerial.recall');
  expect(recall).toMatchObject({ pairs: 0, a: { value: 1, interval: [expect.closeTo(0.0546, 4), 1] } });
  const rangeOf = (source) => STUDY_TASKS.expressiveRange({ source, x: 'objects', y: 'narrowestOpening' }, ignore);
  const alone = await rangeOf({ log: logIn(runFolder(sweep, { cell: a.cell, seed: 1 })) });
  expect(await rangeOf(a)).toEqual({ ...alone, runs: 3, sampled: 3, isRepeated: true });
});

test('results show repeats and idle settings that the plan could not foresee', async () => {
  const settings = {
    'scenery.enabled': false,
    'ground.enabled': false,
    'spawner.density': 0,
    'navigation.cellSize': 0.5,
  };
  const { results } = await finished(
    newPlan({ seeds: 2, distance: 10, settings, vary: { 'spawner.zJitter': [1, 2] } }),
  );
  expect(results.warnings).toEqual([
    'Varying spawner.zJitter changed no measure, timings aside.',
    expect.stringContaining('Every seed gave the same results.'),
  ]);
});

test.each([
  [{}, null],
  [{ distance: 10_000 }, null],
  [{ distance: 30 }, /^The distance of 30 m stops runs before the end of the \d+ m course/],
  [{ duration: 1 }, /^The duration of 1 s/],
  [{ vary: { 'scanner.width': [2, 3] } }, null],
  [{ conditions: [{ name: 'a' }, { name: 'b', settings: { 'faults.rate': 50 } }] }, /faults.rate cannot matter/],
  [{ settings: { 'aerial.enabled': false }, vary: { 'aerial.altitude': [12, 13] } }, /the aerial agent is off/],
  [{ vary: { 'aerial.enabled': [true, false], 'aerial.altitude': [12, 13] } }, null],
])('the plan %j on a course warns %s', (fields, warning) => {
  expect(checkPlan(onWall(fields)).warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
});

test("a released sweep's runs.csv is written with today's intervals", async () => {
  const folder = scratchFolder();
  cpSync(path.join(ROOT, 'fixtures/v1/sweep'), folder, { recursive: true });
  const sweep = await openSweep(folder);
  await gatherSweep(sweep);
  const { results } = await reduceLog(logIn(runFolder(sweep, runsOf(sweep.plan)[0])));
  const [row] = readCsv(folder, 'runs.csv');
  const ends = [0, 1].map((end) => Number(row[`estimates.blockRate.aerial.interval.${end}`]));
  expect(ends).toEqual(results.summary().estimates.blockRate.aerial.interval);
});

test('a sweep never pools or compares the verdicts of two oracles in silence', async () => {
  const settings = { 'scenery.enabled': false, 'ground.enabled': false };
  const { sweep } = await finished(onWall({ seeds: 2, settings }));
  const folders = runsOf(sweep.plan).map((run) => runFolder(sweep, run));
  for (const folder of folders) {
    const result = JSON.parse(readFileSync(path.join(folder, 'result.json'), 'utf8'));
    Object.assign(result.summary.oracle, { version: 1, stretches: 0 });
    writeFileSync(path.join(folder, 'result.json'), JSON.stringify(result));
    rmSync(path.join(folder, 'analysis.jsonl'));
  }
  const { warnings } = await readSweepResults(sweep);
  expect(warnings).toContainEqual(expect.stringMatching(/^Oracle version 1 judged every run/));
  const { summaries } = await readSubject({ sweep, cell: cellsOf(sweep.plan)[0] }, ignore);
  expect(summaries).toMatchObject(new Array(2).fill({ oracle: { version: ORACLE_VERSION, stretches: 1 } }));

  rmSync(logIn(folders[1]));
  expect((await gatherSweep(sweep)).warnings).toContainEqual(expect.stringMatching(/1 of 2 runs.* mix verdicts/));
  expect(readCsv(sweep.folder, 'runs.csv')).toMatchObject([
    { 'oracle.version': String(ORACLE_VERSION), 'oracle.track.impassable': '1' },
    { 'oracle.version': '1' },
  ]);
}, 60_000);

test('a sweep with the oracle off says that nothing is judged', async () => {
  const { warnings } = await readSweepResults(await openSweep(path.join(ROOT, 'fixtures/v1/sweep')));
  expect(warnings).toEqual([expect.stringContaining('The oracle was off in every run')]);
});

test('a title names the course, and titles in a list differ', () => {
  expect(sweepTitle(onWall({ vary: { 'scanner.width': [2, 3] } }))).toBe(`${wall.name}: Sweep of scanner.width`);
  expect(distinctTitles(['A', 'A', 'B', 'A (2)', 'A'])).toEqual(['A', 'A (3)', 'B', 'A (2)', 'A (4)']);
});

test('a report lists as fixed only the settings that no cell overrides', () => {
  const plan = onWall({
    settings: { 'scanner.width': 4, 'player.runSpeed': 10, 'ground.enabled': false },
    conditions: [
      { name: 'fast', settings: { 'player.runSpeed': 30, 'scanner.width': 5 } },
      { name: 'plain', settings: {} },
    ],
    vary: { 'scanner.width': [2, 3] },
  });
  expect(planTerms(plan)).toEqual([
    ['Condition', 'fast: preset default, player.runSpeed=30'],
    ['Condition', 'plain: preset default'],
    ['Varied', 'scanner.width: 2, 3'],
    ['In every cell', 'ground.enabled=false'],
    ['In other conditions', 'player.runSpeed=10'],
  ]);
});
