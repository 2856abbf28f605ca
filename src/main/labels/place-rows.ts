// Resolves which session, stretch, scope and person each imported row or line is about.
import { distance } from 'fastest-levenshtein';
import type { OnProgress } from '../../bridge/wire';
import { groupBy } from '../../core/group-by';
import { quote } from '../../core/input-error';
import { flagsSeenIn } from '../../core/runner/evaluation/labels/decisions';
import {
  answerKey,
  isDecision,
  type Label,
  type LabelLine,
  personKey,
  stretchKey,
} from '../../core/runner/evaluation/labels/label';
import type { Scope } from '../../core/runner/oracle/verdict';
import type { Holder } from './copies';
import { restoreText } from './garbled-text';
import type { SheetRow } from './label-csv';
import type { Row } from './merge-rows';
import { originOf } from './revision';
import { openSource } from './sources';

/** Ours are 32 or 36 characters long. A short id is a row number, which another sheet may use too. */
const MIN_ID_LENGTH = 16;

type StretchRef = Pick<Label, 'session' | 'stretch'>;

/** Returns the stretch as its session spells it, or else the message for a bad row. */
export type StretchFinder = (given: { session?: string; stretch: string }, place: string) => StretchRef | string;

/** `homes` are where a row that names no session is looked up. */
export async function openStretches(
  targets: readonly Holder[],
  homes: readonly Holder[],
  onProgress: OnProgress,
): Promise<StretchFinder> {
  const [all, atHome] = [new Map<string, StretchRef>(), new Map<string, StretchRef>()];
  for (const holder of targets) {
    for (const { session, stretch } of (await openSource(holder, onProgress)).pool.items) {
      for (const map of homes.includes(holder) ? [all, atHome] : [all]) {
        map.set(stretchKey(session, stretch.id), { session, stretch: stretch.id });
      }
    }
  }
  const byId = groupBy([...atHome.values()], ({ stretch }) => stretch.toLowerCase());
  return ({ session, stretch }, place) => {
    if (session === undefined) {
      const matches = byId.get(stretch.toLowerCase()) ?? [];
      if (matches.length === 1) return matches[0];
      if (matches.length === 0 && homes.length > 0) return `${place}: found the unknown stretch ${quote(stretch)}.`;
      return `${place}: found no session, which is needed to tell which stretch ${quote(stretch)} is. Add a session column.`;
    }
    const isKnown = targets.some(({ sessions }) => sessions.has(session.toLowerCase()));
    const found = isKnown ? `stretch ${quote(stretch)} of session ${session}` : `session ${quote(session)}`;
    return all.get(stretchKey(session, stretch)) ?? `${place}: found the unknown ${found}.`;
  };
}

/** Whether one could be a correction of the other, as "Anne" and "Ann Lee" are of "Ann". */
export function areSimilarNames(a: string, b: string): boolean {
  const [first, second] = [personKey(a), personKey(b)];
  return (
    first.includes(second) ||
    second.includes(first) ||
    distance(first, second) <= Math.max(first.length, second.length) / 3
  );
}

export interface PlacedRows {
  rows: Row[];
  problems: string[];
  warnings: string[];
  assumedScope: Scope | null;
}

/** `scopeFor` is asked once, about the rows that name no scope, if there are any. */
export function placeRows(
  sheetRows: readonly SheetRow[],
  stored: readonly LabelLine[],
  findStretch: StretchFinder,
  scopeFor: (stretches: StretchRef[]) => Scope,
): PlacedRows {
  const labels = new Map(stored.filter(isDecision).map((label) => [label.id.toLowerCase(), label]));
  const names = [...new Set(stored.map(({ annotator }) => annotator))];
  const hasSeenFlags = flagsSeenIn(stored);
  const problems: string[] = [];
  const warnings = new Set<string>();

  const located = sheetRows.flatMap((row) => {
    const known = labels.get(row.id);
    const exported = known && (row.id.length >= MIN_ID_LENGTH || isRowOf(row, known)) ? known : null;
    const stretch = findStretch({ session: exported?.session, ...row.cells }, row.place);
    if (typeof stretch === 'string') {
      // A row that only lists a stretch to label is skipped, even if the stretch is unknown.
      if (row.cells.verdict !== null || row.id) problems.push(stretch);
      return [];
    }
    const annotator = restoreText(
      row.cells.annotator,
      exported && isRestorable(row, exported) ? [exported.annotator] : names,
    );
    if (personKey(annotator) !== personKey(row.cells.annotator))
      warnings.add(`The garbled name ${quote(row.cells.annotator)} was read as ${quote(annotator)}.`);
    const note = row.cells.note && { note: restoreText(row.cells.note, exported ? [exported.note] : []) };
    const cells = { kind: exported?.kind ?? 'label', ...row.cells, ...stretch, annotator, ...note };
    return { ...row, id: exported?.id ?? (row.id.length >= MIN_ID_LENGTH ? row.id : ''), exported, cells };
  });

  const unscoped = located.filter(({ cells, exported }) => !cells.scope && !exported);
  const assumedScope = unscoped.length > 0 ? scopeFor(unscoped.map(({ cells }) => cells)) : null;
  const rows = located.map((row): Row => {
    const cells = { ...row.cells, scope: row.cells.scope ?? row.exported?.scope ?? (assumedScope as Scope) };
    return { ...row, cells, hasSeenFlags: hasSeenFlags(cells) };
  });
  releaseCopiedIds(rows);
  return {
    rows,
    problems: [...problems, ...ambiguousRenames(rows, [...labels.values()])],
    warnings: [...warnings],
    assumedScope,
  };
}

function isRowOf({ cells }: SheetRow, label: Label): boolean {
  return answerKey({ ...label, ...cells }) === answerKey(label);
}

function isRestorable({ cells }: SheetRow, { annotator }: Label): boolean {
  return restoreText(cells.annotator, [annotator]) === annotator;
}

/** A row that was copied to start a new label still has the id of the row that it was copied from. */
function releaseCopiedIds(rows: Row[]): void {
  const withIds = rows.filter(({ id }) => id);
  for (const matches of groupBy(withIds, ({ file, id }) => `${file}/${id}`).values()) {
    const owner = matches.find((row) => row.exported && isRowOf(row, row.exported)) ?? matches[0];
    for (const row of matches) {
      if (answerKey(row.cells) !== answerKey(owner.cells)) Object.assign(row, { id: '', exported: null });
    }
  }
}

/** Someone who types their own name and verdicts over a colleague's rows must not erase the colleague's labels. */
function ambiguousRenames(rows: readonly Row[], stored: readonly Label[]): string[] {
  const versions = groupBy(stored, originOf);
  return rows.flatMap(({ place, cells, exported }) => {
    if (!exported || cells.verdict === null || cells.verdict === exported.verdict) return [];
    if (versions.get(originOf(exported))?.some(({ annotator }) => areSimilarNames(cells.annotator, annotator)))
      return [];
    return `${place}: found a label by ${quote(exported.annotator)} with both its name and its verdict changed. To add labels by ${quote(cells.annotator)}, empty the id column. To correct the name, rename the annotator first.`;
  });
}
