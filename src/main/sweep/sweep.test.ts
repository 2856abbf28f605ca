import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { readCsv } from '../../../scripts/lib/sweep-files.mjs';
import { heatMaps, responseCharts } from '../../core/sweep/charts';
import { runName, runsOf } from '../../core/sweep/grid';
import { newPlan } from '../../core/sweep/plan';
import { SWEEP_TASKS } from '../tasks/sweeps';
import { scratchFolder } from '../testing/scratch';
import { clearAbandonedAttempts, newAttempt, readFailures } from './attempts';
import { inSweep, missingRuns, openSweep, runFolder, startSweep } from './folder';
import { gatherSweep } from './gather';
import { runSweep } from './pool';
import { listFinished } from './read';

const LIGHT = { 'aerial.enabled': false, 'ground.enabled': false, 'oracle.enabled': false, 'scenery.enabled': false };
const plan = (fields = {}) => newPlan({ seeds: 2, distance: 20, settings: LIGHT, ...fields });
const runHere = (sweep, run, force = false) =>
  SWEEP_TASKS.sweepRun({ sweep, run, attempt: newAttempt(sweep, run), force });

test('the measured spawn response agrees with the exact values, in every file', async () => {
  // From the Markov chain of the placement loop, worked out apart from this code.
  const exact = { objects: { 10: 2, 35: 6.5384, 75: 6.6401 }, 'marked-cells': { 10: 1, 35: 2.3864, 75: 5.4711 } };
  const conditions = [
    { name: 'objects', settings: { 'spawner.quota': 'objects' } },
    { name: '=marked_cells <&>', settings: { 'spawner.quota': 'marked-cells' } },
  ];
  // Short tiles and a coarse navmesh give many tiles for little baking.
  const settings = { ...LIGHT, 'terrain.tileLength': 24, 'navigation.cellSize': 0.5 };
  const folder = scratchFolder();
  const sweep = await startSweep(
    folder,
    plan({ seeds: 4, settings, conditions, vary: { 'spawner.density': [75, 10, 35] } }),
  );
  for (const run of runsOf(sweep.plan)) await runHere(sweep, run);
  rmSync(path.join(runFolder(sweep, runsOf(sweep.plan)[0]), 'result.json'));
  const results = await gatherSweep(sweep);

  const [cells, runs] = [readCsv(folder, 'cells.csv'), readCsv(folder, 'runs.csv')];
  expect(cells.map((cell) => cell.condition)).toEqual([
    ...Array(3).fill('objects'),
    ...Array(3).fill("'=marked_cells <&>"),
  ]);
  for (const cell of cells) {
    const column = (end) => Number(cell[`metrics.objectsPerTile${end}`]);
    const truth = exact[cell.condition === 'objects' ? 'objects' : 'marked-cells'][cell['set.spawner.density']];
    const total = (key) => runs.filter((run) => run.cell === cell.cell).reduce((sum, run) => sum + Number(run[key]), 0);
    expect(column('')).toBe(total('objectsPlaced') / total('tiles'));
    expect(column('.expected')).toBeCloseTo(truth, 4);
    // A tile's count has a standard deviation of at most 0.7; this allows three standard errors.
    expect(total('tiles')).toBeGreaterThan(100);
    expect(Math.abs(column('') - truth)).toBeLessThan(2.1 / Math.sqrt(total('tiles')));
  }

  const [{ chart }] = responseCharts(results, { measures: ['metrics.objectsPerTile'] });
  expect(chart.series.map(({ points }) => points.map(({ x, expected }) => [x, Number(expected.toFixed(4))]))).toEqual(
    Object.values(exact).map((curve) => Object.entries(curve).map(([x, value]) => [Number(x), value])),
  );
  const [heat] = heatMaps(results, 'metrics.objectsPerTile');
  expect(heat.chart.cells).toContainEqual({ column: 0, row: 1, value: 1, text: '1.00' });

  const chartFile = (extension) => readFileSync(inSweep(sweep, 'charts', `objects-per-tile.${extension}`), 'utf8');
  expect(chartFile('svg')).toContain('=marked_cells &lt;&amp;&gt;');
  expect(chartFile('tex')).toContain(String.raw`=marked\_cells \textless{}\&\textgreater{} & 10 & 4 & 1.00`);
  expect(readCsv(folder, 'charts', 'objects-per-tile.csv')).toHaveLength(6);
  const { text } = await extractText(new Uint8Array(readFileSync(inSweep(sweep, 'report'))), { mergePages: true });
  expect(text).toMatch(/24 of 24 runs finished.*exact expectation.*5\.47/s);
});

test('a folder takes more seeds of its own sweep, and nothing else', async () => {
  const folder = scratchFolder();
  await startSweep(folder, plan({ name: 'Mine' }));
  const saved = readFileSync(path.join(folder, 'plan.json'), 'utf8');
  await expect(startSweep(folder, plan({ distance: 21 }))).rejects.toThrow(/holds a different sweep/);
  await expect(startSweep(folder, plan({ seeds: 1 }))).rejects.toThrow(/expected at least the 2/);
  expect(readFileSync(path.join(folder, 'plan.json'), 'utf8')).toBe(saved);
  await startSweep(folder, plan({ seeds: 5 }));
  expect((await openSweep(folder)).plan).toMatchObject({ seeds: 5, name: 'Mine' });

  const others = scratchFolder();
  writeFileSync(path.join(others, 'report.pdf'), 'kept');
  await expect(startSweep(others, plan())).rejects.toThrow(/its report.pdf was left as it is/);
  expect(readdirSync(others)).toEqual(['report.pdf']);
});

test('of two different sweeps started at once in a folder, one is refused', async () => {
  const folder = scratchFolder();
  const outcomes = await Promise.allSettled([startSweep(folder, plan()), startSweep(folder, plan({ distance: 21 }))]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('a run that another process is making is left to it, and one made twice is kept once', async () => {
  const sweep = await startSweep(scratchFolder(), plan({ seeds: 1 }));
  const [run] = runsOf(sweep.plan);
  mkdirSync(newAttempt(sweep, run), { recursive: true });
  await clearAbandonedAttempts(sweep);
  expect(await runHere(sweep, run)).toBe('busy-elsewhere');
  await Promise.all([runHere(sweep, run, true), runHere(sweep, run, true)]);
  await clearAbandonedAttempts(sweep);
  expect([readdirSync(inSweep(sweep, 'runs')), readdirSync(inSweep(sweep, 'working'))]).toEqual([[runName(run)], []]);
});

test('a stray file among the runs does not count as one', async () => {
  const sweep = await startSweep(scratchFolder(), plan());
  const [run] = runsOf(sweep.plan);
  mkdirSync(runFolder(sweep, run), { recursive: true });
  writeFileSync(inSweep(sweep, 'runs', '.DS_Store'), '');
  expect([...(await listFinished(sweep))]).toEqual([runName(run)]);
});

const CRASHING_WORKER = `
module.exports = ({ input: { sweep, run } }) => {
  if (run.seed === 2) process.exit(1);
  require('node:fs').mkdirSync(sweep.folder + '/runs/cell-001-seed-000' + run.seed, { recursive: true });
  return { ok: true, value: 'ran' };
};`;

test('a worker that crashes costs one run, which is reported until it succeeds', async () => {
  const workerFile = path.join(scratchFolder(), 'worker.cjs');
  writeFileSync(workerFile, CRASHING_WORKER);
  const sweep = await startSweep(scratchFolder(), plan({ seeds: 4 }));
  const labels = [];
  const outcome = await runSweep(sweep, { jobs: 1, workerFile, onProgress: ({ label }) => labels.push(label) });
  expect([outcome, labels.at(-1)]).toEqual([{ ran: 3, failed: 1 }, '3 of 4 runs, 1 failed']);
  expect(await readFailures(sweep)).toMatchObject([
    { seed: 2, message: expect.stringContaining('exited with code: 1.') },
  ]);
  const [missing] = await missingRuns(sweep);
  await runHere(sweep, missing);
  expect([await missingRuns(sweep), existsSync(inSweep(sweep, 'failed', runName(missing)))]).toEqual([[], false]);
});

test('a finished run whose log is then edited or cut is called damaged, and is made again once deleted', async () => {
  const sweep = await startSweep(scratchFolder(), plan({ seeds: 1 }));
  const [run] = runsOf(sweep.plan);
  await runHere(sweep, run);
  const log = path.join(runFolder(sweep, run), 'session.jsonl');
  const lines = readFileSync(log, 'utf8').split('\n');
  for (const edited of [lines.toSpliced(2, 1), lines.slice(0, -2)]) {
    writeFileSync(log, edited.join('\n'));
    utimesSync(path.join(runFolder(sweep, run), 'result.json'), 1, 1);
    await expect(gatherSweep(sweep)).rejects.toThrow(/session\.jsonl is damaged.* resume the sweep/);
  }
  rmSync(runFolder(sweep, run), { recursive: true });
  expect(await missingRuns(sweep)).toEqual([run]);
});
