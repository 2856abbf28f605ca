import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { withoutTimings } from '../../scripts/lib/sweep-files.mjs';
import { jsonOf } from '../support/cli';
import { expect, test } from '../support/scratch';

const FILES = {
  'package.json': '{ "type": "module" }',
  'node_modules/spacing/package.json': '{ "main": "index.js" }',
  'node_modules/spacing/index.js': 'exports.metres = 20;',
  'lib/size.js': 'export const size = (height) => [2, height, 1];',
  'own/posts.txt': '3',
  'own/posts.js': `import { readFileSync } from 'node:fs';
import path from 'node:path';
import { metres } from 'spacing';
import { size } from '../lib/size.js';
const length = Number(readFileSync(path.join(import.meta.dirname, 'posts.txt'), 'utf8'));
export default {
  params: { height: { default: 1, min: 1, max: 9 } },
  generate: (tile, random, { height }) => ({
    obstacles: Array.from({ length }, (_, i) => ({ position: [random.between(3, 6), 1, tile.zStart + 20 + metres * i], size: size(height) })),
  }),
};`,
  'own/limit.py': 'HEIGHT = 1.5\n',
  'own/tall.py': `from limit import HEIGHT
def detect(stretch, world, params):
    return any(o["size"][1] > HEIGHT for o in stretch["obstacles"])
`,
};

test('a moved sweep is repeated by the command in its PDF, after its originals are deleted', async ({ folder }) => {
  const [home, moved] = ['home', 'moved'].map((name) => path.join(folder, name));
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    writeFileSync(path.join(home, name), text);
  }
  const light = '--set terrain.maxAhead=400 --set navigation.ahead=300 --distance 60 --seeds 1';
  const command = `sweep --generator own/posts.js --detector own/tall.py --vary generator.params.height=1,2 ${light} --out s`;
  jsonOf(home, command);

  appendFileSync(path.join(home, 'lib/size.js'), '\n');
  expect(jsonOf(home, command, 2).error.message).toMatch(
    /other code than the generator posts.js .*lib\/size.js changed/,
  );

  renameSync(path.join(home, 's'), moved);
  rmSync(home, { recursive: true });
  for (const entry of readdirSync(moved, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const text = readFileSync(path.join(entry.parentPath, entry.name), 'utf8');
    expect(
      [folder, ROOT].filter((absolute) => text.includes(absolute)),
      entry.name,
    ).toEqual([]);
  }
  expect(readFileSync(path.join(moved, 'plan.json'), 'utf8').split('\n').length).toBeLessThan(70);

  const { text } = await extractText(new Uint8Array(readFileSync(path.join(moved, 'report.pdf'))));
  const [, printed, out] = /^outrider (sweep .* --out (\S+))$/m.exec(text.join('\n'));
  expect(text.join()).not.toContain(folder);
  jsonOf(moved, printed);
  const runs = withoutTimings(moved);
  expect(new Set(runs.map((run) => Object.fromEntries(run).digest)).size).toBe(2);
  expect(withoutTimings(path.join(moved, out))).toEqual(runs);
});
