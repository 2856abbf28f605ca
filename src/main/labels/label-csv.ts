// Labels as a spreadsheet holds them. Only stretch, annotator and verdict are needed.

import { formatCount } from '../../core/analysis/format';
import { groupBy } from '../../core/group-by';
import { InputError, quote } from '../../core/input-error';
import {
  CAUSES,
  LABEL_FIELDS,
  LABEL_KINDS,
  LABEL_VERDICTS,
  type Label,
  type LabelField,
  type LabelVerdict,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  personKey,
} from '../../core/runner/evaluation/labels/label';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { badCell, type CsvRow, numberCell, readUserCsv } from '../../formats/user-csv';

const COLUMNS = {
  required: ['stretch', 'annotator', 'verdict'],
  optional: ['session', 'scope', 'cause', 'note', 'time', 'seconds', 'blind', 'tried', 'stands', 'kind', 'id'],
} as const;

type Column = (typeof COLUMNS)[keyof typeof COLUMNS][number];
type CsvLabelRow = CsvRow<Column>;

/** Spreadsheets write TRUE and FALSE in the language that they are set to. */
const YES = ['true', 'yes', 'y', '1', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'vero', 'waar'];
const NO = ['false', 'no', 'n', '0', 'falsch', 'faux', 'falso', 'onwaar'];

/** How R and pandas write an empty cell. A name or a note may really be one of these. */
const MISSING = /^(na|n\/a|nan)$/i;
const CAN_BE_MISSING: readonly Column[] = ['verdict', 'cause', 'seconds', 'time', 'id'];

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** A row's values. A field that the row does not give is absent, and an empty verdict is null. */
export type Cells = Partial<Pick<Label, Exclude<LabelField, 'verdict'>>> & { verdict: LabelVerdict | null };

export interface SheetRow {
  file: string;
  place: string;
  /** Empty if it has none. */
  id: string;
  cells: Cells & Pick<Label, 'stretch' | 'annotator'>;
  stands: boolean | null;
}

export interface LabelCsv {
  rows: SheetRow[];
  /** A message for each bad cell. Its row is not among `rows`. */
  problems: string[];
  warnings: string[];
}

/** Null for an empty cell. */
function choiceCell<Choice extends string>(
  row: CsvLabelRow,
  column: Column,
  choices: readonly Choice[],
): Choice | null {
  const text = row.cells[column].toLowerCase().replace(/[\s_]+/g, '-');
  const choice = choices.find((each) => each === text);
  if (text !== '' && !choice) throw badCell(row, column, `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`);
  return choice ?? null;
}

function flagCell(row: CsvLabelRow, column: Column): boolean | null {
  const text = row.cells[column].toLowerCase();
  if (text !== '' && !YES.includes(text) && !NO.includes(text)) throw badCell(row, column, 'true or false');
  return text === '' ? null : YES.includes(text);
}

function textCell(row: CsvLabelRow, column: Column, minLength: number, maxLength: number): string {
  const text = row.cells[column];
  if (text.length < minLength) throw badCell(row, column, `the ${column} of this label`);
  if (text.length > maxLength) throw badCell(row, column, `at most ${maxLength} characters`);
  return text;
}

function secondsCell(row: CsvLabelRow): number | null {
  const seconds = numberCell(row, 'seconds');
  if (seconds !== null && seconds < 0) throw badCell(row, 'seconds', '0 or more');
  return seconds;
}

/** Null unless it is ISO 8601. A time without a zone is UTC. */
function timeOf({ cells }: CsvLabelRow): string | null {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(cells.time) ?? [];
  const time = Date.parse(`${day}T${clock}${zone.toUpperCase()}`);
  return day && Number.isFinite(time) ? new Date(time).toISOString() : null;
}

/** Undefined leaves the field as it is. An empty cause, note or seconds empties it. */
const READERS: { [Field in LabelField]: (row: CsvLabelRow) => Cells[Field] } = {
  kind: (row) => choiceCell(row, 'kind', LABEL_KINDS) ?? undefined,
  session: (row) => row.cells.session || undefined,
  stretch: (row) => textCell(row, 'stretch', 1, MAX_NOTE_LENGTH),
  scope: (row) => choiceCell(row, 'scope', SCOPES) ?? undefined,
  annotator: (row) => textCell(row, 'annotator', 1, MAX_NAME_LENGTH),
  // "Impassable" is the oracle's word for blocked, and people copy it from stretches.csv.
  verdict: (row) => (/^impassable$/i.test(row.cells.verdict) ? 'blocked' : choiceCell(row, 'verdict', LABEL_VERDICTS)),
  cause: (row) => choiceCell(row, 'cause', CAUSES),
  note: (row) => textCell(row, 'note', 0, MAX_NOTE_LENGTH),
  time: (row) => timeOf(row) ?? undefined,
  seconds: secondsCell,
  blind: (row) => flagCell(row, 'blind') ?? undefined,
  tried: (row) => flagCell(row, 'tried') ?? undefined,
};

function hasUnclearTime(row: CsvLabelRow): boolean {
  return row.cells.time !== '' && timeOf(row) === null;
}

export function parseLabelCsv(bytes: Uint8Array, file: string): LabelCsv {
  const sheet: LabelCsv = { rows: [], problems: [], warnings: [] };
  const csv = readUserCsv<Column>(bytes, file, COLUMNS, sheet.problems);
  const fields = LABEL_FIELDS.filter((field) => csv.columns.includes(field));
  for (const row of csv.rows)
    for (const column of CAN_BE_MISSING) row.cells[column] = row.cells[column].replace(MISSING, '');
  // Rows that only list a stretch for someone to label are skipped.
  const filled = csv.rows.filter(({ cells }) => cells.verdict || cells.id || (cells.annotator && cells.stretch));
  const rowsByAnswer = groupBy(
    filled.filter(({ cells }) => cells.verdict),
    ({ cells }) =>
      [cells.kind, cells.session, cells.stretch, cells.scope, personKey(cells.annotator), cells.blind]
        .join('/')
        .toLowerCase(),
  );
  // A time that a spreadsheet has reformatted is an error only if it decides which of two rows counts.
  const needsTime = new Set([...rowsByAnswer.values()].filter((rows) => rows.length > 1).flat());

  for (const row of filled) {
    const problems: string[] = [];
    function read<Value>(reader: (row: CsvLabelRow) => Value): Value | undefined {
      try {
        return reader(row);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(error.message);
      }
    }
    const entries = fields.map((field) => [field, read<unknown>(READERS[field])]);
    const stands = read((each) => flagCell(each, 'stands')) ?? null;
    if (needsTime.has(row) && hasUnclearTime(row)) {
      problems.push(
        badCell(row, 'time', 'a time such as 2026-03-14T09:30:00Z, to tell which label is the latest').message,
      );
    }
    const cells = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    if (problems.length > 0) sheet.problems.push(...problems);
    else sheet.rows.push({ file, place: row.place, id: row.cells.id.toLowerCase(), cells, stands });
  }

  if (csv.rows.length > 0 && !csv.rows.some(({ cells }) => cells.verdict || cells.id)) {
    sheet.problems.push(`${file}: found no verdict in any row, expected ${LABEL_VERDICTS.join(', ')}.`);
  }
  const unclear = filled.filter(hasUnclearTime);
  if (unclear.length > 0) {
    sheet.warnings.push(
      `${file}: ${formatCount(unclear.length, 'time')} such as ${quote(unclear[0].cells.time)} could not be read. Write times as 2026-03-14T09:30:00Z. A stored label keeps its time, and a new one is dated now.`,
    );
  }
  const unused = csv.otherColumns.filter((name) => name !== '');
  if (unused.length > 0) sheet.warnings.push(`${file}: these columns are not used: ${unused.map(quote).join(', ')}.`);
  return sheet;
}
