// labels.jsonl and adjudications.jsonl. Lines are only ever added, and are on the disk before anyone is told so.
import { appendFile, open, readFile, truncate } from 'node:fs/promises';
import { InputError } from '../../core/input-error';
import { byAnnotator, decisionsOf, flagsSeenIn } from '../../core/runner/evaluation/labels/decisions';
import {
  itemKey,
  LABEL_FILES,
  LABEL_FORMAT,
  LABEL_KINDS,
  LABEL_VERSION,
  type LabelDraft,
  type LabelKind,
  type LabelLine,
  labelLineSchema,
  lineFrom,
} from '../../core/runner/evaluation/labels/label';
import { withFileLock } from '../storage/file-lock';
import { exists, onFile } from '../storage/files';
import { toJsonLines } from '../storage/lines';
import { intactLength, type Placed, readRecords } from '../storage/records';
import { besideLog } from '../storage/session-folder';

/** The file for each kind of decision. */
export type LabelStore = Record<LabelKind, string>;

export type PlacedLine = Placed<LabelLine>;

export function sessionStore(log: string): LabelStore {
  return { label: besideLog(log, LABEL_FILES.label), adjudication: besideLog(log, LABEL_FILES.adjudication) };
}

/** The labels of `study.json` are in `study.labels.jsonl`. */
export function setStore(file: string): LabelStore {
  const stem = file.replace(/\.json$/i, '');
  return { label: `${stem}.${LABEL_FILES.label}`, adjudication: `${stem}.${LABEL_FILES.adjudication}` };
}

export function readLabelLines(bytes: Buffer, name: string): { lines: PlacedLine[]; problems: string[] } {
  return readRecords(bytes, name, { format: LABEL_FORMAT, version: LABEL_VERSION, schema: labelLineSchema });
}

async function bytesOf(file: string): Promise<Buffer> {
  return (await exists(file)) ? onFile('read', file, () => readFile(file)) : Buffer.alloc(0);
}

export async function readLabels(store: LabelStore): Promise<LabelLine[]> {
  const files = await Promise.all(Object.values(store).map(async (file) => readLabelLines(await bytesOf(file), file)));
  const [problem] = files.flatMap(({ problems }) => problems);
  if (problem) throw new InputError(problem);
  return files.flatMap(({ lines }) => lines.map(({ line }) => line));
}

/** Where an unfinished last line of `file` is kept, once a write has had to take it out. */
function damagedFileOf(file: string): string {
  return file.replace(/\.jsonl$/, '.damaged.txt');
}

/** Null unless the last line is unfinished. */
export function unfinishedLineWarning(bytes: Buffer, name: string): string | null {
  const length = intactLength(bytes);
  if (length === bytes.length) return null;
  const line = bytes.toString('latin1', 0, length).split('\n').length;
  return `${name}, line ${line} is cut short or mistyped, and is not counted.`;
}

/** Warns of each line that is not counted, whether it is still in the file or has been moved out. */
export async function damageWarnings(store: LabelStore): Promise<string[]> {
  const warnings: string[] = [];
  for (const file of Object.values(store)) {
    const [unfinished, damaged] = [unfinishedLineWarning(await bytesOf(file), file), damagedFileOf(file)];
    if (unfinished) warnings.push(`${unfinished} The next write will move it to ${damaged}.`);
    if (await exists(damaged)) {
      warnings.push(
        `A line that was cut short or mistyped is kept in ${damaged}. Correct it and import it if it matters, then delete that file.`,
      );
    }
  }
  return warnings;
}

async function appendTo(file: string, lines: readonly LabelLine[]): Promise<void> {
  const handle = await open(file, 'a+');
  try {
    const bytes = await handle.readFile();
    if (bytes.subarray(0, 4).includes(0) && intactLength(bytes) > 0) {
      throw new InputError(`${file}: found UTF-16 text, which cannot be added to. Save it as UTF-8.`);
    }
    const length = intactLength(bytes);
    const unfinished = bytes.subarray(length);
    if (unfinished.some((byte) => byte !== 0)) {
      await appendFile(damagedFileOf(file), Buffer.concat([unfinished, Buffer.from('\n')]), { flush: true });
    }
    // Windows will not shorten a file through a handle that appends.
    if (length < bytes.length) await truncate(file, length);
    const lineEnd = length > 0 && bytes[length - 1] !== 0x0a ? '\n' : '';
    try {
      await handle.appendFile(lineEnd + toJsonLines(lines));
      await handle.sync();
    } catch (error) {
      await truncate(file, length).catch(() => {});
      throw error;
    }
  } finally {
    await handle.close();
  }
}

/** Calls `choose` with the stored lines and appends its result, all under a file lock. */
export function appendLabels<Line extends LabelLine>(
  store: LabelStore,
  choose: (stored: LabelLine[]) => Line[],
): Promise<Line[]> {
  return withFileLock(store.label, async () => {
    const lines = choose(await readLabels(store));
    for (const kind of LABEL_KINDS) {
      const own = lines.filter((line) => line.kind === kind);
      if (own.length > 0) await onFile('write', store[kind], () => appendTo(store[kind], own));
    }
    return lines;
  });
}

export interface LabelClock {
  see(line: LabelLine): void;
  /** Now, or just after the item's latest line if that has a later time, so that a new decision is always the latest. */
  timeFor(draft: LabelDraft): string;
}

export function labelClock(stored: readonly LabelLine[]): LabelClock {
  const latestMs = new Map<string, number>();
  const latestOn = (draft: LabelDraft): number => latestMs.get(itemKey(draft)) ?? 0;
  const see = (line: LabelLine): void =>
    void latestMs.set(itemKey(line), Math.max(latestOn(line), Date.parse(line.time)));
  for (const line of stored) see(line);
  return { see, timeFor: (draft) => new Date(Math.max(Date.now(), latestOn(draft) + 1)).toISOString() };
}

export async function recordLabel(store: LabelStore, draft: LabelDraft): Promise<LabelLine> {
  const [line] = await appendLabels(store, (stored) => {
    const checked = 'blind' in draft && flagsSeenIn(stored)(draft) ? { ...draft, blind: false } : draft;
    return [lineFrom(checked, crypto.randomUUID(), labelClock(stored).timeFor(draft))];
  });
  return line;
}

export async function readAnnotators(store: LabelStore): Promise<string[]> {
  return byAnnotator(decisionsOf(await readLabels(store))).map(({ annotator }) => annotator);
}
