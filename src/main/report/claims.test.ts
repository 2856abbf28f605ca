import { readFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { labelFindings } from '../../core/runner/evaluation/labels/findings';
import { courseOf, headerOf } from '../../core/testing/record';
import { renderSetReport } from '../documents';
import { recordSession } from '../headless';
import { readLabelSet } from '../labels/sources';
import { LABEL_TASKS } from '../tasks/labels';
import { scratchFolder } from '../testing/scratch';
import { renderPdf } from './pdf';

const inRepository = (name) => path.join(import.meta.dirname, '../../..', name);
const textOf = async (pdf) => (await extractText(new Uint8Array(pdf), { mergePages: true })).text.replace(/\s+/g, ' ');

async function reportOnWall(set) {
  const course = courseOf({ obstacles: [{ position: [1.6, 3, 60], size: [22, 6, 1] }] });
  const results = await recordSession(headerOf({ course, distance: 100, set }), scratchFolder());
  return textOf(await renderPdf(results.report()));
}

test('with both agents off, the report credits the detectors with nothing', async () => {
  const text = await reportOnWall({ 'aerial.enabled': false, 'ground.enabled': false });
  expect(text).toContain('Nothing was scanned, and 1 stretch cannot be passed in the corridor');
  expect(text).toContain('No detector looked at the true blockages.');
  expect(text).toContain('The player came to 1 true blockage, of which 1 was still impassable.');
  expect(text).not.toMatch(/escaped|every detector missed|Scoreboard, |Ground agent warps/);
});

test('with one agent off, its detectors are called off, and the report says how to cite Outrider', async () => {
  const text = await reportOnWall({ 'ground.enabled': false });
  expect(text).toContain('Of the 1 true blockage that the detectors examined, none escaped every detector.');
  expect(text).toContain('ground-navmesh off');
  const { title, version, authors, references } = parse(readFileSync(inRepository('CITATION.cff'), 'utf8'));
  expect(text).toContain(`${authors[0].name}. ${title}, version ${version}.`);
  expect(text).toContain(`“${references[0].title}”. arXiv:2605.01783.`);
});

test("a label set's report has the false positives, the agreement and the scoreboard", async () => {
  const file = inRepository('fixtures/v1/label-set.json');
  const findings = await LABEL_TASKS.labelFindings({ kind: 'set', file }, () => {});
  const text = await textOf(await renderSetReport(file, findings));
  // The two annotators differ on one of three stretches, and one of them always says blocked.
  expect(text).toMatch(/Percent agreement 66\.7% .* 2 of 3 pairs Cohen’s κ 0\.000/);
  expect(text).toMatch(/False positives by label 33\.3% .* 1 of 3 flagged/);
  for (const part of ['False-positive rate', 'Scoreboard by label', 'model-a', 'How to cite']) {
    expect(text).toContain(part);
  }
  const unlabelled = await textOf(await renderSetReport(file, labelFindings(await readLabelSet(file), [])));
  expect(unlabelled).toContain('Nobody has labelled this set yet');
  expect(unlabelled).not.toContain('%');
});
