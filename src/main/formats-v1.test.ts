// Files of version 1 must always open. Mend the reader, never the fixture: docs/development.md says how formats change.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolveConfig } from '../core/registry/presets';
import { annotatorAgreement } from '../core/runner/evaluation/labels/agreement';
import { currentDecisions } from '../core/runner/evaluation/labels/decisions';
import { ORACLE_VERSION } from '../core/runner/oracle/verdict';
import { parseTables } from '../core/scenery/read-tables';
import { ticksToSeconds } from '../core/session/time';
import { checkPlan } from '../core/sweep/check';
import { runsOf } from '../core/sweep/grid';
import { readConfig } from '../formats/config-file';
import { openContent } from './content/files';
import { verifyLog } from './headless';
import { parseLabelFile } from './labels/label-file';
import { readLabels, sessionStore, setStore } from './labels/label-store';
import { readLabelSet } from './labels/sources';
import { openReplay } from './replay/open-replay';
import { readUserJson } from './storage/files';
import { openLog, reduceLog } from './storage/log-reader';
import { readNotes } from './storage/notes';
import { logIn } from './storage/session-folder';
import { missingRuns, openSweep, runFolder } from './sweep/folder';
import { readPlanFile } from './sweep/plan-file';
import { readSweepResults } from './sweep/read';

const fixture = (name) => path.join(import.meta.dirname, '../../fixtures/v1', name);
const logOf = (name) => logIn(fixture(`sessions/${name}`));
const ignore = () => {};

// The release's intervals were too narrow, so every figure but those must stay. `frameTime.interval` is no such interval.
const SUMMARIES = JSON.parse(readFileSync(fixture('summaries.json'), 'utf8'), (_, value) => {
  if (value?.method === undefined) return value;
  const { interval, method, ...figures } = value;
  return figures;
});

describe.each(['spawner', 'course', 'generator', 'played', 'train'])('the %s session', (name) => {
  test('gives the figures that it gave, verdicts included, and its replay opens', async () => {
    const { results } = await reduceLog(logOf(name));
    const { oracle, ...figures } = SUMMARIES[name];
    // A later oracle ignores the stored verdicts.
    expect(results.summary()).toMatchObject(ORACLE_VERSION === 1 ? { ...figures, oracle } : figures);
    const { index } = await openReplay(logOf(name), { mayCache: false });
    expect(ticksToSeconds(index.spans.at(-1).lastTick)).toBeCloseTo(SUMMARIES[name].seconds);
  });

  test('is simulated again to its digest, or names the newer simulation version', async () => {
    const verification = await verifyLog(logOf(name), ignore);
    // golden-digests.test.ts holds the digests of later versions.
    if (verification.outcome === 'other-version') expect(verification.current).toBeGreaterThan(1);
    else expect(verification).toMatchObject({ outcome: 'match', complete: true, digest: SUMMARIES[name].digest });
  });
});

test('the played session holds keys, a live change and frames', async () => {
  const types = [];
  for await (const batch of (await openLog(logOf('played'))).batches())
    types.push(...batch.map((one) => one.event.type));
  expect(types).toEqual(expect.arrayContaining(['keys', 'setting', 'frames']));
});

test('notes', async () => {
  expect(await readNotes(logOf('course'))).toEqual({
    name: 'Log, wall and pit',
    notes: 'Its labels are model-labelled samples of the format.',
  });
});

const brief = (labels) => labels.map(({ annotator, stretch, verdict }) => `${annotator} ${stretch} ${verdict}`).sort();
const LABELS = [
  'model-a s130 blocked',
  'model-a s40 passable',
  'model-a s85 blocked',
  'model-b s130 blocked',
  'model-b s40 blocked',
  'model-b s85 blocked',
];

test.each([
  ['a session', sessionStore(logOf('course'))],
  ['a label set', setStore(fixture('label-set.json'))],
])('the labels of %s, with an undo and an adjudication', async (_, store) => {
  const lines = await readLabels(store);
  const { labels, independent, adjudications } = currentDecisions(lines);
  expect(lines).toHaveLength(9);
  expect(brief(labels)).toEqual(LABELS);
  expect(brief(adjudications)).toEqual(['model-c s40 passable']);
  expect(annotatorAgreement(independent).percentAgreement).toBeCloseTo(2 / 3);
});

test('labels as CSV', () => {
  const { labels } = parseLabelFile({ name: 'labels.csv', bytes: readFileSync(fixture('labels.csv')) }, 'track');
  const lines = labels.map(({ line }) => line);
  expect(brief(lines)).toEqual(LABELS);
  expect(lines).toContainEqual(
    expect.objectContaining({ session: SUMMARIES.course.sessionId, scope: 'corridor', cause: 'jumpable' }),
  );
});

test('a label set', async () => {
  const { scope, sessions, items } = await readLabelSet(fixture('label-set.json'));
  expect([scope, sessions.map(({ id }) => id)]).toEqual(['corridor', [SUMMARIES.course.sessionId]]);
  expect(items.map(({ stretch }) => stretch.id).sort()).toEqual(['s130', 's40', 's85']);
});

test('a course in JSON, with a catalogue and its model', async () => {
  const files = { course: fixture('course.json'), catalogue: fixture('props/catalogue.json') };
  const { source, catalogue } = await openContent(files, ignore);
  expect(source).toMatchObject({
    course: {
      name: 'log, wall and pit',
      ground: [{ z: [0, 130] }, { z: [150, 200] }],
      obstacles: [{ name: 'log' }, { shape: 'wedge', size: [2, 2, 2], yaw: 30 }, { position: [1.5, 2, 85.5] }],
    },
  });
  expect(catalogue.themes).toMatchObject([{ name: 'yard', prefabs: [{ name: 'wedge' }, { name: 'crate' }] }]);
});

test('a course in CSV', async () => {
  const { source } = await openContent({ course: fixture('course.csv') }, ignore);
  const obstacles = [
    { name: 'pillar', shape: 'cylinder', position: [0, 1.5, 40], size: [1, 3, 1], yaw: 0 },
    { name: 'fence', shape: 'box', position: [-2, 0.5, 75], size: [6, 1, 0.2], yaw: 20 },
  ];
  expect(source).toMatchObject({ course: { obstacles } });
});

test.each(['config.json', 'config.yaml'])('%s', (name) => {
  const { preset, settings } = readConfig(readFileSync(fixture(name)), name, 'default');
  expect(preset).toBe('dense');
  expect(resolveConfig(preset, settings)).toMatchObject({ spawner: { density: 40 }, aerial: { removal: 'none' } });
});

test('scenery tables', async () => {
  expect(parseTables(await readUserJson(fixture('scenery.json')), 'scenery.json')).toMatchObject({
    lanes: [{ width: 6 }, { width: 12 }],
    items: [{ name: 'tent', copies: 60 }],
    materials: [{ name: 'grass' }],
    areas: [{ name: 'campsite', maxQueue: 3 }],
  });
});

test('a plan', async () => {
  const plan = await readPlanFile(fixture('plan.json'));
  expect(plan).toMatchObject({ name: 'Two densities', conditions: [{ name: 'wide' }], seeds: 1, distance: 30 });
  expect(checkPlan(plan)).toMatchObject({ cells: 2, runs: 2 });
});

test("a sweep's folder", async () => {
  const sweep = await openSweep(fixture('sweep'));
  expect(await missingRuns(sweep)).toEqual([]);
  const { cells } = await readSweepResults(sweep);
  expect(cells).toMatchObject([10, 30].map((density) => ({ values: { 'spawner.density': density }, runs: 1 })));
  for (const run of runsOf(sweep.plan)) {
    const { results } = await reduceLog(logIn(runFolder(sweep, run)));
    expect(readFileSync(fixture('sweep/runs.csv'), 'utf8')).toContain(results.summary().digest);
  }
});
