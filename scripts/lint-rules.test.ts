import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { binOf, ROOT } from './lib/checkout.mjs';

const importing = (source) => `import { a } from '${source}';\nexport const b = a;`;
const using = (expression) => `export const f = (x: number): unknown => [x, ${expression}];`;

const REFUSED = [
  ...['sin', 'cos', 'exp', 'log', 'pow', 'atan2', 'hypot', 'random'].map((name) => ['core', using(`Math.${name}(x)`)]),
  ['core', 'const { sin } = Math;\nexport const b = sin;'],
  ['core', using('x ** 2')],
  ['core', 'export let x = 2;\nx **= 3;'],
  ...['Date.now()', 'new Date()', 'performance.now()', 'document.title'].map((code) => ['core', using(code)]),
  ...['node:fs', 'react', 'three', 'three/addons/a.js', 'electron'].map((name) => ['core', importing(name)]),
  ['core/runner', importing('../../bridge/wire')],
  ['core', importing('../main/storage/files')],
  ['core', "export const b = import('../renderer/app');"],
  ['core', importing('../formats/user-file')],
  ['core/session', importing('../registry/scenarios')],
  ['core/session/results', "import type { A } from '../../runner/model/events';\nexport type B = A;"],
  ['core/runner/model', importing('../engine/physics')],
  ['core/runner/oracle', "export const b = import('../simulation/terrain');"],
  ['core/runner/evaluation/tallies', importing('../truth/stretch-result')],
  ['core/runner/evaluation/labels', importing('../../report/charts')],
  ['core/unlisted', importing('../math/random')],
  ['renderer/stores', importing('../review/modes')],
  ['renderer/runner', importing('../run/actions')],
  ['formats', importing('../bridge/wire')],
  ['bridge', importing('../main/backend')],
  ['bridge', importing('node:fs')],
  ['renderer', importing('../main/backend')],
  ['renderer', importing('electron')],
  ['renderer', using("confirm('Sure?')")],
  ['preload', importing('node:fs')],
  ['main', importing('electron')],
  ['main/cli', importing('../electron/window')],
  ['main', importing('../renderer/app')],
];

const ALLOWED = [
  ['core', using('Math.sqrt(x) * Math.PI + Math.imul(x, 3)')],
  ['core/testing', using('Math.sin(x) ** 2')],
  ['renderer', using('Math.sin(performance.now()) ** 2')],
  ['renderer', importing('../bridge/wire')],
  ['bridge', importing('../core/input-error')],
  ['core/runner/report', importing('../evaluation/truth/stretch-result')],
  ['renderer/run', importing('../../core/sweep/plan')],
  ['main', importing('node:fs')],
  ['main/electron', importing('electron')],
  ['preload', importing('electron')],
];

const SAMPLES = [...REFUSED, ...ALLOWED];
let errorLines: string[];

/** Lints every sample at once, in a scratch project that has our configuration. */
beforeAll(() => {
  const project = mkdtempSync(path.join(os.tmpdir(), 'outrider-lint-'));
  for (const file of ['biome.json', '.gitignore', 'scripts/no-power.grit', 'scripts/layers.grit']) {
    cpSync(path.join(ROOT, file), path.join(project, file));
  }
  for (const [index, [folder, code]] of SAMPLES.entries()) {
    mkdirSync(path.join(project, 'src', folder), { recursive: true });
    writeFileSync(path.join(project, 'src', folder, `sample-${index}.ts`), code);
  }
  for (const [name, other] of ['ab', 'ba']) {
    const code = `import type { ${other} } from './circle-${other}';\nexport type ${name} = ${other}[];`;
    writeFileSync(path.join(project, 'src/core', `circle-${name}.ts`), code);
  }
  const args = [binOf('@biomejs/biome', 'biome'), 'lint', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  errorLines = stdout.split('\n').filter((line) => line.startsWith('::error'));
  rmSync(project, { recursive: true });
});

function errorsFor(folder, code) {
  const index = SAMPLES.findIndex((sample) => sample[0] === folder && sample[1] === code);
  return errorLines.filter((line) => line.includes(`sample-${index}.ts`)).join('\n');
}

test.each(REFUSED)('in %s the linter refuses %j', (folder, code) => {
  expect(errorsFor(folder, code)).toMatch(/Restricted|noNodejsModules|bits differ|against the layers/);
});

test.each(ALLOWED)('in %s the linter allows %j', (folder, code) => {
  expect(errorsFor(folder, code)).toBe('');
});

test('the linter refuses a circle of imports, even of types', () => {
  expect(errorLines.filter((line) => line.includes('circle-a.ts')).join()).toContain('noImportCycles');
});
