import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { runOutrider } from '../support/cli';
import { expect, test } from '../support/fixture';
import { pdfText } from '../support/window';

test('check --out writes a PDF that leads with the answer, and a CSV file', async ({ folder }) => {
  for (const name of ['boulder.json', 'long-pit.json']) {
    cpSync(path.join(ROOT, 'resources/courses', name), path.join(folder, 'levels', name));
  }
  const csv = path.join(folder, 'levels/verdicts.csv');
  const check = () => runOutrider(['check', 'levels', '--out', 'levels', '--json'], folder);

  writeFileSync(csv, 'my own notes');
  expect(check()).toMatchObject({ status: 2, stderr: expect.stringContaining('is not from a check') });
  expect(readFileSync(csv, 'utf8')).toBe('my own notes');

  // An earlier check's file is replaced, and is not taken for a course.
  writeFileSync(csv, 'file,track,stoppedAt\n');
  const { status, stdout } = check();
  expect(status).toBe(0);
  const { courses } = JSON.parse(stdout);
  const { data } = Papa.parse(readFileSync(csv, 'utf8').trim(), { header: true, dynamicTyping: true });
  expect(data).toMatchObject([
    { file: courses[0].file, track: 'passable', corridor: 'impassable', stoppedAt: null, preset: 'default' },
    { file: courses[1].file, track: 'impassable', stoppedAt: courses[1].stoppedAt, impassableStretches: 1 },
  ]);
  const text = await pdfText(path.join(folder, 'levels/report.pdf'));
  expect(text.slice(0, 500)).toMatch(/1 passable, 1 impassable, 0 undecided.*track scope.*The player is 1.0 m wide/s);
  expect(text).toMatch(/long-pit.json: impassable.*From the side.*Stopped at.*boulder.json: passable/s);
});
