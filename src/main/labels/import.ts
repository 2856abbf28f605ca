// Takes in a colleague's labels: all of them, or none.
import { access, constants } from 'node:fs/promises';
import path from 'node:path';
import type { ImportedLabels } from '../../bridge/calls/labels';
import type { OnProgress } from '../../bridge/wire';
import { InputError, quote } from '../../core/input-error';
import type { Item } from '../../core/runner/labels/item';
import { isDecision, type LabelLine, stretchKey } from '../../core/runner/labels/label';
import { stretchKeys } from '../../core/runner/labels/queue';
import type { Scope } from '../../core/runner/oracle/verdict';
import { exists, onFile } from '../storage/files';
import { openLog } from '../storage/log-reader';
import { contentId, parseLabelCsv, subjectOf } from './label-csv';
import { appendLabels, type LabelStore, labelClock, type PlacedLine, parseLabelLines, readLabels } from './label-store';
import { kindOfContent, openSource, readLabelSet, type SourceFile, storeOf } from './sources';

export interface LabelFile {
  name: string;
  bytes: Uint8Array;
}

export interface ImportRequest {
  files: LabelFile[];
  /** A label goes to each of these that has its stretch. */
  targets: SourceFile[];
  /** Where a row that names no session is looked up. */
  home: SourceFile | null;
  /** For rows that name none. By default the home set's, or else the corridor. */
  scope: Scope | null;
}

type Incoming = PlacedLine & { hasTime?: boolean };

interface Target {
  source: SourceFile;
  stretches: Map<string, Item>;
}

export function parseLabelFile({ name, bytes }: LabelFile, scope: Scope): { labels: Incoming[]; namesScope: boolean } {
  const buffer = Buffer.from(bytes);
  const kind = kindOfContent(buffer);
  if (kind === 'lines' || (buffer.length === 0 && name.endsWith('.jsonl'))) {
    return { labels: parseLabelLines(buffer, name), namesScope: true };
  }
  if (kind === 'csv') return parseLabelCsv(bytes, name, scope);
  const found = kind === 'session' ? "a session's log" : 'a label set or other JSON';
  throw new InputError(`${name}: found ${found}, expected labels as JSON Lines or CSV.`);
}

/** A session's log is read only if some label is about it. */
async function openTargets(
  request: ImportRequest,
  labels: readonly Incoming[],
  onProgress: OnProgress,
): Promise<Target[]> {
  const named = new Set(labels.map(({ line }) => line.session.toLowerCase()));
  const targets: Target[] = [];
  for (const source of request.targets) {
    const isNeeded =
      source.kind === 'set' ||
      source.file === request.home?.file ||
      named.has((await openLog(source.file)).header.sessionId.toLowerCase());
    if (!isNeeded) continue;
    const { pool } = await openSource(source, onProgress);
    targets.push({ source, stretches: stretchKeys(pool.items) });
  }
  return targets;
}

function stretchOf({ line, place }: Incoming, targets: readonly Target[], home: Target | undefined): Item {
  const refuse = (found: string): InputError => new InputError(`${place}: found ${found}. Nothing was imported.`);
  const itemsOf = ({ stretches }: Target): Item[] => [...stretches.values()];
  if (line.session === '') {
    const namesakes = home ? itemsOf(home).filter(({ stretch }) => stretch.id === line.stretch.toLowerCase()) : null;
    if (namesakes?.length === 1) return namesakes[0];
    if (namesakes?.length === 0) throw refuse(`the unknown stretch ${quote(line.stretch)}`);
    throw refuse(`no session, which is needed to tell which stretch ${quote(line.stretch)} is. Add a session column`);
  }
  const key = stretchKey(line.session, line.stretch);
  const item = targets.find(({ stretches }) => stretches.has(key))?.stretches.get(key);
  if (item) return item;
  const isKnown = targets.flatMap(itemsOf).some(({ session }) => session.toLowerCase() === line.session.toLowerCase());
  throw refuse(
    isKnown
      ? `the unknown stretch ${quote(line.stretch)} of session ${line.session}`
      : `the unknown session ${quote(line.session)}`,
  );
}

function substanceOf(line: LabelLine): string {
  return contentId(subjectOf(line), isDecision(line) ? [line.verdict, line.cause, line.note, line.blind] : line.undoes);
}

/** A row that has a stored line's id but says something else, as after editing an export, is a new decision. */
function newLines(stored: readonly LabelLine[], incoming: readonly Incoming[]): LabelLine[] {
  const lines: LabelLine[] = [];
  const clock = labelClock(stored);
  const byId = new Map(stored.map((line) => [line.id, line]));
  for (const { line, hasTime = true } of incoming) {
    const namesake = byId.get(line.id);
    const id =
      namesake && substanceOf(namesake) !== substanceOf(line) ? contentId(line.id, substanceOf(line)) : line.id;
    if (byId.has(id)) continue;
    const isEdit = namesake !== undefined && subjectOf(namesake) === subjectOf(line);
    const added = { ...line, id, time: hasTime && !isEdit ? line.time : clock.timeFor(line) };
    byId.set(id, added);
    clock.see(added);
    lines.push(added);
  }
  return lines;
}

async function checkStore(store: LabelStore): Promise<void> {
  await readLabels(store);
  for (const file of [path.dirname(store.label), ...Object.values(store)]) {
    if (await exists(file)) await onFile('write', file, () => access(file, constants.W_OK));
  }
}

export async function importLabels(request: ImportRequest, onProgress: OnProgress): Promise<ImportedLabels> {
  const { files, home } = request;
  const scope = request.scope ?? (home?.kind === 'set' ? (await readLabelSet(home.file)).scope : 'corridor');
  const parsed = files.map((file) => parseLabelFile(file, scope));
  const read = parsed.flatMap(({ labels }) => labels);
  const targets = await openTargets(request, read, onProgress);
  const homeTarget = targets.find(({ source }) => source.file === home?.file);
  const incoming = read.map((label): Incoming => {
    const { session, stretch } = stretchOf(label, targets, homeTarget);
    return { ...label, line: { ...label.line, session, stretch: stretch.id } };
  });
  const deliveries = targets
    .map(({ source, stretches }) => ({
      store: storeOf(source),
      labels: incoming.filter(({ line }) => stretches.has(stretchKey(line.session, line.stretch))),
    }))
    .filter(({ labels }) => labels.length > 0);
  for (const { store } of deliveries) await checkStore(store);

  const added = new Set<string>();
  const changed: string[] = [];
  for (const { store, labels } of deliveries) {
    const lines = await appendLabels(store, (stored) => newLines(stored, labels));
    for (const { id, session } of lines) added.add(`${session}/${id}`);
    changed.push(...new Set(lines.map(({ kind }) => path.resolve(store[kind]))));
  }
  const assumedScope = parsed.every(({ namesScope }) => namesScope) ? null : scope;
  return { read: read.length, added: added.size, files: changed, assumedScope };
}
