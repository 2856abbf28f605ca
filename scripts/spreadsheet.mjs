// Tests a round trip of labels through LibreOffice Calc, which opens the export and saves it again with cells edited.
// Needs `soffice` on the PATH, and a build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const cwd = mkdtempSync(path.join(os.tmpdir(), 'outrider-spreadsheet-'));
const inFolder = (name) => path.join(cwd, name);
const run = (program, args) => execFileSync(program, args, { cwd, encoding: 'utf8' });
const outrider = (...args) =>
  JSON.parse(run(process.execPath, [path.join(root, 'bin/outrider.js'), ...args, '--json']));
const calc = (...args) =>
  run('soffice', [`-env:UserInstallation=${pathToFileURL(inFolder('profile'))}`, '--headless', ...args]);

/** LibreOffice's numbers for character sets, and the codes of the delimiters. */
const [WESTERN, UTF_8, COMMA, SEMICOLON] = [1, 76, 44, 59];

/** Opens the export in Calc, edits the workbook's text, has Calc save it as CSV, and imports that. */
function roundTrip({ readAs = UTF_8, saveAs = UTF_8, delimiter = COMMA, edit = (text) => text }) {
  calc(`--infilter=CSV:${COMMA},34,${readAs},1`, '--convert-to', 'fods', 'export/labels.csv');
  writeFileSync(inFolder('labels.fods'), edit(readFileSync(inFolder('labels.fods'), 'utf8')));
  calc('--convert-to', `csv:Text - txt - csv (StarCalc):${delimiter},34,${saveAs},1`, 'labels.fods');
  return outrider('labels', 'import', 'labels.csv', '--into', 'run');
}

function check(title, actual, expected) {
  assert.deepEqual(actual, expected, title);
  console.log(`ok  ${title}`);
}

try {
  outrider('run', '--course', path.join(root, 'resources/courses/hurdle.json'), '--no-report', '--out', 'run');
  outrider('labels', 'draw', 'run', '--out', 'set.json');
  const { id } = JSON.parse(readFileSync(inFolder('set.json'), 'utf8')).items[0].stretch;
  const rows = [`${id},José,blocked,"=1+1; naïve, ""low""",2.5`, `${id},Łukasz,passable,model-labelled,3`];
  writeFileSync(inFolder('first.csv'), ['stretch,annotator,verdict,note,seconds', ...rows].join('\n'));
  outrider('labels', 'import', 'first.csv', '--into', 'run');
  outrider('export', 'run', '--out', 'export');
  const agreement = () => outrider('agreement', 'set.json').percentAgreement;

  check('garbled on opening, and unchanged', roundTrip({ readAs: WESTERN }).counts.unchanged, 2);
  const edit = (text) => text.replace('>blocked<', '>passable<');
  const { changed, unchanged } = roundTrip({ saveAs: WESTERN, delimiter: SEMICOLON, edit }).counts;
  check('a verdict changed, in Windows-1252 with semicolons', [changed, unchanged, agreement()], [1, 1, 1]);
  check('changed back', [roundTrip({}).counts.changed, agreement()], [1, 0]);
  roundTrip({ edit: (text) => text.replace('>José<', '>Josée<') });
  check('a name corrected', outrider('agreement', 'set.json').names, ['Josée', 'Łukasz']);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
