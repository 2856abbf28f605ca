// Reads flags or scores that were worked out elsewhere, as `outrider score --flags` takes them.
import { InputError, messageOf, quote } from '../core/input-error';
import { builtInDetector } from '../core/runner/detectors/built-in';
import { detectorNameSchema } from '../core/runner/evaluation/labels/item';
import { SCOPES, type Scope } from '../core/runner/oracle/verdict';
import { badCell, type CsvRow, numberCell, readUserCsv } from './user-csv';

const VALUE_NAMES = ['flag', 'flagged', 'score'] as const;
const VALUE_COLUMNS = VALUE_NAMES.flatMap((name) => [name, `${name}.corridor`, `${name}.track`] as const);
const COLUMNS = {
  required: ['stretch'],
  optional: ['session', 'cell', 'seed', 'scope', 'detector', ...VALUE_COLUMNS],
} as const;

type Column = (typeof COLUMNS)[keyof typeof COLUMNS][number];

/** A spreadsheet saves true and false in its own language. */
const WORDS: [RegExp, boolean][] = [
  [/^(true|t|yes|y|blocked|impassable|wahr|vrai|verdadero|vero|verdadeiro|waar)$/i, true],
  [/^(false|f|no|n|passable|falsch|faux|falso|onwaar)$/i, false],
];

export interface FlagRow {
  /** Such as `flags.csv, row 7`. */
  place: string;
  /** What tells sessions apart. Each is empty or null where the file does not say. */
  session: string;
  cell: number | null;
  seed: number | null;
  detector: string;
  stretch: string;
  /** An empty cell gives no entry. */
  values: [Scope, boolean | number][];
}

function flagIn(row: CsvRow<Column>, column: Column): boolean | number {
  const word = WORDS.find(([pattern]) => pattern.test(row.cells[column]));
  if (word) return word[1];
  const score = /^[\d.,+]/.test(row.cells[column]) && !row.cells[column].endsWith('%') ? numberCell(row, column) : null;
  if (score === null || score > 1) throw badCell(row, column, 'true, false or a score from 0 to 1');
  return score;
}

/** The column that holds each scope's value, if there is one. */
function valueColumns(columns: readonly Column[], fileName: string): [Scope, Column][] {
  const found = SCOPES.flatMap((scope): [Scope, Column][] => {
    const own = VALUE_NAMES.flatMap((name) => [name, `${name}.${scope}`] as const).filter((name) =>
      columns.includes(name),
    );
    if (own.length > 1)
      throw new InputError(`${fileName}: found the columns ${own.join(' and ')}, expected only one of them.`);
    return own.map((column) => [scope, column]);
  });
  if (found.length > 0) return found;
  throw new InputError(
    `${fileName}: found no column of answers, expected one named flag or score, or flag.corridor and flag.track.`,
  );
}

function isFreeName(name: string): boolean {
  return detectorNameSchema.safeParse(name).success && !builtInDetector(name);
}

/** A bad row is left out, and adds a message to `problems`. Without a `detector` column, the file's name is the detector's. */
export function readFlagsCsv(bytes: Uint8Array, fileName: string, stem: string, problems: string[]): FlagRow[] {
  const { columns, rows } = readUserCsv(bytes, fileName, COLUMNS, problems);
  const sources = valueColumns(columns, fileName);
  const named = stem
    .normalize()
    .replace(/[^\p{L}\p{N}_ ]+/gu, '-')
    .replace(/^[-_ ]+|[- ]+$/g, '');
  if (!columns.includes('detector') && !isFreeName(named)) {
    throw new InputError(
      `${fileName}: ${quote(named)} cannot name an added detector. Rename the file, or add a column named detector.`,
    );
  }

  function read(row: CsvRow<Column>): FlagRow {
    const { session, stretch, scope } = row.cells;
    const detector = columns.includes('detector') ? row.cells.detector.normalize('NFKC') : named;
    if (stretch === '') throw badCell(row, 'stretch', "a stretch's id, such as s150");
    if (!isFreeName(detector))
      throw badCell(row, 'detector', 'a name of letters and digits that no built-in detector has');
    const scopes = SCOPES.filter((known) => ['', 'both', known].includes(scope.toLowerCase()));
    if (scopes.length === 0) throw badCell(row, 'scope', 'corridor, track or both');
    const values = sources
      .filter(([own, column]) => scopes.includes(own) && row.cells[column] !== '')
      .map(([own, column]): FlagRow['values'][number] => [own, flagIn(row, column)]);
    const [cell, seed] = [numberCell(row, 'cell'), numberCell(row, 'seed')];
    return { place: row.place, session, cell, seed, detector, stretch: stretch.toLowerCase(), values };
  }

  return rows.flatMap((row) => {
    try {
      return read(row);
    } catch (error) {
      problems.push(messageOf(error));
      return [];
    }
  });
}
