import { createHash } from 'node:crypto';
import { appendFileSync, cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startPlugIn, writeFiles } from '../testing/plug-ins';
import { scratchFolder } from '../testing/scratch';
import { allowPlugIn, openPlugIn } from './registry';
import { hashFiles, sourceFiles } from './sources';

const empty = (names) => Object.fromEntries(names.split(' ').map((name) => [name, '']));

async function expectFound(files, unused) {
  const entry = writeFiles({ ...files, ...empty(unused) });
  const found = (await sourceFiles(entry)).map((file) => path.relative(path.dirname(entry), file));
  expect(found.toSorted()).toEqual(Object.keys(files).map(path.normalize).sort());
}

test('every form of Python import is followed', () =>
  expectFound(
    {
      'main.py': `\uFEFFimport a, b as c  # unused
from pack.inner import (  # why (not)
    leaf,
    twig as t,
)
import d, \\\r
    größe
def detect():
    if True: import e; from f import *
    importlib.import_module("g")`,
      'pack/inner/leaf.py': 'from .. import sibling\nfrom .near import x\nimport main',
      ...empty(
        'a.py b.py d.py größe.py e.py f.py g.py pack/__init__.py pack/inner/twig.py pack/sibling.py pack/inner/near.py',
      ),
    },
    'c.py t.py unused.py pack/other.py',
  ));

test('every form of JavaScript import is followed', () =>
  expectFound(
    {
      'main.mjs': `import './a.cjs'; export * from "../b.mjs"; import(/* lazy */ \`./c.mjs\`); import('./d.mjs?v=2');
        readFileSync(new URL('table.csv', import.meta.url));`,
      'a.cjs': "require('./e'); require('./lib'); require('./data'); require('unused');",
      ...empty('../b.mjs c.mjs d.mjs table.csv e.js lib/index.js data.json'),
    },
    'unused.js',
  ));

test('JavaScript is hashed as the first release did: the files end to end, breadth first', async () => {
  const files = {
    'main.mjs': "import './b.mjs'; import './a.mjs';",
    'b.mjs': "import './c.mjs';",
    'a.mjs': '1',
    'c.mjs': '2',
  };
  const expected = createHash('sha256').update(Object.values(files).join('')).digest('hex');
  expect(await hashFiles(await sourceFiles(writeFiles(files)))).toBe(expected);
});

test.each([
  [
    {
      'a.py':
        'import os, sys\nsys.path.append(os.path.dirname(__file__) + "/lib")\nimport b\nFILES = ["data"]\ndetect = min',
      ...empty('lib/b.py data/deep/weights.npy'),
    },
  ],
  [
    {
      'a.json': '{ "command": ["perl", "a.pl"], "files": ["table.csv"] }',
      'a.pl': '$| = 1; print qq({"result": {}}\\n) while <STDIN>;',
      'table.csv': '',
    },
  ],
])('a copy has the same hash, until any file that it uses is edited: %#', async (files) => {
  const entry = writeFiles(files);
  const info = await openPlugIn('detector', entry);
  for (const name of Object.keys(files)) {
    const copy = path.join(scratchFolder(), info.file);
    cpSync(path.dirname(entry), path.dirname(copy), { recursive: true });
    await allowPlugIn(copy, info);
    appendFileSync(path.join(copy, '..', name), ' ');
    await expect(allowPlugIn(copy, info), name).rejects.toThrow('has changed');
  }
});

test('a module that a call imports by a computed name is refused, since no hash covers it', async () => {
  const file = writeFiles({ 'a.py': 'def detect(*_): return __import__("B".lower()).x', 'b.py': 'x = True' });
  const detect = await startPlugIn('detector', file);
  await expect(detect()).rejects.toThrow('imported b.py, which its hash does not cover. List it in FILES.');
});
