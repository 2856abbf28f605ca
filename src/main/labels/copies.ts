// A session and the sets drawn from it each hold a copy of the lines about the stretches that they share.
// Lines have ids and are never altered, so the copies agree once each has been given the lines that it lacks.
import { access, constants } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { type LabelLine, stretchKey } from '../../core/runner/evaluation/labels/label';
import { stretchKeys } from '../../core/runner/evaluation/labels/queue';
import type { Scope } from '../../core/runner/oracle/verdict';
import { exists, onFile } from '../storage/files';
import { openLog } from '../storage/log-reader';
import { appendLabels, damageWarnings, type LabelStore, readLabels } from './label-store';
import { addLinks, linkedTo, realSource } from './links';
import { readLabelSet, type SourceFile, storeOf } from './sources';

/** A session or a set, as a place where labels are kept. */
export interface Holder extends SourceFile {
  store: LabelStore;
  /** Session ids, in lower case. */
  sessions: Set<string>;
  /** Null for a session. */
  scope: Scope | null;
  holds(line: Pick<LabelLine, 'session' | 'stretch'>): boolean;
  /** The user named it, so a failure to read or write it is an error and not a warning. */
  isRequired: boolean;
}

/** Some holders, with their lines as they were read. */
export interface Copies {
  stored: Map<Holder, LabelLine[]>;
  /** The lines of all the holders, without duplicates. */
  lines: LabelLine[];
  warnings: string[];
}

/** For `catch`: a fault in a holder that is not required becomes a warning. */
function warnUnlessRequired({ isRequired }: Pick<Holder, 'isRequired'>, warnings: string[]): (error: unknown) => null {
  return (error) => {
    if (isRequired || !(error instanceof InputError)) throw error;
    warnings.push(`${error.message} The labels there may now differ from these.`);
    return null;
  };
}

/** Reads only the header of a session's log. */
export async function holderOf(given: SourceFile, isRequired = true): Promise<Holder> {
  const source = await realSource(given);
  const common = { ...source, store: storeOf(source), isRequired };
  if (source.kind === 'session') {
    const id = (await openLog(given.file)).header.sessionId.toLowerCase();
    return { ...common, sessions: new Set([id]), scope: null, holds: ({ session }) => session.toLowerCase() === id };
  }
  const { items, sessions, scope } = await readLabelSet(given.file);
  const stretches = new Set(stretchKeys(items).keys());
  const holds: Holder['holds'] = ({ session, stretch }) => stretches.has(stretchKey(session, stretch));
  return { ...common, sessions: new Set(sessions.map(({ id }) => id.toLowerCase())), scope, holds };
}

/** Opens them one at a time, to stay under the limit on open files. Unless required, those that fail are left out. */
export async function holdersOf(sources: readonly SourceFile[], isRequired: boolean): Promise<Holder[]> {
  const holders: (Holder | null)[] = [];
  for (const source of sources)
    holders.push(await holderOf(source, isRequired).catch(warnUnlessRequired({ isRequired }, [])));
  return holders.filter((holder) => holder !== null);
}

export function sharesSession(a: Holder, b: Holder): boolean {
  return [...a.sessions].some((id) => b.sessions.has(id));
}

/** Ids from a spreadsheet may repeat between sessions. */
function keyOf({ session, id }: LabelLine): string {
  return `${session}/${id}`;
}

/** Reads the holders, and every session and set that links lead to from them. */
export async function readCopies(given: readonly Holder[]): Promise<Copies> {
  const holders = new Map<string, Holder>();
  for (const holder of given) if (!holders.has(holder.file)) holders.set(holder.file, holder);
  const stored = new Map<Holder, LabelLine[]>();
  const warnings: string[] = [];
  // The loop also visits the holders that it adds.
  for (const holder of holders.values()) {
    const lines = await readLabels(holder.store).catch(warnUnlessRequired(holder, warnings));
    if (lines) stored.set(holder, lines);
    const linked = (await linkedTo(holder).catch(warnUnlessRequired({ isRequired: false }, warnings))) ?? [];
    const unseen = linked.filter(({ file }) => !holders.has(file));
    for (const other of await holdersOf(unseen, false))
      if (sharesSession(holder, other)) holders.set(other.file, other);
  }
  const lines = new Map<string, LabelLine>();
  for (const line of [...stored.values()].flat()) if (!lines.has(keyOf(line))) lines.set(keyOf(line), line);
  return { stored, lines: [...lines.values()], warnings };
}

function missingLines(holder: Holder, stored: readonly LabelLine[], lines: readonly LabelLine[]): LabelLine[] {
  const keys = new Set(stored.map(keyOf));
  return lines.filter((line) => holder.holds(line) && !keys.has(keyOf(line)));
}

async function checkWritable({ store }: Holder): Promise<void> {
  for (const file of [path.dirname(store.label), ...Object.values(store)]) {
    if (await exists(file)) await onFile('write', file, () => access(file, constants.W_OK));
  }
}

/** Gives each holder the stored and `added` lines that it lacks, and links them. Returns the files added to. */
export async function writeCopies(
  copies: Copies,
  added: readonly LabelLine[],
  dryRun = false,
): Promise<{ files: string[]; warnings: string[] }> {
  const warnings = [...copies.warnings];
  const lines = [...copies.lines, ...added];
  const deliveries = [...copies.stored]
    .map(([holder, stored]) => ({ holder, missing: missingLines(holder, stored, lines) }))
    .filter(({ missing }) => missing.length > 0);
  for (const { holder } of deliveries) if (holder.isRequired) await checkWritable(holder);

  const files: string[] = [];
  for (const { holder, missing } of deliveries) {
    const append = (): Promise<LabelLine[]> =>
      appendLabels(holder.store, (stored) => missingLines(holder, stored, missing));
    const written = dryRun ? missing : await append().catch(warnUnlessRequired(holder, warnings));
    files.push(...new Set(written?.map(({ kind }) => holder.store[kind])));
  }
  const holders = [...copies.stored.keys()];
  for (const holder of holders) {
    if (holder.isRequired) warnings.push(...(await damageWarnings(holder.store)));
    const others = holders.filter((other) => other.kind !== holder.kind && sharesSession(holder, other));
    if (!dryRun) await addLinks(holder, others).catch(warnUnlessRequired({ isRequired: false }, warnings));
  }
  return { files, warnings };
}

/** Copies a new line to the other holders. One that cannot be written now gets it when it is next opened. */
export async function copyLine(line: LabelLine, holders: readonly Holder[]): Promise<void> {
  for (const holder of holders.filter((each) => each.holds(line))) {
    await appendLabels(holder.store, (stored) => missingLines(holder, stored, [line])).catch(
      warnUnlessRequired({ isRequired: false }, []),
    );
  }
}
