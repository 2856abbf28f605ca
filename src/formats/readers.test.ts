import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/input-error';
import { resolveConfig } from '../core/registry/presets';
import { catalogueSchema } from '../core/runner/model/catalogue';
import { builtInCatalogue } from '../core/runner/model/content';
import { buildShapeLibrary } from '../core/runner/model/shapes';
import { readCatalogue } from './catalogue-file';
import { configText, readConfig } from './config-file';
import { readCourse } from './course-file';
import { ARCH, bytes, catalogueOf, glbOf, gltfFiles, modelOf } from './testing/models';
import { openModel } from './testing/open-model';

const catalogue = builtInCatalogue();
const read = async (file, name) => (await readCourse(file, name, { catalogue })).course;
const csv = (text) => read(typeof text === 'string' ? bytes(text) : text, 'level.csv');
const config = (text, name = 'study.yaml') => readConfig(bytes(text), name, 'default');

const CSV = 'name,shape,x,y,z,width,height,depth,yaw\nwall,box,-1.5,1,50.25,4,2,1,\nball,sphere,3,1,1200.5,2,2,2,45\n';
const SEMICOLONS = CSV.replaceAll(',', ';').replaceAll('.', ',');
const OBSTACLES = [
  { name: 'wall', shape: 'box', position: [-1.5, 1, 50.25], size: [4, 2, 1], yaw: 0 },
  { name: 'ball', shape: 'sphere', position: [3, 1, 1200.5], size: [2, 2, 2], yaw: 45 },
];
const COURSE = { format: 'outrider-course', version: 1, ground: [{ x: [-9, 9], z: [0, 1300] }], obstacles: OBSTACLES };
const CATALOGUE = catalogueOf({ name: 'crate', parts: [{ shape: 'box', size: [1, 1, 1] }], yawRange: 20 });
const YAML = 'preset: dense\nspawner:\n  density: 40\n  xRange: [-5, 5]\naerial.removal: none\n';

test.each([
  ['clean', CSV],
  ['a byte-order mark and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${CSV}`, 'utf16le')],
  ['semicolons and decimal commas', SEMICOLONS],
  ['other letter case', CSV.replace(/^.*|box|sphere/g, (text) => text.toUpperCase())],
  ['title and blank rows', `Level 1\n\n${CSV.replaceAll('\n', '\n,,,\n')}`],
  ['trailing commas', CSV.replaceAll('\n', ',,\n')],
])('a CSV course with %s', async (_, text) => {
  expect(await csv(text)).toEqual({
    name: 'level',
    ground: [{ x: [-9.14, 12.36], z: [0, 1252] }],
    obstacles: OBSTACLES,
  });
});

test('name, shape and yaw are optional, and the ground starts before the first obstacle', async () => {
  expect(await csv('z,x,y,depth,width,height\n5,0,1,2,3,4')).toMatchObject({
    ground: [{ z: [-26, 80] }],
    obstacles: [{ name: 'box', shape: 'box', position: [0, 1, 5], size: [3, 4, 2], yaw: 0 }],
  });
});

test.each([
  [CSV.replace('1200.5', '"1,200"'), 'row 3, column z: found "1,200"'],
  [SEMICOLONS.replace('1200,5', '1.200'), 'row 3, column z: found "1.200"'],
  [SEMICOLONS.replace('1200,5', '1.200,5'), 'row 3, column z'],
  [CSV.replace('1200.5', '1200,5'), 'row 3: found 10 cells'],
  [CSV.replace('yaw', 'rotation'), 'the column "rotation", which Outrider would ignore'],
  [`${CSV}Total,,1.5,2,1250.75,6,4,3,45`, 'not a row of sums'],
  [CSV.replace('shape', 'shapes'), 'the column "shapes"'],
  [CSV.replace(',4,2,1', ',4,,1'), 'row 2, column height: found an empty cell'],
  [CSV.replace(',4,2,1', ',4,-2,1'), 'expected a number from 0.001'],
  [CSV.replace('sphere', 'spere'), 'Did you mean "sphere"?'],
  [CSV.replace('1200.5', '9000000'), 'expected at most 1000000 m'],
])('an ambiguous CSV course is refused (%#)', async (text, message) => {
  await expect(csv(text)).rejects.toThrow(message);
});

const shout = (json) =>
  JSON.stringify(json)
    .replace(/"\w+":|"box"/g, (key) => key.toUpperCase())
    .replaceAll('}', ',}');

test('JSON keys and shapes may be in any letter case, but a key may not appear twice', async () => {
  expect((await read(bytes(shout(COURSE)), 'a.json')).obstacles).toEqual(OBSTACLES);
  await expect(read(bytes({ ...COURSE, Ground: [] }), 'a.json')).rejects.toThrow('the key "ground" twice');
  expect(await readCatalogue(bytes(shout(CATALOGUE)), 'a.json')).toEqual(
    await readCatalogue(bytes(CATALOGUE), 'a.json'),
  );
});

test('a config means the same in YAML, in JSON and in other letter case', () => {
  const expected = {
    preset: 'dense',
    settings: { 'spawner.density': 40, 'spawner.xRange': [-5, 5], 'aerial.removal': 'none' },
  };
  expect(config(YAML)).toEqual(expected);
  expect(config(`\uFEFF${YAML.toUpperCase().replaceAll('\n', '\r\n')}`)).toEqual(expected);
  expect(config({ preset: 'dense', ...expected.settings }, 'study.json')).toEqual(expected);
});

test.each(['json', 'yaml'])('a config saved as %s loads as it was', (format) => {
  const saved = resolveConfig('paper', { 'player.runSpeed': 31.5, 'generator.params.style': 'true' });
  const { preset, settings } = config(configText({ preset: 'paper', config: saved }, format), `a.${format}`);
  expect(resolveConfig(preset, settings)).toEqual(saved);
});

test.each([
  ['spawner:\n  density: 2,5', 'spawner.density: found "2,5"'],
  ['spawner:\n\tdensity: 2', 'study.yaml, line 2'],
  ['spawner.density: 1\nspawner.density: 2', 'line 2'],
  ['spawner.density: 1\nspawner: {density: 2}', 'the key "spawner.density" twice'],
  ['', 'expected settings by name'],
  ['a: &a [*a]', 'nested too deeply'],
  [`a: ${'['.repeat(100)}${']'.repeat(100)}`, 'nested too deeply'],
  [`# ${'x'.repeat(1 << 20)}`, 'expected at most 1 MiB'],
])('a bad config is refused (%#)', (text, message) => {
  expect(() => config(text)).toThrow(message);
});

test('size and count are refused before anything is judged', async () => {
  await expect(csv(new Uint8Array((64 << 20) + 1))).rejects.toThrow('expected at most 64 MiB');
  await expect(read(bytes({ obstacles: new Array(100_001).fill(0) }), 'a.json')).rejects.toThrow(
    'found 100001 obstacles',
  );
});

const gltf = await gltfFiles(modelOf(ARCH));
const usable = ({ catalogue }) => buildShapeLibrary(catalogueSchema.parse(JSON.parse(JSON.stringify(catalogue))));
const SCRAPS = [
  '',
  '-',
  '0',
  '9',
  '1e99',
  '-1',
  'null',
  '"',
  ',',
  ';',
  '\n',
  '[',
  '{}',
  '[]',
  '&a ',
  '*a',
  ': ',
  '\0',
  'é',
];

test.each([
  ['a CSV course', bytes(CSV), csv],
  ['a JSON course', bytes(COURSE), (file) => read(file, 'a.json')],
  ['tile text', bytes('--o---F-\nM-E-%%[]\nXXX--XXX\n'), (file) => read(file, 'a.txt')],
  ['a GLB level', await glbOf(modelOf(ARCH)), (file) => readCourse(file, 'a.glb', { catalogue }).then(usable)],
  ['a YAML config', bytes(YAML), (file) => readConfig(file, 'a.yaml', 'default')],
  ['a catalogue', bytes(CATALOGUE), (file) => readCatalogue(file, 'a.json', async () => null).then(usable)],
  ['a glTF model', gltf['model.gltf'], (file) => openModel({ ...gltf, 'model.gltf': file }).then(usable)],
  ['a GLB model', await glbOf(modelOf(ARCH)), (file) => openModel({ 'a.glb': file }).then(usable)],
])('%s, damaged at random, is read, or refused with a message', async (_, sample, open) => {
  const place = fc.nat(sample.length - 1);
  const scrap = fc.constantFrom(...SCRAPS);
  const spliced = fc
    .tuple(place, fc.nat(3), scrap)
    .map(([at, cut, text]) => Buffer.concat([sample.subarray(0, at), bytes(text), sample.subarray(at + cut)]));
  const flipped = fc.tuple(place, fc.nat(255)).map(([at, value]) => sample.with(at, value));
  // Whole values are swapped too, which leaves the syntax sound and so reaches further.
  const text = Buffer.from(sample).toString('latin1');
  const values = [...text.matchAll(/-?\d[\d.]*|(?<=:)"[^"]*"|\[[^[\]]*\]/g)];
  const swapped = fc
    .tuple(fc.constantFrom(...values), scrap)
    .map(([{ 0: old, index }, next]) =>
      Buffer.from(text.slice(0, index) + next.padEnd(old.length) + text.slice(index + old.length), 'latin1'),
    );
  const property = fc.asyncProperty(fc.oneof(spliced, flipped, swapped), async (file) => {
    try {
      await open(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.OUTRIDER_FUZZ_RUNS ?? 200) });
});
