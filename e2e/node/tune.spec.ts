import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { jsonOf, startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

const POSTS = `export default {
  params: { rows: { default: 0, min: 0, max: 40, integer: true } },
  generate: ({ zStart }, random, { rows }) => ({
    obstacles: Array.from({ length: 2 * rows }, (_, i) => ({ position: [8, 0.5, zStart + 5 + i], size: [0.5, 1, 0.5] })),
  }),
};`;

const OFF = ['oracle', 'scenery', 'aerial', 'ground'].map((group) => `--set ${group}.enabled=false`).join(' ');
const TUNE = `tune --generator posts.mjs ${OFF} --set terrain.maxAhead=400 --set navigation.ahead=300 --seeds 1 --distance 10`;

test('a tuning is stopped, moved and resumed, and its answer is confirmed on a new seed', async ({ folder }) => {
  writeFileSync(path.join(folder, 'posts.mjs'), POSTS);
  const command = `${TUNE} --vary generator.params.rows=0:40 --out first --target metrics.objectsPerTile`;
  expect(jsonOf(folder, `${command}s=26`, 2).error.message).toContain('Did you mean "metrics.objectsPerTile"?');
  expect(readdirSync(folder)).toEqual(['posts.mjs']);

  const stopped = startOutrider(`${command}=26`.split(' '), folder);
  await stopped.printed('stderr', /Trial 1: rows=20 gives 40/);
  await stopped.stop();
  expect(jsonOf(folder, `${command}=30`, 2).error.message).toContain('other ranges, seeds or goal');

  const moved = path.join(folder, 'moved');
  renameSync(path.join(folder, 'first'), moved);
  rmSync(path.join(folder, 'posts.mjs'));
  const firstLog = () => readFileSync(path.join(moved, 'runs/cell-001-seed-0001/session.jsonl'), 'utf8');
  const before = firstLog();
  const found = jsonOf(folder, 'tune --out moved');
  expect(found).toMatchObject({ met: true, settings: { 'generator.params.rows': 13 }, estimate: { value: 26 } });
  expect(firstLog()).toBe(before);
  const runs = readdirSync(path.join(moved, 'runs'));
  expect(runs.filter((name) => name.endsWith('seed-0002'))).toHaveLength(1);
  expect(found.runs).toBe(runs.length);
  expect(runs.length).toBeLessThanOrEqual(41 / 4);
  expect(JSON.parse(readFileSync(found.files.settings, 'utf8')).generator.params.rows).toBe(13);

  const { text } = await extractText(new Uint8Array(readFileSync(found.files.report)));
  expect(text[0]).toContain('Met at rows=13');
  const [, repeat] = /^outrider (tune .*)$/m.exec(text.join('\n'));
  const far = jsonOf(moved, `${repeat} --vary generator.params.rows=0:2 --target metrics.objectsPerTile=26`, 1);
  expect(far).toMatchObject({ met: false, settings: { 'generator.params.rows': 2 }, estimate: { value: 4 } });
});
