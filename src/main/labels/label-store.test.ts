import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { currentDecisions } from '../../core/runner/evaluation/labels/decisions';
import { labelLineSchema } from '../../core/runner/evaluation/labels/label';
import { said, undoOf } from '../../core/runner/evaluation/labels/testing/made-up';
import { toJsonLines } from '../storage/lines';
import { readSideFiles } from '../storage/side-files';
import { scratchFolder } from '../testing/scratch';
import { damageWarnings, readLabels, recordLabel, sessionStore } from './label-store';

const newStore = () => sessionStore(path.join(scratchFolder(), 'session.jsonl'));
const linesIn = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function draft(...given) {
  const { format, version, id, time, ...rest } = said(...given);
  return rest;
}

test('a file cut at any byte keeps every whole label, and is whole again after the next', async () => {
  const store = newStore();
  const labels = [said('Ann', 's100', 'blocked'), said('Ann', 's200', 'passable', { note: '€€' })];
  const bytes = Buffer.from(toJsonLines(labels));
  const [start, euro] = [bytes.indexOf('\n') + 1, bytes.indexOf('€')];
  const awkward = [start - 1, start, start + 1, euro + 1, euro + 2, bytes.length - 2, bytes.length - 1];
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), async (cut) => {
      writeFileSync(store.label, bytes.subarray(0, cut));
      const kept = labels.filter((label) => bytes.subarray(0, cut).includes(JSON.stringify(label)));
      expect(await readLabels(store)).toEqual(kept);
      const added = await recordLabel(store, draft('Ben', 's100', 'unsure'));
      expect(linesIn(store.label)).toEqual([...kept, added]);
    }),
    { seed: 1, numRuns: 40, examples: awkward.map((cut) => [cut]) },
  );
}, 30_000);

test('damage before the last line, or a newer version, is refused and left as it is', async () => {
  const store = newStore();
  const line = said('Ann', 's100', 'blocked');
  for (const [text, message] of [
    [`{"form\n${toJsonLines([line])}`, 'line 1: found'],
    [toJsonLines([line, { ...line, version: 2 }]), 'line 2 is outrider-label version 2'],
  ]) {
    writeFileSync(store.label, text);
    await expect(recordLabel(store, draft('Ben', 's100', 'unsure'))).rejects.toThrow(message);
    expect(readFileSync(store.label, 'utf8')).toBe(text);
  }
});

test('writers that race to repair a torn line, behind a dead writer’s lock, lose nothing', {
  timeout: 30_000,
}, async () => {
  const store = newStore();
  writeFileSync(store.label, '{"format":"outr');
  mkdirSync(path.join(path.dirname(store.label), '.labels.jsonl.lock'));
  // Makes the wait for the dead writer five times as short.
  const now = performance.now.bind(performance);
  const start = now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + Math.min(4 * (now() - start), 3000));
  onTestFinished(() => clock.mockRestore());
  const lines = await Promise.all(
    Array.from({ length: 12 }, (_, i) => recordLabel(store, draft(`P${i}`, 's100', 'blocked'))),
  );
  expect(new Set(linesIn(store.label))).toEqual(new Set(lines));
});

test('a new label stands over one from a clock that runs ahead, and adjudications have their own file', async () => {
  const store = newStore();
  writeFileSync(store.label, toJsonLines([{ ...said('Ann', 's100', 'blocked'), time: '2999-01-01T00:00:00Z' }]));
  const revised = await recordLabel(store, draft('Ann', 's100', 'passable'));
  const settled = await recordLabel(store, draft('Cy', 's100', 'blocked', { kind: 'adjudication' }));
  expect(currentDecisions(await readLabels(store)).labels).toEqual([revised]);
  expect(linesIn(store.adjudication)).toEqual([settled]);
});

test.each(['label', 'adjudication'])(
  'a mistyped last %s is kept aside by the next write, with a warning',
  async (kind) => {
    const store = newStore();
    const mistyped = JSON.stringify(said('Zoë', 's200', 'blocked', { kind })).replace('"blocked"', 'blocked');
    writeFileSync(store[kind], toJsonLines([said('Ann', 's100', 'blocked', { kind })]) + mistyped);
    const aside = store[kind].replace('.jsonl', '.damaged.txt');
    expect(await damageWarnings(store)).toEqual([expect.stringContaining('line 2 is cut short or mistyped')]);
    await recordLabel(store, draft('Ben', 's100', 'unsure', { kind }));
    expect(readFileSync(aside, 'utf8')).toBe(`${mistyped}\n`);
    expect(linesIn(store[kind]).map(({ annotator }) => annotator)).toEqual(['Ann', 'Ben']);
    expect(await damageWarnings(store)).toEqual([expect.stringContaining(`kept in ${aside}`)]);
  },
);

test('whoever has judged a stretch with its flags shown is not blind there, in any scope, even after an undo', async () => {
  const store = newStore();
  const open = said('Ann', 's100', 'blocked', { blind: false, scope: 'track' });
  writeFileSync(store.label, toJsonLines([open, undoOf(open)]));
  await recordLabel(store, draft('Cy', 's200', 'blocked', { kind: 'adjudication', blind: false }));
  const blindness = [];
  for (const [name, stretch] of [
    ['ann', 's100'],
    ['Ann', 's200'],
    ['Cy', 's200'],
    ['Cy', 's100'],
  ]) {
    blindness.push((await recordLabel(store, draft(name, stretch, 'passable'))).blind);
  }
  expect(blindness).toEqual([false, true, false, true]);
});

test('a session’s results read labels saved as UTF-16, as the store does', async () => {
  const log = path.join(scratchFolder(), 'session.jsonl');
  const line = said('Ann', 's100', 'blocked', { note: '森' });
  writeFileSync(sessionStore(log).label, `\ufeff${toJsonLines([line])}`, 'utf16le');
  const take = vi.fn();
  const { format, version } = line;
  await readSideFiles(
    [{ name: 'labels.jsonl', format, version, schema: labelLineSchema, isDerived: false, take }],
    log,
  );
  expect(take.mock.calls).toEqual([[line]]);
  expect(await readLabels(sessionStore(log))).toEqual([line]);
});
