import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { createHeader } from '../../core/registry/sessions';
import { runnerContent } from '../../core/runner/model/content';
import { parseDeclaration } from '../../core/runner/model/plug-in-info';
import { checkPlan } from '../../core/sweep/check';
import { runsOf, sessionOf } from '../../core/sweep/grid';
import { newPlan, parsePlan, planText } from '../../core/sweep/plan';
import { newOrigin } from '../installation';
import { hashFiles, sourceFiles } from '../plug-ins/sources';
import { scratchFolder } from '../testing/scratch';
import { openSweep, runFolder, savePlan, startSweep } from './folder';
import { neededFiles } from './plug-in-files';

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), typeof text === 'string' ? text : JSON.stringify(text));
  }
  return folder;
}

const GENERATOR = {
  'g.mjs': "import './part.mjs'; const data = 'data.csv'; export default { generate: () => ({ obstacles: [] }) };",
  'part.mjs': '',
  'data.csv': '1',
};

async function planFor(home) {
  const generatorFile = path.join(home, 'g.mjs');
  const generator = parseDeclaration(
    { params: { wide: { default: true } } },
    'g.mjs',
    await hashFiles(await sourceFiles(generatorFile)),
  );
  const content = { ...runnerContent(), source: { kind: 'generator', generator } };
  return newPlan({ seeds: 1, distance: 20, content, generatorFile });
}

test('a copy has the packages that are imported, in each version, and no hidden or unnamed file', async () => {
  const home = folderOf({
    'g.mjs': "/** import('types') */\nimport 'a'; import '@s/b/deep.js'; import 'node:fs'; read('.env', 'in/x.csv');",
    '.env': '',
    'in/x.csv': '',
    'in/y.csv': '',
    'node_modules/types/package.json': {},
    'node_modules/a/package.json': { dependencies: { '@s/b': '2' } },
    'node_modules/a/node_modules/@s/b/package.json': { dependencies: { a: '1' } },
    'node_modules/@s/b/package.json': {},
  });
  const { files } = await neededFiles([path.join(home, 'g.mjs')]);
  const packages = ['@s/b', 'a/node_modules/@s/b', 'a'].map((name) => `node_modules/${name}/package.json`);
  expect([...files.keys()].sort()).toEqual(['g.mjs', 'in/x.csv', ...packages]);
  for (const [inner, file] of files) expect(file).toBe(path.join(home, inner));
});

test('a changed original, or a changed copy, is refused by name', async () => {
  const [home, folder] = [folderOf(GENERATOR), scratchFolder()];
  const { plan } = await startSweep(folder, await planFor(home));
  const saved = readFileSync(path.join(folder, 'plan.json'), 'utf8');
  expect(JSON.parse(saved)).toMatchObject({
    generatorFile: expect.stringMatching(/^inputs\/g-\w{8}\/g.mjs$/),
    content: { source: { generator: { file: 'g.mjs' } } },
  });

  for (const name of ['data.csv', 'part.mjs']) {
    appendFileSync(path.join(home, name), ' ');
    await expect(startSweep(folder, await planFor(home))).rejects.toThrow(`(${name} changed)`);
    writeFileSync(path.join(home, name), GENERATOR[name]);
  }
  rmSync(home, { recursive: true });
  expect((await startSweep(folder, (await openSweep(folder)).plan)).plan).toEqual(plan);

  const copy = path.join(plan.generatorFile, '../data.csv');
  appendFileSync(copy, ' ');
  await expect(startSweep(folder, plan)).rejects.toThrow(`${copy} has changed`);
  rmSync(copy);
  await expect(startSweep(scratchFolder(), plan)).rejects.toThrow(`${copy} is missing`);
  expect(readFileSync(path.join(folder, 'plan.json'), 'utf8')).toBe(saved);
});

test('a file that is imported by its absolute path cannot change between two starts', async () => {
  const [shared, folder] = [path.join(folderOf(GENERATOR), 'part.mjs'), scratchFolder()];
  const home = folderOf({ 'g.mjs': GENERATOR['g.mjs'].replace('./part.mjs', pathToFileURL(shared).href) });
  const { plan } = await startSweep(folder, await planFor(home));
  await startSweep(folder, plan);
  appendFileSync(shared, ' ');
  await expect(startSweep(folder, plan)).rejects.toThrow('part.mjs changed');
});

test('a version 1 sweep of a generator gets its copy when it is resumed', async () => {
  const [home, folder] = [folderOf(GENERATOR), scratchFolder()];
  const plan = await planFor(home);
  const started = { at: '2026-01-01T00:00:00Z', appVersion: '0.1.0', fingerprint: checkPlan(plan).fingerprint };
  writeFileSync(path.join(folder, 'plan.json'), JSON.stringify({ ...plan, started }));
  await startSweep(folder, (await openSweep(folder)).plan);
  const { generatorFile, ...resumed } = (await openSweep(folder)).plan;
  expect(resumed).toEqual({ ...plan, generatorFile: undefined, started });
  expect([generatorFile.startsWith(folder), existsSync(generatorFile)]).toEqual([true, true]);
});

test("a generator's finished sweep resumes under another simulation version, though it left a parameter at its default", async () => {
  const sweep = await startSweep(scratchFolder(), await planFor(folderOf(GENERATOR)));
  const plan = { ...sweep.plan, started: { ...sweep.plan.started, fingerprint: 'older' } };
  await savePlan({ ...sweep, plan });
  await expect(startSweep(sweep.folder, plan)).rejects.toThrow('simulates differently');

  const [run] = runsOf(plan);
  const header = createHeader(sessionOf(plan, run), newOrigin(null));
  mkdirSync(runFolder(sweep, run), { recursive: true });
  writeFileSync(path.join(runFolder(sweep, run), 'session.jsonl'), `${JSON.stringify(header)}\n`);
  expect((await startSweep(sweep.folder, plan)).plan.started.fingerprint).toBe('older');
});

test('the sample of a version 2 folder opens, and its plan alone says what it lacks', async () => {
  const folder = scratchFolder();
  cpSync(path.join(import.meta.dirname, '../../../fixtures/v2/sweep'), folder, { recursive: true });
  const { plan } = await openSweep(folder);
  expect(plan.content).toMatchObject({ catalogue: { themes: [{ name: 'yard' }] }, source: { kind: 'generator' } });
  expect(parsePlan(JSON.parse(planText(plan)), 'saved')).toEqual(plan);
  expect((await startSweep(scratchFolder(), plan)).plan.content).toEqual(plan.content);

  const json = JSON.parse(readFileSync(path.join(folder, 'plan.json'), 'utf8'));
  expect(() => parsePlan(json, 'plan.json')).toThrow(/needs inputs\/content-.*Copy the plan/);
  writeFileSync(path.join(folder, 'plan.json'), JSON.stringify({ ...json, contentFile: '../other.json' }));
  await expect(openSweep(folder)).rejects.toThrow('points outside its folder');
});
