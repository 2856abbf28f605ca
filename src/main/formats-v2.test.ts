// Samples of the files and keys that came after the first release. They must always open, as those of fixtures/v1 must.
// The tests in sweep/ open the samples of a generator's sweep and of a tuning.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { currentDecisions } from '../core/runner/evaluation/labels/decisions';
import { ORACLE_VERSION } from '../core/runner/oracle/verdict';
import { plugInFileIn } from '../core/sweep/plan';
import { readFlagsCsv } from '../formats/flags-csv';
import { openContent } from './content/files';
import { readLabels, sessionStore, setStore } from './labels/label-store';
import { linkedTo } from './labels/links';
import { readLabelSet } from './labels/sources';
import { openPlugIn } from './plug-ins/registry';
import { openLog, reduceLog } from './storage/log-reader';
import { logIn } from './storage/session-folder';
import { openSweep } from './sweep/folder';
import { checkCopies } from './sweep/plug-ins';

const fixture = (name) => path.join(import.meta.dirname, '../../fixtures/v2', name);
const [LOG, SET] = [logIn(fixture('session')), fixture('label-set.json')];

test('a session with its answers, verdicts and difficulty', async () => {
  const { scorers, measures, oracle, difficulty, scoreboard } = (await reduceLog(LOG)).results.summary();
  expect(scorers).toMatchObject({
    detectors: { reach: { answered: 6, missing: 0 }, flags: { answered: 6, imported: true } },
    metrics: { count: { missing: 0, unit: 'objects' } },
  });
  expect(measures.count.count).toBe(3);
  // A later oracle ignores the stored verdicts.
  if (ORACLE_VERSION > 2) return;
  expect(oracle).toMatchObject({ corridor: { passable: 2, impassable: 1 }, track: { passable: 3 } });
  expect(difficulty).toMatchObject({ successRate: { total: 3 }, window: { count: 2.36 } });
  expect(scoreboard.corridor.detectors.flags).toMatchObject({ truePositives: 1, falsePositives: 1, trueNegatives: 1 });
});

test.each([
  ['a session', sessionStore(LOG)],
  ['a label set', setStore(SET)],
])('the labels of %s, after an import and a renaming', async (_, store) => {
  const { labels } = currentDecisions(await readLabels(store));
  expect(labels.map(({ annotator, stretch, verdict }) => `${annotator} ${stretch} ${verdict}`).sort()).toEqual([
    'model-a s33 passable',
    'model-a s89 blocked',
    'model-b s33 blocked',
    'model-b s89 blocked',
  ]);
});

test("a label set with added detectors' flags, and its link to the session", async () => {
  const { oracleVersion, items } = await readLabelSet(SET);
  expect(oracleVersion).toBe(2);
  expect(items.find(({ stretch }) => stretch.id === 's89').flags.reach).toEqual({ corridor: true, track: false });
  expect(await linkedTo({ kind: 'set', file: SET })).toEqual([{ kind: 'session', file: LOG }]);
});

test('a course with a hazard and a tilted wedge', async () => {
  const { source } = await openContent({ course: fixture('course.json') }, () => {});
  expect(source.course.obstacles).toMatchObject([{ hazard: true }, { shape: 'wedge', pitch: 2, roll: 3 }, {}]);
});

test('flags as CSV', () => {
  const problems = [];
  const rows = readFlagsCsv(readFileSync(fixture('flags.csv')), 'flags.csv', 'flags', problems);
  expect([problems, rows.length, Object.fromEntries(rows[2].values)]).toEqual([[], 3, { corridor: 0.9, track: 0.2 }]);
});

test("a manifest's program speaks the protocol, and has the hash that the session stored", async () => {
  const { metrics } = (await openLog(LOG)).header.content;
  expect([await openPlugIn('metric', fixture('plug-ins/count.json'))]).toEqual(metrics);
});

test('a sweep with the copy of a metric', async () => {
  const { plan } = await openSweep(fixture('metric-sweep'));
  await checkCopies(plan);
  const copy = plugInFileIn(plan, { kind: 'metric', info: plan.content.metrics[0] });
  expect(readFileSync(copy, 'utf8')).toBe(readFileSync(fixture('plug-ins/count.json'), 'utf8'));
});
