// Stored answers, and every result that is made from them. e2e/node/score.spec.ts runs real plug-ins.
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { labelFindings } from '../../core/runner/evaluation/labels/findings';
import { createDraw, DEFAULT_DRAW, parseLabelSet } from '../../core/runner/evaluation/labels/label-set';
import { said } from '../../core/runner/evaluation/labels/testing/made-up';
import { chosenScorers } from '../../core/runner/evaluation/truth/answers/answer-store';
import { runScorers } from '../../core/runner/evaluation/truth/answers/ask';
import { precisionRecallCurve } from '../../core/runner/evaluation/truth/detector-comparison';
import { scoringOf } from '../../core/runner/report/results';
import { cellsOf, runsOf } from '../../core/sweep/grid';
import { courseOf, headerOf, services } from '../../core/testing/record';
import { recordSession } from '../headless';
import { readSessionPool } from '../labels/sources';
import { openScorers } from '../plug-ins/scorers';
import { renderPdf } from '../report/pdf';
import { reduceLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';
import { readRunResult, refreshResult } from '../sweep/attempts';
import { openSweep, runFolder } from '../sweep/folder';
import { readSweepResults } from '../sweep/read';
import { STUDY_TASKS } from '../tasks/studies';
import { scratchFolder } from '../testing/scratch';
import { saveAnswers } from './answers';
import { importFlags } from './import-flags';
import { checkParams, withParams } from './params';
import { scoreTargets } from './score-targets';

const FIXTURES = path.join(import.meta.dirname, '../../../fixtures');
const ignore = () => {};
const cells = (score) => [score.truePositives, score.falsePositives, score.falseNegatives, score.trueNegatives];
const reopen = async (log) => (await reduceLog(log)).results;
const trackRow = async (log, name) => (await reopen(log)).summary().scoreboard.track.detectors[name];

function rowsOf(results, name) {
  const { columns, rows } = results.tables().find((table) => table.name === name);
  return [...rows()].map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

function copyOf(folder) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** Asks `answer` in this process. Each call costs 10 µs and 2 rays. */
async function score(log, kind, name, answer, more = {}) {
  const { header, results } = await reduceLog(log);
  const info = { name, file: `${name}.py`, sha256: 'a'.repeat(64), params: {}, ...more };
  const chosen = chosenScorers({ ...header, content: { [`${kind}s`]: [info] } });
  const ask = async (scene) => ({ value: answer(scene), micros: 10, rays: 2, boxes: 0 });
  const save = (line) => saveAnswers(log, [line]);
  return runScorers(scoringOf(results), chosen, async () => ({ ask, end: ignore }), { clock: services.clock, save });
}

//             the paper's five   tall          verdict
// wall        flag               both scopes   impassable
// hurdle      flag               neither       passable
// bystander   clear              track only    passable
const OBSTACLES = [
  { position: [1, 3, 50.5], size: [26, 6, 1] },
  { position: [1, 0.35, 100.25], size: [26, 0.7, 0.5] },
  { position: [8, 2, 151], size: [2, 4, 2] },
];
const tallest = ({ obstacles, x: [left, right] }) =>
  Math.max(0, ...obstacles.map(({ size, position: [x] }) => (x >= left && x <= right ? size[1] : 0)));
const tall = (stretch) => tallest(stretch) > 2;

let recorded: string;
const freshLog = () => logIn(copyOf(recorded));

beforeAll(async () => {
  recorded = mkdtempSync(path.join(os.tmpdir(), 'outrider-'));
  const course = courseOf({ ground: [{ x: [-9, 12], z: [0, 200] }], obstacles: OBSTACLES });
  await recordSession(headerOf({ course, set: { 'aerial.removal': 'none' } }), recorded);
});
afterAll(() => rmSync(recorded, { recursive: true }));

test('a stored detector is in the scoreboard, the dashboards, the CSV files and the PDF, and changes nothing else', async () => {
  const log = freshLog();
  const before = (await reopen(log)).summary();
  await score(log, 'detector', 'tall', (stretch) => tallest(stretch) / 6, { help: 'The tallest object ÷ 6 m.' });
  const results = await reopen(log);
  const { scoreboard, scorers, digest } = results.summary();
  expect(digest).toBe(before.digest);
  expect(scoreboard.track.detectors).toEqual({ ...before.scoreboard.track.detectors, tall: expect.anything() });
  expect(cells(scoreboard.corridor.detectors.tall)).toEqual([1, 0, 0, 2]);
  expect(cells(scoreboard.track.detectors.tall)).toEqual([1, 1, 0, 1]);
  expect(scoreboard.track.detectors.tall).toMatchObject({ km: 0.2, falseAlarmsPerKm: 5 });
  expect(scorers.detectors.tall.cost.track.perKm).toEqual({ micros: 150, rays: 30, boxes: 0 });
  const pair = scorers.comparison.corridor.pairs.find(({ against }) => against === 'any');
  expect(pair).toMatchObject({ stretches: 3, precision: { value: 0.5 }, recall: { value: 0 } });
  expect(results.dashboard().details.find(({ key }) => key === 'scoreboard.track.detectors.tall.precision').value).toBe(
    0.5,
  );
  const lane = results.dashboard().charts.track.lanes.find(({ label }) => label === 'tall');
  expect(lane.marks).toEqual([{ span: [50, 51], share: 1 }]);
  expect(results.queries.stretch('s150').flaggedBy).toEqual(['tall (track)']);
  expect(rowsOf(results, 'stretches')[2]).toMatchObject({
    flaggedBy: '',
    'flags.tall.corridor': false,
    'flags.tall.track': true,
    'scores.tall.track': 4 / 6,
  });
  const points = rowsOf(results, 'precision-recall').filter(({ scope }) => scope === 'track');
  expect(points.map(({ precision }) => precision)).toEqual([1, 1 / 2, 1 / 3]);
  const { text } = await extractText(new Uint8Array(await renderPdf(results.report())), { mergePages: true });
  for (const expected of ['tall 1 1 0 1', 'The tallest object ÷ 6 m.', 'Average precision: tall 1.000']) {
    expect(text.replace(/\s+/g, ' ')).toContain(expected);
  }
});

test('average precision is scikit-learn’s for its documented example, and equal scores share a point', () => {
  const scored = [0.1, 0.4, 0.35, 0.8].map((value, i) => ({ score: value, isBlocked: i > 1 }));
  expect(precisionRecallCurve(scored).averagePrecision).toBeCloseTo(5 / 6);
  const tied = [true, false].map((isBlocked) => ({ score: 0.7, isBlocked }));
  expect(precisionRecallCurve(tied).points).toEqual([{ threshold: 0.7, precision: 0.5, recall: 1 }]);
});

test('a metric keeps every digit, and its unit and help define it', async () => {
  const log = freshLog();
  const measure = ({ index }) => (index === 0 ? null : index * 1e-7);
  await score(log, 'metric', 'tiny', measure, { unit: '%', help: 'A very small share.' });
  const results = await reopen(log);
  const tiles = rowsOf(results, 'tiles');
  expect(tiles.map((row) => row['measures.tiny'])).toEqual(tiles.map(({ tile }) => measure({ index: tile })));
  const mean = (tiles.length / 2) * 1e-7;
  const shown = results.dashboard().details.find(({ key }) => key === 'measures.tiny');
  expect([shown.value / mean, Number.parseFloat(shown.text) / mean]).toEqual([
    expect.closeTo(1, 9),
    expect.closeTo(1, 2),
  ]);
  expect(shown).toMatchObject({ definition: 'A very small share.', text: expect.stringMatching(/ percent$/) });
  const range = await STUDY_TASKS.expressiveRange({ source: { log }, x: 'tiny', y: 'objects' }, ignore);
  expect([range.leftOut, new Set(range.chart.bins.map(({ column }) => column)).size]).toEqual([1, tiles.length - 1]);
});

test('a failure keeps the earlier answers, the rest count as unseen, and scoring again asks only for those', async () => {
  const log = freshLog();
  const crash = (stretch) => (stretch.id === 's50' ? true : JSON.parse('line 7'));
  expect(await score(log, 'detector', 'tall', crash)).toEqual([expect.stringContaining('line 7')]);
  const row = await trackRow(log, 'tall');
  expect([...cells(row), row.unseen, row.km]).toEqual([1, 0, 0, 0, 2, 0.051]);
  const results = await reopen(log);
  expect(results.dashboard().caveats.join()).toMatch(/tall has no answer for 4 of 6 .*line 7/);
  expect(rowsOf(results, 'stretches')[1]['flags.tall.track']).toBeNull();

  const file = path.join(path.dirname(log), 'answers.jsonl');
  appendFileSync(file, '{"format":"outrider-ans');
  const asked = [];
  await score(log, 'detector', 'tall', (stretch) => asked.push(stretch.id) > 0 && tall(stretch));
  expect(asked).toEqual(['s100', 's100', 's150', 's150']);
  expect((await reopen(log)).summary().scorers.detectors.tall).toMatchObject({ missing: 0, error: null });
  const stored = readFileSync(file, 'utf8');
  expect(await score(log, 'detector', 'tall', crash)).toEqual([]);
  expect(readFileSync(file, 'utf8')).toBe(stored);
});

test('other code or parameters replace the answers of a name, unless they give none', async () => {
  const log = freshLog();
  const edited = { sha256: 'b'.repeat(64) };
  const fail = () => JSON.parse('');
  await score(log, 'detector', 'tall', tall);
  await score(log, 'detector', 'tall', fail, edited);
  expect(cells(await trackRow(log, 'tall'))).toEqual([1, 1, 0, 1]);
  await score(log, 'detector', 'tall', ({ id }) => (id === 's50' ? false : fail()), edited);
  expect(cells(await trackRow(log, 'tall'))).toEqual([0, 0, 1, 0]);
  await score(log, 'detector', 'tall', () => true, { params: { height: { default: 0, min: 0, max: 9 } } });
  expect(cells(await trackRow(log, 'tall'))).toEqual([1, 2, 0, 0]);
  await score(log, 'detector', 'tall', fail);
  expect(cells(await trackRow(log, 'tall'))).toEqual([1, 1, 0, 1]);
});

test('a detector is scored only as far as the agents came, or everywhere if there were none', async () => {
  const rows = [];
  for (const enabled of [true, false]) {
    const folder = scratchFolder();
    const set = { 'aerial.enabled': enabled, 'aerial.offset': 20, 'ground.enabled': false, 'aerial.removal': 'none' };
    const course = courseOf({ ground: [{ x: [-9, 12], z: [0, 200] }], obstacles: OBSTACLES.slice(1) });
    await recordSession(headerOf({ course, set, distance: 100 }), folder);
    await score(logIn(folder), 'detector', 'all', () => true);
    const { all, 'aerial-rays': rays } = (await reopen(logIn(folder))).summary().scoreboard.track.detectors;
    rows.push([all.falsePositives, all.unseen, rays.unseen, all.km === rays.km]);
  }
  expect(rows).toEqual([
    [1, 1, 1, true],
    [2, 0, 2, false],
  ]);
});

test('labels score it, but only on the sessions that have its answers', async () => {
  const log = freshLog();
  await score(log, 'detector', 'Tall box', tall);
  const draw = createDraw({ ...DEFAULT_DRAW, scope: 'track' });
  for (const each of [log, logIn(copyOf(path.join(FIXTURES, 'v1/sessions/course')))])
    draw.add(await readSessionPool(each, ignore));
  const set = parseLabelSet(JSON.parse(JSON.stringify(draw.finish().set)), 'set.json');
  const label = ({ session, stretch }) => said('model-a', stretch.id, 'passable', { session, scope: 'track' });
  const { scoreboard } = labelFindings(set, set.items.map(label)).track;
  expect(scoreboard['Tall box']).toMatchObject({ falsePositives: 2, trueNegatives: 1, unseen: 3, km: 0.2 });
});

test('a released sweep gains a metric, and never pools two versions of it', async () => {
  const sweep = await openSweep(copyOf(path.join(FIXTURES, 'v1/sweep')));
  const logOf = (cell) => logIn(path.join(sweep.folder, `runs/cell-00${cell}-seed-0001`));
  await score(logOf(1), 'metric', 'level', () => -2.5);
  await score(logOf(2), 'metric', 'level', () => 4, { sha256: 'b'.repeat(64) });
  const mixed = await readSweepResults(sweep);
  expect(mixed.cells.map(({ estimates }) => estimates['measures.level'].value)).toEqual([-2.5, null]);
  expect(mixed.warnings.join()).toContain('The metric level had other code or parameters in 1 run');
  const [a, b] = cellsOf(sweep.plan).map((cell) => ({ sweep, cell }));
  const { settings, differences } = await STUDY_TASKS.compare({ a, b }, ignore);
  expect(settings.map(({ key }) => key)).toContain('scorers.metric level');
  expect(differences.find(({ measure }) => measure.key === 'measures.level').difference.value).toBe(6.5);
});

test('a sweep follows answers that were deleted and given again', async () => {
  const sweep = await openSweep(copyOf(path.join(FIXTURES, 'v1/sweep')));
  const [run] = runsOf(sweep.plan);
  const values = [];
  for (const value of [1, 2]) {
    rmSync(path.join(runFolder(sweep, run), 'answers.jsonl'), { force: true });
    await score(logIn(runFolder(sweep, run)), 'metric', 'level', () => value);
    await refreshResult(sweep, run);
    values.push((await readRunResult(sweep, run)).summary.measures.level.value);
  }
  expect(values).toEqual([1, 2]);
});

test('a parameter that a sweep varies is refused, and a plug-in that keeps failing is dropped', async () => {
  const file = path.join(scratchFolder(), 'broken.py');
  writeFileSync(file, 'def detect(stretch, world, params):\n    return 1 / 0\n');
  const request = { scorers: await openScorers({ detector: [file] }), overrides: {}, flags: [] };
  const reporter = { warn: ignore, onProgress: ignore };
  const runs = [1, 2, 3, 4, 5].map(() => ({ log: freshLog() }));
  const { errors } = await scoreTargets([{ sweep: null, runs }], request, reporter);
  expect(errors.map((error) => /ZeroDivisionError|the last 2 runs/.exec(error)[0])).toEqual([
    ...Array(3).fill('ZeroDivisionError'),
    'the last 2 runs',
  ]);
  const sweep = { folder: 'sweep', plan: { vary: { 'detectors.tall.height': [1, 2] }, conditions: [] } };
  const fixed = { ...request, overrides: { 'detectors.tall.height': 3 } };
  await expect(scoreTargets([{ sweep, runs }], fixed, reporter)).rejects.toThrow('varies detectors.tall.height');
});

test('a parameter that a session was run with is kept with a note, or refused if the plug-in no longer takes it', async () => {
  const log = freshLog();
  const [header, ...events] = readFileSync(log, 'utf8').split('\n');
  const { config, ...rest } = JSON.parse(header);
  writeFileSync(
    log,
    [JSON.stringify({ ...rest, config: { ...config, detectors: { tall: { height: 8 } } } }), ...events].join('\n'),
  );
  const target = { sweep: null, runs: [{ log }] };
  const request = (max, overrides = {}) => ({
    scorers: { detectors: [{ name: 'tall', params: { height: { default: 3, min: 0, max } } }] },
    overrides,
  });
  const heightFor = async (given) => withParams(given, (await reduceLog(log)).header.config)[0].scorer.params.height;
  expect(await checkParams(target, request(9))).toEqual([expect.stringMatching(/height=8, and keeps.*default of 3/)]);
  expect(await heightFor(request(9))).toBe(8);
  await expect(checkParams(target, request(5))).rejects.toThrow(/height=8, but the plug-in now expects .*5/);
  const lowered = request(5, { 'detectors.tall.height': 4 });
  expect([await checkParams(target, lowered), await heightFor(lowered)]).toEqual([[], 4]);
});

const SESSION = {
  log: 'run/session.jsonl',
  sessionId: 'id',
  seed: 1,
  stretches: new Map([
    ['s50', 51],
    ['s100', 101],
    ['s150', 152],
  ]),
};

const flagsOf = async (text, sessions = [SESSION]) =>
  importFlags({ name: 'mine.csv', bytes: Buffer.from(text) }, sessions);

test('flags read the same however they are saved, and a stretch without one is named', async () => {
  const clean = await flagsOf('stretch,flag\ns50,true\ns100,false\n');
  expect(clean.warnings).toEqual(['run: mine has no answer in either scope for s150. They count as unseen.']);
  expect(clean.lines.get(SESSION.log)[0].answers.map(({ value }) => value)).toEqual([true, true, false, false]);
  for (const text of [
    '\uFEFFMy flags\r\nStretch;Note;Flag\r\nS50;a, b;WAHR\r\ns100;;FALSCH\r\ns150;;\r\n',
    'stretch\tscope\tscore\ns50\tcorridor\t1,0\ns50\ttrack\t1\ns100\tboth\t0\n',
    'stretch,flag.corridor,flag_track\ns50,yes,1\ns100,no,0\n',
  ]) {
    expect(await flagsOf(text)).toEqual(clean);
  }
});

test('every bad row of a file of flags is named', async () => {
  const error = await flagsOf('stretch,flag\ns50,maybe\ns100,1.5\ns99,1\ns150,1\ns150,0\n,1\n').catch(
    ({ message }) => message,
  );
  for (const expected of [
    /row 2.*"maybe"/,
    /row 3.*"1.5"/,
    /row 4.*"s99"/,
    /row 6: s150 is also in row 5/,
    /row 7.*empty/,
  ]) {
    expect(error).toMatch(expected);
  }
  const two = [SESSION, { ...SESSION, log: 'other/session.jsonl', sessionId: 'other' }];
  await expect(flagsOf('stretch,flag\ns50,1\n', two)).rejects.toThrow('it fits 2 sessions');
  const { lines } = await flagsOf('session,stretch,flag\nother,s50,1\n', two);
  expect([...lines.values()].map(([{ answers }]) => answers.length)).toEqual([0, 2]);
});
