// Imports files of labels: all of them, or none. The report gives the outcome of every row.
import path from 'node:path';
import { type ImportedLabels, type ImportedRow, ROW_OUTCOMES } from '../../bridge/calls/labels';
import type { OnProgress } from '../../bridge/wire';
import { formatCount } from '../../core/analysis/format';
import { InputError, quote } from '../../core/input-error';
import { byAnnotator, decisionsOf } from '../../core/runner/evaluation/labels/decisions';
import {
  answerKey,
  isDecision,
  LABEL_FIELDS,
  type Label,
  type LabelLine,
  personKey,
} from '../../core/runner/evaluation/labels/label';
import type { Scope } from '../../core/runner/oracle/verdict';
import { type Copies, type Holder, holdersOf, readCopies, writeCopies } from './copies';
import type { SheetRow } from './label-csv';
import { type LabelFile, readLabelFile, throwIfProblems } from './label-file';
import type { PlacedLine } from './label-store';
import { mergeLines } from './merge-lines';
import { type Merged, mergeRows, type Row } from './merge-rows';
import { areSimilarNames, openStretches, placeRows } from './place-rows';
import { originOf, startRevision } from './revision';
import type { SourceFile } from './sources';

export interface ImportRequest {
  files: LabelFile[];
  /** A label goes to each of these that has its stretch, and to the sessions and sets linked to them. */
  targets: SourceFile[];
  /** The targets in which a row without a session is looked up. */
  homes: SourceFile[];
  /** The scope of rows that name none. By default it is the scope of the sets that hold their stretches. */
  scope: Scope | null;
  /** The scope that the window shows for a session. */
  shownScope?: Scope | null;
  dryRun?: boolean;
}

/** A session's log is read only if some row may be about it. */
async function chooseTargets(
  request: ImportRequest,
  sessions: (string | undefined)[],
): Promise<{ targets: Holder[]; homes: Holder[] }> {
  const named = new Set(sessions.map((id) => id?.toLowerCase()));
  const all = await holdersOf(request.targets, true);
  const homeFiles = new Set(request.homes.map(({ file }) => file));
  const isHome = (i: number): boolean => homeFiles.has(request.targets[i].file);
  const homes = all.filter((_, i) => isHome(i) && (named.has(undefined) || homeFiles.size === 1));
  const atHome = new Set(homes.flatMap((home) => [...home.sessions]));
  const isNeeded = (holder: Holder): boolean => [...holder.sessions].some((id) => named.has(id) || atHome.has(id));
  return { targets: all.filter(isNeeded), homes };
}

function scopeFor(
  stretches: Pick<Label, 'session' | 'stretch'>[],
  request: ImportRequest,
  targets: Holder[],
  homes: Holder[],
): Scope {
  if (request.scope) return request.scope;
  if (request.homes.length === 1 && homes[0].scope) return homes[0].scope;
  const sets = targets.filter(({ kind }) => kind === 'set');
  const withAll = sets.filter((set) => stretches.every(set.holds));
  const likely = withAll.length > 0 || request.shownScope ? withAll : sets.filter((set) => stretches.some(set.holds));
  const scopes = new Set([request.shownScope, ...likely.map(({ scope }) => scope)].filter((scope) => scope != null));
  if (scopes.size < 2) return [...scopes][0] ?? 'corridor';
  throw new InputError(
    'Found rows that name no scope, and they could be for the corridor or the track. Choose the scope, or add a scope column. Nothing was imported.',
  );
}

/** A line that has a stored line's id but says something else was edited, and is merged like a row of a sheet. */
function editedRowOf({ line, place }: PlacedLine, stored: Map<string, LabelLine>): SheetRow | null {
  const original = stored.get(line.id);
  if (!original || !isDecision(original) || !isDecision(line)) return null;
  if (LABEL_FIELDS.every((field) => field === 'time' || line[field] === original[field])) return null;
  const { time, ...cells } = line;
  return { file: place, place, id: line.id, cells, stands: null };
}

/** Points out what may be one person under two names, and labels that an export's missing rows do not remove. */
function adviceOn(rows: readonly Row[], before: readonly LabelLine[], after: readonly LabelLine[]): string[] {
  const namesIn = (lines: readonly LabelLine[]): string[] =>
    byAnnotator(decisionsOf(lines)).map(({ annotator }) => annotator);
  const [earlier, now] = [new Set(namesIn(before).map(personKey)), namesIn(after)];
  const renamed = new Map(rows.map(({ cells, exported }) => [cells.annotator, exported?.annotator]));
  const advice = now
    .filter((name) => !earlier.has(personKey(name)))
    .flatMap((name) => {
      const other = now.find(
        (each) => earlier.has(personKey(each)) && (each === renamed.get(name) || areSimilarNames(each, name)),
      );
      return other
        ? `${quote(name)} and ${quote(other)} count as two annotators. If they are one person, rename one.`
        : [];
    });
  const exported = rows.flatMap((row) => row.exported ?? []);
  // A row still lists its label after the label has been renamed or moved.
  const origins = new Set(exported.map(originOf));
  const decisions = decisionsOf(after);
  const revised = decisions.filter((label) => origins.has(originOf(label)));
  const listed = new Set([...rows.map(({ cells }) => cells), ...exported, ...revised].map(answerKey));
  const tables = new Set(exported.map(({ kind, session }) => `${kind}/${session}`));
  const unlisted = new Set(
    decisions
      .filter(({ kind, session }) => tables.has(`${kind}/${session}`))
      .map(answerKey)
      .filter((key) => !listed.has(key)),
  );
  if (unlisted.size > 0) {
    advice.push(
      `The sheet has no row for ${formatCount(unlisted.size, 'stored label')}. Deleting a row removes nothing; clearing its verdict does.`,
    );
  }
  return advice;
}

/** A label that one target has is still new to a target that lacks it. */
function countCopying(copies: Copies): (merged: Merged, line?: LabelLine) => Merged {
  const targets = [...copies.stored]
    .filter(([{ isRequired }]) => isRequired)
    .map(([holder, lines]) => ({ holder, ids: new Set(lines.map(({ id }) => id)) }));
  return (merged, line = merged.label) => {
    const target = line && targets.find(({ holder, ids }) => holder.holds(line) && !ids.has(line.id));
    if (merged.outcome !== 'unchanged' || !target) return merged;
    return { outcome: 'added', reasons: [`Stored elsewhere already, and copied to ${target.holder.store[line.kind]}`] };
  };
}

export async function importLabels(request: ImportRequest, onProgress: OnProgress): Promise<ImportedLabels> {
  const contents = request.files.map(readLabelFile);
  const [givenLines, givenRows] = [contents.flatMap(({ lines }) => lines), contents.flatMap(({ rows }) => rows)];
  const sessions = [...givenLines.map(({ line }) => line), ...givenRows.map(({ cells }) => cells)].map(
    ({ session }) => session,
  );
  const { targets, homes } = await chooseTargets(request, sessions);
  const copies = await readCopies(targets);
  const findStretch = await openStretches(targets, homes, onProgress);

  const problems = contents.flatMap((content) => content.problems);
  const stored = new Map(copies.lines.map((line) => [line.id, line]));
  const lines: PlacedLine[] = [];
  for (const given of givenLines) {
    const [edited, stretch] = [editedRowOf(given, stored), findStretch(given.line, given.place)];
    if (edited) givenRows.push(edited);
    else if (typeof stretch === 'string') problems.push(stretch);
    else lines.push({ ...given, line: { ...given.line, ...stretch } });
  }
  const placed = placeRows(givenRows, copies.lines, findStretch, (stretches) =>
    scopeFor(stretches, request, targets, homes),
  );
  throwIfProblems([...problems, ...placed.problems], 'Nothing was imported.');

  const title = `import of ${request.files.map(({ name }) => path.basename(name)).join(', ')}`;
  const revision = startRevision(copies.lines, { title });
  const withCopying = countCopying(copies);
  const reportOf = (
    place: string,
    { stretch, scope, annotator }: Pick<Label, 'stretch' | 'scope' | 'annotator'>,
    { outcome, reasons }: Merged,
  ): ImportedRow => ({ place, stretch, scope, annotator, outcome, reason: reasons.join('. ') });
  const report = [
    ...mergeLines(
      lines.map(({ line }) => line),
      revision,
    ).map((merged, i) => {
      const { place, line } = lines[i];
      return reportOf(place, line, withCopying(merged, stored.get(line.id)));
    }),
    ...mergeRows(placed.rows, revision).map((merged, i) =>
      reportOf(placed.rows[i].place, placed.rows[i].cells, withCopying(merged)),
    ),
  ];

  const dryRun = request.dryRun ?? false;
  const { files, warnings } = await writeCopies(copies, revision.added, dryRun);
  const counts = Object.fromEntries(
    ROW_OUTCOMES.map((outcome) => [outcome, report.filter((row) => row.outcome === outcome).length]),
  ) as ImportedLabels['counts'];
  const unlabelled = placed.rows.filter(({ cells, exported }) => cells.verdict === null && !exported).length;
  return {
    read: report.length - unlabelled,
    added: counts.added + counts.changed + counts.removed,
    files,
    assumedScope: placed.assumedScope,
    counts,
    rows: report.filter(({ outcome }) => outcome !== 'unchanged'),
    warnings: [
      ...contents.flatMap((content) => content.warnings),
      ...placed.warnings,
      ...adviceOn(placed.rows, copies.lines, [...copies.lines, ...revision.added]),
      ...warnings,
    ],
    change: dryRun || revision.added.length === 0 ? null : revision.change.id,
    dryRun,
  };
}
