// Reads a CSV file as a person or a spreadsheet saved it, for the window and the command line alike.
import Papa from 'papaparse';
import { InputError, quote } from '../core/input-error';
import { decodeAs, decodeText } from './user-file';

/**
 * Text that a spreadsheet would run as a formula, and that our export guards with a leading apostrophe.
 * Text that only looks guarded gets one too, so that reading always takes exactly one away.
 */
export const FORMULA_START = /^'*(\s*[=+\-@]|[\t\r])/;

const DELIMITERS = [',', ';', '\t'];
/** How far down the header may be. */
const MAX_TITLE_ROWS = 50;

export interface CsvColumns<Name extends string> {
  required: readonly Name[];
  optional?: readonly Name[];
}

export interface CsvRow<Name extends string> {
  /** Such as `labels.csv, row 7`, counting title and blank rows. */
  place: string;
  /** Trimmed. Empty where the file has no such column. */
  cells: Record<Name, string>;
  /** The cells of `otherColumns`. */
  otherCells: string[];
}

export interface UserCsv<Name extends string> {
  /** Those of the columns asked for that the file has. */
  columns: Name[];
  /** The rest, as the file spells them. */
  otherColumns: string[];
  delimiter: string;
  rows: CsvRow<Name>[];
}

/** `Size X`, `size_x` and `sizeX` are one name. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_\-.'\uFEFF]/g, '');
}

/** Excel's plain "CSV" is in the system's code page, which is not marked in the file. */
function decodeCsv(bytes: Uint8Array, fileName: string): string {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    throw new InputError(`${fileName}: found a workbook or an archive, expected CSV text. Save the sheet as CSV.`);
  }
  try {
    return decodeText(bytes, fileName);
  } catch {
    return decodeAs('windows-1252', bytes);
  }
}

function findHeader(text: string, fileName: string, required: readonly string[]): { delimiter: string; at: number } {
  const stated = /^"?sep=(.)/i.exec(text)?.[1];
  let nearest = { cells: [] as string[], missing: required };
  for (const delimiter of stated ? [stated, ...DELIMITERS] : DELIMITERS) {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: MAX_TITLE_ROWS });
    for (const [at, cells] of data.entries()) {
      const names = cells.map((cell) => plainName(cell).replaceAll('"', ''));
      const missing = required.filter((name) => !names.includes(plainName(name)));
      if (missing.length === 0) return { delimiter, at };
      if (missing.length < nearest.missing.length) nearest = { cells, missing };
    }
  }
  const found = nearest.cells.length > 0 ? `no column "${nearest.missing[0]}" in ${quote(nearest.cells)}` : 'no header';
  throw new InputError(`${fileName}: found ${found}, expected a row that names ${required.join(', ')}.`);
}

function cellText(cell = ''): string {
  return (cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell).trim();
}

/** The header is the first row that names every required column, in any order and letter case. Other columns are ignored. */
export function readUserCsv<const Name extends string>(
  bytes: Uint8Array,
  fileName: string,
  { required, optional = [] }: CsvColumns<Name>,
  /** If given, it collects a message for each row with too many cells, in place of an error at the first. */
  problems?: string[],
): UserCsv<Name> {
  const text = decodeCsv(bytes, fileName).replace(/\r+\n|\r/g, '\n');
  const { delimiter, at } = findHeader(text, fileName, required);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const placeOf = (index: number): string => `${fileName}, row ${index + 1}`;
  if (errors.length > 0) {
    throw new InputError(
      `${placeOf(errors[0].row ?? at)}: found a stray quotation mark, expected "" inside quoted text.`,
    );
  }

  const header = data[at].map((cell) => plainName(cell).replaceAll('"', ''));
  const known = [...required, ...optional].map((name) => ({ name, index: header.indexOf(plainName(name)) }));
  const twice = known.find(({ name, index }) => header.lastIndexOf(plainName(name)) !== index);
  if (twice) throw new InputError(`${placeOf(at)}: found the column "${twice.name}" twice, expected it once.`);

  const isOther = (_: string, column: number): boolean => known.every(({ index }) => index !== column);
  const rows: CsvRow<Name>[] = [];
  for (let i = at + 1; i < data.length; i++) {
    const cells = data[i].map((cell) => cellText(cell));
    // Files that were joined end to end repeat their header.
    const isHeader = header.every((name, column) => name === plainName(cells[column] ?? ''));
    if (isHeader || cells.every((cell) => cell === '' || cell === '\x1a')) continue;
    if (cells.slice(header.length).some((cell) => cell !== '')) {
      const problem = `${placeOf(i)}: found ${cells.length} cells, expected ${header.length}. Put quotation marks round text that holds ${quote(delimiter)}.`;
      if (!problems) throw new InputError(problem);
      problems.push(problem);
      continue;
    }
    const entries = known.map(({ name, index }) => [name, cells[index] ?? '']);
    rows.push({ place: placeOf(i), cells: Object.fromEntries(entries), otherCells: cells.filter(isOther) });
  }
  const columns = known.filter(({ index }) => index >= 0).map(({ name }) => name);
  const otherColumns = data[at].filter(isOther).map((cell) => cell.trim());
  return { columns, otherColumns, delimiter, rows };
}

/** The error for a cell that is not what its column needs. */
export function badCell<Name extends string>(row: CsvRow<Name>, column: Name, expected: string): InputError {
  const found = row.cells[column] === '' ? 'an empty cell' : quote(row.cells[column]);
  return new InputError(`${row.place}, column ${column}: found ${found}, expected ${expected}.`);
}

/** Null for an empty cell. The decimal mark is a point or a comma; thousands are not grouped. */
export function numberCell<Name extends string>(row: CsvRow<Name>, column: Name): number | null {
  const text = row.cells[column].replace('−', '-').replace(',', '.');
  if (text === '') return null;
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text));
  if (!isNumber) throw badCell(row, column, 'a number such as 12.5');
  return Number(text);
}
