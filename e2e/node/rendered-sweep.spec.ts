import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { sweepInChromium } from '../../scripts/lib/play-sweep.mjs';
import { runOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

test('one command plays a rendered sweep in a browser, and measures its frames', async ({ folder }) => {
  const [plan, out] = ['plan.json', 'sweep'].map((name) => path.join(folder, name));
  const fields = {
    settings: { 'oracle.enabled': false, 'ground.enabled': false },
    vary: { 'aerial.enabled': [true, false] },
    rendered: { width: 192, height: 108, quality: 'high' },
  };
  writeFileSync(plan, JSON.stringify({ format: 'outrider-plan', version: 1, seeds: 1, duration: 3, ...fields }));
  let printed = '';
  const stderr = {
    write(text) {
      printed += text;
    },
  };
  const play = () => sweepInChromium(['sweep', '--plan', plan, '--out', out], { stdout: 'ignore', stderr });
  expect(await play(), printed).toBe(0);

  const runs = Papa.parse(readFileSync(path.join(out, 'runs.csv'), 'utf8').trim(), { header: true }).data;
  expect(runs.map((run) => Number(run['frameTime.work.mean']) > 0)).toEqual([true, true]);
  expect(readFileSync(path.join(out, 'cells.csv'), 'utf8')).toContain('frameTime.interval.p95');
  const log = path.join(out, 'runs/cell-001-seed-0001/session.jsonl');
  expect(JSON.parse(readFileSync(log, 'utf8').split('\n')[0]).display).toMatchObject(fields.rendered);
  expect(runOutrider(['verify', log]).status).toBe(0);

  printed = '';
  expect(await play()).toBe(0);
  expect(printed).toContain('2 already finished');
  expect(printed).not.toContain('http://');
});
