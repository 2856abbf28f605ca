// Tables as CSV files: UTF-8, commas, a header row, and an empty cell for an undefined value.
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Cell, Table } from '../../core/analysis/table';
import { FORMULA_START } from '../../formats/user-csv';
import { ensureFolder, saveFile } from '../storage/files';

const ROWS_PER_CHUNK = 5000;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are not text, so −3 stays a number. */
export function csvLines(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA_START })}\n`;
}

/** The file's text, a piece at a time. */
export function* csvChunks(table: Table): Iterable<string> {
  let rows: Cell[][] = [table.columns];
  for (const row of table.rows()) {
    if (rows.length === ROWS_PER_CHUNK) {
      yield csvLines(rows);
      rows = [];
    }
    rows.push(row);
  }
  yield csvLines(rows);
}

/** Without this mark, Excel reads UTF-8 in the system's code page. Only the window writes it, as scripts do not expect it. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** The file's text with a byte-order mark, as the window saves it. */
export function* spreadsheetChunks(table: Table): Iterable<string> {
  yield BYTE_ORDER_MARK;
  yield* csvChunks(table);
}

/** Returns the files' paths. A file of the same name is replaced, once the new one is whole. */
export async function writeCsvFolder(tables: readonly Table[], folder: string): Promise<string[]> {
  await ensureFolder(folder);
  const paths = tables.map((table) => join(folder, `${table.name}.csv`));
  for (const [i, table] of tables.entries()) {
    await saveFile(paths[i], csvChunks(table));
  }
  return paths;
}
