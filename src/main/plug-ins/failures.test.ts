import { expect, onTestFinished, test, vi } from 'vitest';
import { startPlugIn, writeFiles } from '../testing/plug-ins';
import { openPlugIn } from './registry';
import { openScorers } from './scorers';

const python = (body) => ({ 'bad.py': `import os, sys\ndef detect(stretch, world, params):\n    ${body}\n` });
const javaScript = (body) => ({ 'bad.mjs': `export default {\n  detect(stretch, world) {\n    ${body}\n} };` });
const perl = (body) => ({
  'bad.json': '{ "command": "perl bad.pl" }',
  'bad.pl': `$| = 1; <STDIN>; print qq({"result": {}}\\n); <STDIN>;\n${body}; sleep 60;`,
});

function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(vi.unstubAllEnvs);
}

test.each([
  [python('return 1 / 0'), /raised ZeroDivisionError: division by zero \(bad.py, line 3\)\.$/],
  [python('return'), /returned nothing, expected true, false or a score from 0 to 1 \(bad.py, line 2\)\.$/],
  [python('return float("nan")'), /returned NaN/],
  [python('return world.raycast([0, 0], [0, 0, 1])'), /raycast, origin: found \[0, 0\].* \(bad.py, line 3\)\.$/],
  [python('os.abort()'), /crashed: python3 ended with SIGABRT \(bad.py, line 3\)\.$/],
  [
    python('kept = b"x" * 2**28\n    while kept: pass'),
    /more than 128 MiB of memory, and was ended \(bad.py, line [34]\)/,
  ],
  [javaScript('return 7;'), /returned 7, expected .* \(bad.mjs, line 2\)\.$/],
  [javaScript('return world.overlap(1);'), /threw .*overlap, centre: found 1.* \(bad.mjs, line 3\)\.$/],
  [perl('print "hello\\n"'), /wrote "hello" to standard output/],
  [perl('die "no luck"'), /crashed: perl ended with exit code \d+\. It last printed: no luck at bad.pl line 2/],
])('a detector that fails is named with its stretch, and is not called again: %#', async (files, message) => {
  if ('bad.py' in files) setEnv('OUTRIDER_PLUG_IN_MIB', '128');
  const detect = await startPlugIn('detector', writeFiles(files));
  const error = await detect().catch((thrown) => thrown);
  expect(error.message).toMatch(/^Detector bad\.\w+, stretch \S+ \(corridor, z from [\d.]+ to [\d.]+ m\)/);
  expect(error.message).toMatch(message);
  await expect(detect()).rejects.toBe(error);
});

test('a detector that hangs is ended, and its line is named', async () => {
  const hanging = [python('while True: pass'), javaScript('for (;;);')].map(async (files) => {
    const detect = await startPlugIn('detector', writeFiles(files), { timeoutSeconds: 2 });
    await expect(detect()).rejects.toThrow(/gave no answer in 2 s, and was ended \(bad\.\w+, line 3\)/);
  });
  await Promise.all(hanging);
});

test.each([
  [
    { 'a.py': 'import b', 'b.py': '\nx = (]' },
    /^Detector a.py could not be loaded: SyntaxError: .* \(b.py, line 2\)\.$/,
  ],
  [
    { 'a.mjs': 'import "./b.mjs";', 'b.mjs': '\nlet = = 1;' },
    /could not be loaded: SyntaxError: .* \(b.mjs, line 2\)\.$/,
  ],
  [{ 'a.py': 'def measure(*_): pass' }, 'Detector a.py has no detect function'],
  [{ 'any.py': 'detect = min' }, 'Detector any.py is named "any", as a built-in detector is'],
  [{ 'a.py': 'NAME = "a.b"\ndetect = min' }, 'a.py at name: found "a.b", expected letters and digits'],
  [{ 'a.py': 'FILES = ["w.npy"]\ndetect = min' }, 'lists w.npy in its files, but it is missing'],
  [{ 'a.json': '{ "command": ["./gone"] }' }, 'Detector a.json could not be run: found no program ./gone'],
  [{ 'a.json': '{ "files": [] }' }, 'Manifest a.json at command: found nothing, expected a program'],
  [{ 'a.rb': '' }, 'Found a.rb, expected a plug-in in JavaScript'],
])('a detector that cannot be opened says why: %#', async (files, message) => {
  await expect(openPlugIn('detector', writeFiles(files))).rejects.toThrow(message);
});

test('a missing Python, and two detectors of one name, are explained', async () => {
  const file = writeFiles(python('return True'));
  await expect(openScorers({ detector: [file, file] })).rejects.toThrow(
    'two detectors named "bad" (bad.py and bad.py)',
  );
  setEnv('OUTRIDER_PYTHON', `${file}-python`);
  await expect(openPlugIn('detector', file)).rejects.toThrow(/found no program .*-python\. .*OUTRIDER_PYTHON/);
});
