import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { readCsv } from '../../scripts/lib/sweep-files.mjs';
import { jsonOf, runOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

/** One fence across each tile: too high to jump, or low. */
const FENCES = `export default {
  name: 'Fences',
  params: { height: { default: 1, min: 0, max: 9 } },
  generate: ({ zStart, x: [left, right] }, random, { height }) => ({
    obstacles: [{ name: 'fence', position: [(left + right) / 2, height / 2, zStart + 40], size: [right - left, height, 0.5] }],
  }),
};`;
const SETTINGS = '--set terrain.maxAhead=300 --set ground.enabled=false --set terrain.xRange=[-2,2] --distance 20';

test('a sweep of a generator leads with its playability, and exports one table of each kind', async ({ folder }) => {
  writeFileSync(path.join(folder, 'fences.mjs'), FENCES);
  const run = (command) => runOutrider(command.split(' '), folder);
  const firstPage = async (file) =>
    (await extractText(new Uint8Array(readFileSync(path.join(folder, file))))).text[0].replace(/\s+/g, ' ');

  const sweep = run(`sweep --generator fences.mjs ${SETTINGS} --vary generator.params.height=8,0.5 --seeds 2 --out s`);
  const headline = 'Playable on the track: 0.0% at height=8 to 100.0% at height=0.5';
  expect(sweep.stdout.split('\n').slice(0, 3), sweep.stderr).toEqual([
    'Generator “Fences”',
    headline,
    'Impassable: 100.0% to 0.0% of stretches. Undecided: 0.0%.',
  ]);
  for (const text of [headline, 'Generator “Fences”', 'Undecided stretches (track)']) {
    expect(await firstPage('s/report.pdf')).toContain(text);
  }
  expect(readCsv(folder, 's/cells.csv').map((row) => row['oracle.track.passableShare'])).toEqual(['0', '1']);
  expect(readdirSync(path.join(folder, 's/charts'))).toEqual(
    expect.arrayContaining(['verdicts-on-the-track.svg', 'block-rate-aerial.svg']),
  );

  const one = 's/runs/cell-001-seed-0002';
  expect(run(`summary ${one}`).stdout).toMatch(/Generator “Fences”[\s\S]*Metrics\n +Playable, track +0\.0%/);
  jsonOf(folder, `report ${one} --out one.pdf`);
  expect(await firstPage('one.pdf')).toMatch(/Generator “Fences”, seed 2.* 0 of \d+ stretches \(0\.0%\) are playable/);

  rmSync(path.join(folder, 's/runs/cell-002-seed-0001'), { recursive: true });
  expect(run('export s --out all').stderr).toContain('leave out the 1 of 4 runs');
  jsonOf(folder, `export ${one} --out one`);
  const names = readdirSync(path.join(folder, 'one'));
  expect(readdirSync(path.join(folder, 'all'))).toEqual(names);
  const place = { cell: '1', 'set.generator.params.height': '8', seed: '2' };
  for (const name of names) {
    const rows = readCsv(folder, 'all', name).filter(({ cell, seed }) => cell === '1' && seed === '2');
    expect(rows, name).toEqual(readCsv(folder, 'one', name).map((row) => ({ ...place, ...row })));
  }
  const verdicts = readCsv(folder, 'all/stretches.csv').map(({ cell, seed, track }) => `${cell} ${seed} ${track}`);
  expect([...new Set(verdicts)]).toEqual(['1 1 impassable', '1 2 impassable', '2 2 passable']);
});
