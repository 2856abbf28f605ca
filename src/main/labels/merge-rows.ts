// Works out what each row of a sheet does to the stored labels. A row that we have met before is merged cell by cell,
// by comparing the sheet and the label in force with the base: what that row said when last exported or imported.
//
//   base      sheet     in force   result
//   blocked   passable  blocked    passable: the cell was edited
//   blocked   blocked   passable   passable: the sheet is out of date, and the row is reported as left
//   blocked   unsure    passable   unsure: an edited cell is used, and the report says what it replaced
import { createHash } from 'node:crypto';
import type { RowOutcome } from '../../bridge/calls/labels';
import { quote } from '../../core/input-error';
import { compareTimes } from '../../core/runner/evaluation/labels/decisions';
import {
  answerKey,
  isDecision,
  LABEL_FIELDS,
  type Label,
  type LabelField,
  lineFrom,
  personKey,
} from '../../core/runner/evaluation/labels/label';
import type { Cells, SheetRow } from './label-csv';
import { defaultsFor } from './label-file';
import { originOf, type Revision } from './revision';

/** A row whose session, stretch and scope are resolved. Its `id` is empty unless it reliably names a label. */
export interface Row extends SheetRow {
  cells: Cells & Pick<Label, 'kind' | 'session' | 'stretch' | 'scope' | 'annotator'>;
  /** The stored label that it was exported from. */
  exported: Label | null;
  /** Whether its annotator has judged the stretch with the flags shown. */
  hasSeenFlags: boolean;
}

export interface Merged {
  outcome: RowOutcome;
  reasons: string[];
  /** The stored label that now holds what the row says, if any does. */
  label?: Label;
}

/** What is known of a row that has been exported or imported before. */
interface RowHistory {
  base: Cells;
  /** The label that the row's edits apply to. Undefined if it has been taken back. */
  current: Label | undefined;
  /** The labels that `current` replaced, which would count again if it were removed. */
  superseded: Label[];
  latestVersion: Label;
  /** The title of the last import that took cells from this row. */
  lastImport: string | undefined;
}

/** Changing any of these can make an older label the current one again. */
const PLACING_FIELDS: readonly LabelField[] = ['kind', 'session', 'stretch', 'scope', 'annotator', 'time', 'blind'];

/** A row without an id is recognised in later imports by a hash of what it labels and who labelled it. */
function idOf({ id, cells }: Row): string {
  const key = [answerKey(cells), personKey(cells.annotator), cells.blind === false];
  return id || createHash('sha256').update(key.join('/')).digest('hex').slice(0, 32);
}

/** A spreadsheet may round a time to the second, or cut it to the minute or the day. */
function isSameTime(cell: string, stored: string): boolean {
  const [cellMs, storedMs] = [Date.parse(cell), Date.parse(stored)];
  return Math.abs(cellMs - storedMs) < 1000 || [60_000, 86_400_000].some((ms) => cellMs === storedMs - (storedMs % ms));
}

function agrees({ cells, exported }: Row, field: LabelField, other: Cells): boolean {
  const [cell, value] = [cells[field], other[field]];
  if (typeof cell !== 'string' || typeof value !== 'string') return cell === value;
  if (field === 'time') return isSameTime(cell, value);
  return field === 'annotator' && !exported ? personKey(cell) === personKey(value) : cell === value;
}

/** The fields in which the row differs from `other`. */
export function differences(row: Row, other: Cells): LabelField[] {
  return LABEL_FIELDS.filter((field) => row.cells[field] !== undefined && !agrees(row, field, other));
}

function pick(cells: Cells, fields: readonly LabelField[]): Partial<Label> {
  return Object.fromEntries(fields.map((field) => [field, cells[field]]));
}

function show(value: unknown): string {
  return value === null || value === '' ? 'empty' : quote(value);
}

function describeEdits(fields: readonly LabelField[], from: Cells, to: Cells): string {
  return fields.map((field) => `${field} ${show(from[field])} → ${show(to[field])}`).join(', ');
}

/** `listed` holds the origins of the labels that have a row in the sheet: no other row may edit or remove those. */
function historyOf(row: Row, revision: Revision, listed = new Set<string>()): RowHistory | null {
  const written = revision.writtenFrom(idOf(row));
  // A label that only an undone import wrote is new again. One whose correction was undone is still the same label.
  const isKnown = (label: Label): boolean => revision.versionsOf(label).some((each) => !revision.isReverted(each));
  const exported = row.exported && isKnown(row.exported) ? row.exported : undefined;
  const anchor = written.filter(isDecision).at(-1) ?? exported;
  if (!anchor) return null;
  const base: Cells = { ...(exported ?? anchor) };
  for (const line of written)
    Object.assign(base, isDecision(line) ? pick(line, line.row?.fields ?? []) : { verdict: null });

  const versions = revision.versionsOf(anchor);
  const latestVersion = versions.findLast((each) => !revision.isUndone(each)) ?? (versions.at(-1) as Label);
  const rivals = revision
    .competingLabels(latestVersion)
    .filter((each) => each.id === latestVersion.id || !listed.has(originOf(each)));
  // A blind label keeps its own row after an open one replaces it, because agreement still uses it.
  const latestBlind = rivals.findLast(({ blind }) => blind);
  const isBlind = (rivals.find(({ id }) => id === latestVersion.id) ?? latestVersion).blind;
  const current = (isBlind && latestBlind) || rivals.at(-1);
  const superseded = rivals.filter((each) => each !== latestBlind && each !== rivals.at(-1));
  return { base, current, superseded, latestVersion, lastImport: written.at(-1)?.change?.title };
}

/** For a row that has not been exported or imported before: it becomes the newest label, unless its time says that it is older. */
function addRow(row: Row, revision: Revision): Merged {
  const { verdict, time, ...cells } = row.cells;
  const rivals = revision.competingLabels(cells);
  const current = cells.blind && time ? rivals.findLast(({ blind }) => blind) : rivals.at(-1);
  if (verdict === null) {
    if (!current) return { outcome: 'unchanged', reasons: [] };
    const advice = 'To remove it, save the labels as CSV and clear the verdict there';
    return { outcome: 'left', reasons: [`The verdict is empty, but ${current.verdict} is stored. ${advice}`] };
  }
  const edits = current ? differences(row, current).filter((field) => field !== 'time') : [];
  if (current && edits.length === 0) return { outcome: 'unchanged', reasons: [], label: current };
  if (current && time && compareTimes({ time }, current) < 0 && !isSameTime(time, current.time)) {
    return { outcome: 'left', reasons: [`A later label is stored: ${current.verdict}, at ${current.time}`] };
  }

  const defaults = defaultsFor(cells.kind);
  const kept = current?.verdict === verdict ? pick(current, ['cause', 'note', 'seconds', 'tried']) : {};
  const draft = { ...defaults, blind: defaults.blind && !row.hasSeenFlags, ...kept, ...cells, verdict };
  const label: Label = lineFrom(draft, row.id && !revision.find(row.id) ? row.id : crypto.randomUUID(), time ?? '');
  if (!time) label.time = revision.timeFor(label);
  // It must follow the label that it replaces, yet agree with its row, or the next import would take the time for an edit.
  else if (current && compareTimes(label, current) <= 0)
    label.time = new Date(Date.parse(current.time) + 1).toISOString();
  const fields = LABEL_FIELDS.filter((field) => row.cells[field] !== undefined);
  const added = revision.append({ ...label, row: { id: idOf(row), fields } });

  const reasons = [current ? describeEdits(edits, current, row.cells) : verdict];
  if (defaults.blind && !added.blind && cells.blind === undefined) {
    reasons.push('Not blind, because this person has judged the stretch with its flags shown');
  }
  if (current?.blind && !added.blind) reasons.push('The earlier blind label still counts toward agreement');
  return { outcome: current ? 'changed' : 'added', reasons, label: added };
}

function mergeRow(row: Row, history: RowHistory | null, revision: Revision): Merged {
  if (!history) return addRow(row, revision);
  const { cells, exported } = row;
  const { base, current, superseded, latestVersion, lastImport } = history;
  if (base.verdict === null) return addRow(row, revision);
  if (!current) {
    if (cells.verdict !== base.verdict) return addRow(row, revision);
    return { outcome: 'left', reasons: ['The label has been undone, removed or withdrawn since this sheet was made'] };
  }
  // Without an id, another time means another label, not an edit.
  if (!row.id && cells.time && !agrees(row, 'time', base)) return addRow(row, revision);
  if (personKey(current.annotator) !== personKey(latestVersion.annotator)) {
    return { outcome: 'left', reasons: [`${current.annotator} has adjudicated it since this sheet was made`] };
  }

  const isRevised = (field: LabelField): boolean => base[field] !== current[field];
  const isOutdated = (field: LabelField): boolean =>
    agrees(row, field, base) || (isRevised(field) && exported !== null && agrees(row, field, exported));
  const differing = differences(row, current);
  const edits = differing.filter((field) => !isOutdated(field));
  // The time and the seconds differ after any revision, and are not worth a mention of their own.
  const outdated = differing.filter((field) => isOutdated(field) && field !== 'time' && field !== 'seconds');
  const source = { id: idOf(row), fields: edits };

  if (cells.verdict === null && edits.includes('verdict')) {
    for (const label of superseded) revision.takeBack(label);
    revision.takeBack(current, source);
    return { outcome: 'removed', reasons: [`The verdict was cleared; it was ${current.verdict}`] };
  }
  const kept = outdated.map((field) => `${field} ${show(current[field])}`).join(', ');
  const reasons = outdated.length > 0 ? [`Revised since this sheet was made, so it keeps ${kept}`] : [];
  if (edits.length === 0) return { outcome: outdated.length > 0 ? 'left' : 'unchanged', reasons, label: current };

  if (edits.some((field) => PLACING_FIELDS.includes(field))) for (const label of superseded) revision.takeBack(label);
  revision.takeBack(current);
  const label = revision.addVersion(current, pick(cells, edits), source);
  reasons.unshift(describeEdits(edits, current, cells));
  if (edits.some(isRevised)) reasons.push('This replaces a revision that is newer than the sheet');
  if (exported && lastImport && edits.some((field) => agrees(row, field, exported))) {
    reasons.push(`This changes back the ${lastImport}`);
  }
  return { outcome: 'changed', reasons, label };
}

/** Rows compete if they have one id, or if they are new here and answer one question. Returns each loser's winner. */
function overruledRows(rows: readonly Row[]): Map<Row, Row> {
  const keyOf = (row: Row): string => row.exported?.id ?? `${answerKey(row.cells)}/${row.cells.blind === false}`;
  // Of several copies of an export, the edited one wins. An empty row never overrules a verdict.
  const hasChange = (row: Row): boolean =>
    row.exported ? differences(row, row.exported).length > 0 : row.cells.verdict !== null;
  const isOlder = ({ cells: { time } }: Row, { cells }: Row): boolean =>
    time !== undefined && (cells.time === undefined || compareTimes({ time }, { time: cells.time }) < 0);
  const winners = new Map<string, Row>();
  for (const row of rows) {
    const best = winners.get(keyOf(row));
    if (!best || (hasChange(row) === hasChange(best) ? !isOlder(row, best) : hasChange(row)))
      winners.set(keyOf(row), row);
  }
  return new Map(
    rows.map((row) => [row, winners.get(keyOf(row)) as Row] as const).filter(([row, best]) => row !== best),
  );
}

/** Appends to `revision`, and returns a result for each row. */
export function mergeRows(rows: readonly Row[], revision: Revision): Merged[] {
  const overruled = overruledRows(rows);
  const results = new Map<Row, Merged>();
  for (const [row, winner] of overruled) {
    const saysNothing = differences(row, winner.cells).length === 0 || (!row.exported && row.cells.verdict === null);
    results.set(
      row,
      saysNothing
        ? { outcome: 'unchanged', reasons: [] }
        : { outcome: 'left', reasons: [`${winner.place} is used instead`] },
    );
  }
  // Edits go first, then new blind labels, then new open ones: each may replace the one before.
  const rankOf = ({ exported, cells }: Row): number => (exported ? 0 : cells.blind === false ? 2 : 1);
  const used = rows.filter((row) => !overruled.has(row)).sort((a, b) => rankOf(a) - rankOf(b));
  const listed = new Set(used.flatMap((row) => historyOf(row, revision)?.latestVersion ?? []).map(originOf));
  for (const row of used) results.set(row, mergeRow(row, historyOf(row, revision, listed), revision));
  return rows.map((row) => checkStanding(results.get(row) as Merged, revision, row));
}

/** Adds a reason if, when all is merged, the label does not count as its row says. */
export function checkStanding(merged: Merged, revision: Revision, row?: Row): Merged {
  const { label, outcome, reasons } = merged;
  if (!label || outcome === 'left') return merged;
  const rivals = revision.competingLabels(label);
  const [counted, latest] = [rivals.find(({ id }) => id === label.id), rivals.at(-1)];
  const stands = counted === latest;
  const more: string[] = [];
  if ((latest && !stands && counted !== rivals.findLast(({ blind }) => blind)) || (latest && !counted)) {
    more.push(`A later label stands: ${latest.verdict}`);
  } else if (latest && !stands && row && row.stands !== false && (row.stands || outcome !== 'unchanged')) {
    more.push(`It counts toward agreement, but a later label made with the flags shown stands: ${latest.verdict}`);
  } else if (stands && row?.stands === false) {
    more.push('It stands, whatever the stands column says. Clear the verdict to remove it');
  }
  if (counted && label.blind && !counted.blind)
    more.push('Not blind, because it follows a label made with the flags shown');
  if (more.length === 0) return merged;
  return { label, outcome: outcome === 'unchanged' ? 'left' : outcome, reasons: [...reasons, ...more] };
}
