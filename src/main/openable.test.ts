import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findLevels, identifyOpenable } from './openable';

const sample = (name) => path.resolve('fixtures/v1', name);

test.each([
  ['sessions/train', 'session', 'sessions/train/session.jsonl'],
  ['sessions/train/session.jsonl', 'session', 'sessions/train/session.jsonl'],
  ['sweep', 'sweep', 'sweep'],
  ['sweep/plan.json', 'sweep', 'sweep'],
  ['label-set.json', 'label-set', 'label-set.json'],
  ['course.json', 'course', 'course.json'],
  ['course.csv', 'course', 'course.csv'],
])('%s opens as a %s', async (given, kind, opened) => {
  expect(await identifyOpenable(`fixtures/v1/${given}`)).toEqual({ kind, path: sample(opened) });
});

test.each([
  ['config.json', 'found the format "outrider-config", expected a session, a sweep, a label set or a course'],
  ['summaries.json', 'found JSON with no "format"'],
  ['config.yaml', 'found another kind of file'],
  ['props', 'found a folder without session.jsonl, plan.json or a course'],
  ['label-set.labels.jsonl', 'outrider-session'],
  ['missing', 'there is no such file or folder'],
])('%s is refused', async (given, reason) => {
  await expect(identifyOpenable(sample(given))).rejects.toThrow(reason);
});

test('a course is recognised as Windows saves it, in UTF-16 with a name in capitals', async () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'outrider-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'LEVEL.JSON');
  writeFileSync(file, `\ufeff${readFileSync(sample('course.json'), 'utf8')}`, 'utf16le');
  expect(await identifyOpenable(file)).toEqual({ kind: 'course', path: file });
});

test('folders of courses, and the courses among several files, are levels to check', async () => {
  const folder = path.resolve('resources/courses');
  expect(await identifyOpenable(folder)).toEqual({ kind: 'levels', path: folder });
  const [course, broken, ...others] = ['course.csv', 'summaries.json', 'sweep', 'label-set.json'].map(sample);
  expect(await findLevels([folder, course, broken, ...others])).toEqual([folder, course, broken]);
});
