// Labels as a spreadsheet holds them. Only stretch, annotator and verdict are needed.
import { createHash } from 'node:crypto';
import { badCell, type CsvRow, numberCell, readUserCsv } from '../../bridge/user-csv';
import { InputError } from '../../core/input-error';
import {
  CAUSES,
  itemKey,
  LABEL_KINDS,
  LABEL_VERDICTS,
  type Label,
  type LabelDraft,
  LONGEST_NAME,
  LONGEST_NOTE,
  lineFrom,
  personKey,
} from '../../core/runner/labels/label';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';

const COLUMNS = {
  required: ['stretch', 'annotator', 'verdict'],
  optional: ['session', 'scope', 'cause', 'note', 'time', 'seconds', 'blind', 'tried', 'kind', 'id'],
} as const;

type Column = (typeof COLUMNS)[keyof typeof COLUMNS][number];
type Row = CsvRow<Column>;

/** Spreadsheets write TRUE and FALSE in the language that they are set to. */
const YES = ['true', 'yes', 'y', '1', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'vero', 'waar'];
const NO = ['false', 'no', 'n', '0', 'falsch', 'faux', 'falso', 'onwaar'];

/** How R and pandas write an empty cell. A name or a note may really be one of these. */
const MISSING = /^(na|n\/a|nan)$/i;
const CAN_BE_MISSING: readonly Column[] = ['verdict', 'cause', 'seconds', 'time', 'id'];

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export interface CsvLabel {
  /** Its `session` is empty where the file names none. A row without an id gets one from its content. */
  line: Label;
  place: string;
  /** If not, `line.time` is when the file was read. */
  hasTime: boolean;
}

export interface LabelCsv {
  labels: CsvLabel[];
  namesScope: boolean;
}

/** Null for an empty cell. */
function choiceCell<Choice extends string>(row: Row, column: Column, choices: readonly Choice[]): Choice | null {
  const text = row.cells[column].toLowerCase().replace(/[\s_]+/g, '-');
  const choice = choices.find((each) => each === text);
  if (text !== '' && !choice) throw badCell(row, column, `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`);
  return choice ?? null;
}

function flagCell(row: Row, column: Column): boolean | null {
  const text = row.cells[column].toLowerCase();
  if (text !== '' && !YES.includes(text) && !NO.includes(text)) throw badCell(row, column, 'true or false');
  return text === '' ? null : YES.includes(text);
}

function textCell(row: Row, column: Column, least: number, most: number): string {
  const text = row.cells[column];
  if (text.length < least) throw badCell(row, column, `the ${column} of this label`);
  if (text.length > most) throw badCell(row, column, `at most ${most} characters`);
  return text;
}

/** Null unless it is ISO 8601. A time without a zone is UTC. */
function timeOf({ cells }: Row): string | null {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(cells.time) ?? [];
  const time = Date.parse(`${day}T${clock}${zone.toUpperCase()}`);
  return day && Number.isFinite(time) ? new Date(time).toISOString() : null;
}

function answerOf(
  row: Row,
  verdict: Label['verdict'],
  scope: Scope,
): Omit<Label, 'format' | 'version' | 'id' | 'time'> {
  const kind = choiceCell(row, 'kind', LABEL_KINDS) ?? 'label';
  const seconds = numberCell(row, 'seconds');
  if (seconds !== null && seconds < 0) throw badCell(row, 'seconds', '0 or more');
  return {
    kind,
    session: row.cells.session,
    stretch: textCell(row, 'stretch', 1, LONGEST_NOTE),
    scope: choiceCell(row, 'scope', SCOPES) ?? scope,
    annotator: textCell(row, 'annotator', 1, LONGEST_NAME),
    verdict,
    cause: choiceCell(row, 'cause', CAUSES),
    note: textCell(row, 'note', 0, LONGEST_NOTE),
    seconds,
    blind: flagCell(row, 'blind') ?? kind === 'label',
    tried: flagCell(row, 'tried') ?? false,
  };
}

/** Lines with one subject are one person's answers to one question, of which the latest stands. */
export function subjectOf(line: LabelDraft): string {
  return `${line.kind}/${itemKey(line)}/${personKey(line.annotator)}`;
}

/** The same for the same content, on any machine. */
export function contentId(...content: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 32);
}

/** A row with an empty verdict is a stretch not yet labelled. Rows that name no scope take `scope`. */
export function parseLabelCsv(bytes: Uint8Array, name: string, scope: Scope): LabelCsv {
  const { rows } = readUserCsv<Column>(bytes, name, COLUMNS);
  const now = new Date().toISOString();
  const copies = new Map<string, number>();
  const earlier = new Map<string, Row>();
  const labels = rows.flatMap((row): CsvLabel[] => {
    for (const column of CAN_BE_MISSING) row.cells[column] = row.cells[column].replace(MISSING, '');
    const verdict = choiceCell(row, 'verdict', LABEL_VERDICTS);
    if (verdict === null) return [];
    const answer = answerOf(row, verdict, scope);
    const time = timeOf(row);
    const subject = subjectOf(answer);
    // A time that a spreadsheet has reworded matters only where it decides which of two rows stands.
    const rivals = earlier.has(subject) ? [earlier.get(subject) as Row, row] : [];
    const unclear = rivals.find((each) => each.cells.time !== '' && timeOf(each) === null);
    if (unclear)
      throw badCell(unclear, 'time', 'a time such as 2026-03-14T09:30:00Z, to tell which label is the latest');
    earlier.set(subject, row);

    const content = contentId(subject, verdict, answer.cause, answer.note, answer.blind, time);
    copies.set(content, (copies.get(content) ?? 0) + 1);
    const id = row.cells.id.toLowerCase() || contentId(content, copies.get(content));
    return [{ line: lineFrom(answer, id, time ?? now), place: row.place, hasTime: time !== null }];
  });
  if (labels.length === 0 && rows.length > 0) {
    throw new InputError(`${name}: found no verdict in any row, expected ${LABEL_VERDICTS.join(', ')}.`);
  }
  return { labels, namesScope: rows.some((row) => row.cells.scope !== '') };
}
