import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvChunks } from '../main/export/csv';
import { numberCell, readUserCsv } from './user-csv';

const COLUMNS = { required: ['name', 'sizeX'], optional: ['note'] } as const;
const read = (file: string | Uint8Array) =>
  readUserCsv(typeof file === 'string' ? Buffer.from(file) : file, 'a.csv', COLUMNS);
const CLEAN = 'name,sizeX\nZoë’s,1.5\nlog,2\n';

test.each<[string, string | Uint8Array]>([
  ['a clean file', CLEAN],
  ['a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CLEAN.replace('’', '\x92'), 'latin1')],
  ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le')],
  [
    'Windows-1252 that shows only late',
    Buffer.from(CLEAN.replace('\n', '\n'.padEnd(300_000)).replace('’', '\x92'), 'latin1'),
  ],
  ['a DOS end-of-file mark', `${CLEAN}\x1a`],
  ['semicolons and decimal commas', 'name;sizeX\nZoë’s;1,5\nlog;2'],
  ['a sep= line', 'sep=|\nname|sizeX\nZoë’s|1.5\nlog|2'],
  ['title and blank rows', 'Props, by name;;\n;;\nSize X ; NAME;other\n1.5; Zoë’s ;x\n\n;;\n2;log;\n'],
  ['two files joined', 'name,sizeX\nZoë’s,1.5\nname,sizeX\nlog,2\n'],
])('%s gives the same rows', (_, file) => {
  const { rows, columns } = read(file);
  expect(columns).toEqual(['name', 'sizeX']);
  expect(rows.map((row) => [row.cells.name, numberCell(row, 'sizeX'), row.cells.note])).toEqual([
    ['Zoë’s', 1.5, ''],
    ['log', 2, ''],
  ]);
});

test('rows are numbered as a spreadsheet shows them', () => {
  const { rows } = read('Title\n\nname,sizeX\n"two\nlines",1\n\nlog,wide\n');
  expect(() => numberCell(rows[1], 'sizeX')).toThrow('a.csv, row 6, column sizeX: found "wide", expected a number');
});

test.each([
  ['', 'found no header, expected a row that names name, sizeX'],
  ['name,width\n', 'found no column "sizeX" in ["name","width"]'],
  ['name,sizeX,Name\n', 'row 1: found the column "name" twice'],
  ['name,sizeX\nlog,1,5\n', 'row 2: found 3 cells, expected 2'],
  ['name,sizeX\nlog,1\n"log,2\nlog,3\n', 'row 3: found a stray quotation mark'],
  ['PK\x03\x04', 'found a workbook'],
])('%j is refused', (file, message) => {
  expect(() => read(file)).toThrow(message);
});

test('any text comes back from our own export as it was', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'=+-@",;\t\n aé') }).map((note) => note.trim());
  fc.assert(
    fc.property(text, (note) => {
      const file = [...csvChunks({ name: 'a', columns: ['name', 'sizeX', 'note'], rows: () => [['log', -1, note]] })];
      expect(read(file.join('')).rows[0].cells).toEqual({ name: 'log', sizeX: '-1', note });
    }),
    { seed: 1, numRuns: 500 },
  );
});
