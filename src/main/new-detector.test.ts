// Follows the recipe in docs/development.md: one more line in the list, and the detector appears everywhere.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { extractText } from 'unpdf';
import { beforeAll, expect, test, vi } from 'vitest';
import { DETECTOR_NAMES } from '../core/runner/detectors/lookup';
import { checkCourse } from '../core/runner/evaluation/check/check-course';
import { labelFindings } from '../core/runner/evaluation/labels/findings';
import { createDraw, DEFAULT_DRAW, parseLabelSet } from '../core/runner/evaluation/labels/label-set';
import { said } from '../core/runner/evaluation/labels/testing/made-up';
import { PAPER_ROWS } from '../core/runner/evaluation/truth/scoreboard';
import { PAPER_DETECTORS } from '../core/runner/model/events';
import { runnerScenario } from '../core/runner/scenario';
import { courseOf, headerOf, services } from '../core/testing/record';
import { entryJson, entryText } from './cli/check-output';
import { recordSession } from './headless';
import { readLabels, setStore } from './labels/label-store';
import { readLabelSet, readSessionPool } from './labels/sources';
import { renderPdf } from './report/pdf';
import { reduceLog } from './storage/log-reader';
import { logIn } from './storage/session-folder';
import { openSweep } from './sweep/folder';
import { readSweepResults } from './sweep/read';
import { scratchFolder } from './testing/scratch';

vi.mock('../core/runner/detectors/list', async (original) => {
  const tall = {
    name: 'tall-box',
    definition: 'Flags an object over 2 m high whose centre is between the edges.',
    detect: ({ objects }, { edges: [left, right] }) =>
      objects.some(({ size, position: [x] }) => size[1] > 2 && x >= left && x <= right),
  };
  return { DETECTORS: [...(await original<{ DETECTORS: object[] }>()).DETECTORS, tall] };
});

const fixture = (name) => path.join(import.meta.dirname, '../../fixtures/v1', name);
const ignore = () => {};
const textOf = async (report) =>
  (await extractText(new Uint8Array(await renderPdf(report)), { mergePages: true })).text.replace(/\s+/g, ' ');
const cells = (score) => [score.truePositives, score.falsePositives, score.falseNegatives, score.trueNegatives];

function rowsOf(results, name) {
  const { columns, rows } = results.tables().find((table) => table.name === name);
  return [...rows()].map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

//             the paper's five   tall-box      verdict
// wall        flag               both scopes   impassable
// hurdle      flag               neither       passable
// bystander   clear              track only    passable
const OBSTACLES = [
  { position: [1, 3, 50.5], size: [26, 6, 1] },
  { position: [1, 0.35, 100.25], size: [26, 0.7, 0.5] },
  { position: [8, 2, 151], size: [2, 4, 2] },
];
const course = courseOf({ ground: [{ x: [-9, 12], z: [0, 200] }], obstacles: OBSTACLES });
const record = (folder, more = {}) =>
  recordSession({ ...headerOf({ course, set: { 'aerial.removal': 'none' } }), ...more }, folder);

let results: Awaited<ReturnType<typeof record>>;
let pool: Awaited<ReturnType<typeof readSessionPool>>;

beforeAll(async () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'outrider-'));
  results = await record(folder);
  pool = await readSessionPool(logIn(folder), ignore);
  rmSync(folder, { recursive: true });
});

test('names can serve as JSON keys and scoreboard rows', () => {
  const rows = [...PAPER_ROWS, ...DETECTOR_NAMES.slice(PAPER_DETECTORS.length)];
  expect(DETECTOR_NAMES.slice(0, PAPER_DETECTORS.length)).toEqual(PAPER_DETECTORS);
  expect(new Set(rows).size).toBe(rows.length);
  for (const name of rows) expect(name).toMatch(/^[a-z][a-z0-9-]*$/);
});

test('it is scored in each scope, and stays out of the unions', () => {
  const { corridor, track } = results.summary().scoreboard;
  expect(cells(corridor.detectors['tall-box'])).toEqual([1, 0, 0, 2]);
  expect(cells(track.detectors['tall-box'])).toEqual([1, 1, 0, 1]);
  expect(track.detectors['tall-box']).toMatchObject({ km: 0.2, falseAlarmsPerKm: 5 });
  expect(cells(track.detectors.any)).toEqual([1, 1, 0, 1]);
});

test('it is in the dashboards, the dialogs, the CSV files and the PDF', async () => {
  const { details, caveats } = results.dashboard();
  expect(details.find(({ key }) => key === 'scoreboard.track.detectors.tall-box.precision').value).toBe(0.5);
  expect(caveats.join()).toContain('Scored separately');
  expect(results.queries.scoreboard().scores.track.detectors).toHaveProperty('tall-box');
  expect(results.queries.stretch('s150').flaggedBy).toContain('tall-box (track)');
  expect(rowsOf(results, 'scoreboard').filter(({ detector }) => detector === 'tall-box')).toHaveLength(2);
  expect(rowsOf(results, 'stretches')[2]).toMatchObject({
    flaggedBy: '',
    'flags.tall-box.corridor': false,
    'flags.tall-box.track': true,
  });
  const text = await textOf(results.report());
  expect(text).toContain('tall-box 1 1 0 1');
  expect(text).toContain('Flags an object over 2 m high');
});

test('a sweep can estimate it, and a released sweep has no value for it', async () => {
  const key = 'scoreboard.track.detectors.tall-box.precision';
  const measure = runnerScenario.measures.find((each) => each.key === key);
  expect(measure.observe(results.summary())).toEqual({ count: 1, total: 2 });
  const swept = await readSweepResults(await openSweep(fixture('sweep')));
  for (const cell of swept.cells) expect(cell.estimates[key].value).toBeNull();
});

test('check reports it in flags, but not in flaggedBy', async () => {
  const { config, content } = headerOf({ course });
  const entry = {
    file: 'course.json',
    error: null,
    check: await checkCourse({ course, config, catalogue: content.catalogue }, services.clock),
  };
  expect(entryJson(entry).stretches.slice(1)).toMatchObject([
    { flags: { 'aerial-rays': { corridor: true, track: true }, 'tall-box': { corridor: false, track: false } } },
    { flaggedBy: [], flags: { 'aerial-rays': { track: false }, 'tall-box': { corridor: false, track: true } } },
  ]);
  expect(entryText(entry)).toContain('tall-box (track)');
});

test('labels score it, but only on the sessions that it watched', async () => {
  // A copy, since opening a released session stores new verdicts beside it.
  const copy = scratchFolder();
  cpSync(fixture('sessions/course'), copy, { recursive: true });
  const released = await readSessionPool(logIn(copy), ignore);
  const draw = createDraw({ ...DEFAULT_DRAW, scope: 'track' });
  for (const each of [pool, released]) draw.add(each);
  const set = parseLabelSet(JSON.parse(JSON.stringify(draw.finish().set)), 'set.json');
  const label = ({ session, stretch }) => said('model-a', stretch.id, 'passable', { session, scope: 'track' });
  const { labelled, scoreboard } = labelFindings(set, set.items.map(label)).track;
  expect(labelled).toMatchObject({ flagged: 5, unflagged: 1 });
  expect(scoreboard['tall-box']).toMatchObject({ falsePositives: 2, trueNegatives: 1, unseen: 3, km: 0.2 });

  // Its flags fall in both strata, so the flagged one alone gives it no precision.
  const flagged = pool.items.filter(({ flaggedBy }) => flaggedBy.length > 0);
  const partial = labelFindings(pool, flagged.map(label)).track.scoreboard;
  expect([partial.any.precision.value, partial['tall-box'].precision.value]).toEqual([0, null]);
});

test('released sessions and label sets keep their digests, and have no row for it', async () => {
  const log = logIn(fixture('sessions/course'));
  const { digest, scoreboard, labels } = (await reduceLog(log)).results.summary();
  const set = fixture('label-set.json');
  const ofSet = labelFindings(await readLabelSet(set), await readLabels(setStore(set)));
  for (const board of [scoreboard.track.detectors, labels.corridor.scoreboard, ofSet.corridor.scoreboard]) {
    expect(Object.keys(board)).toEqual(PAPER_ROWS);
  }
  expect(digest).toBe(JSON.parse(readFileSync(fixture('summaries.json'), 'utf8')).course.digest);
});

test('the list changes no digest, and a name that this version lacks is left out with a caveat', async () => {
  const other = await record(scratchFolder(), { detectors: [...PAPER_DETECTORS, 'future'] });
  expect(other.summary().digest).toBe(results.summary().digest);
  expect(Object.keys(other.summary().scoreboard.track.detectors)).toEqual(PAPER_ROWS);
  expect(other.dashboard().caveats.join()).toContain('"future" watched this session');
  expect(await textOf(other.report())).toContain('"future" watched this session');
});
