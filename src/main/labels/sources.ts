// Finds and opens the sources of stretches to label: sessions and label sets.
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { OnProgress } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import type { LabelItem, SamplingPool } from '../../core/runner/evaluation/labels/item';
import { LABEL_FORMAT } from '../../core/runner/evaluation/labels/label';
import {
  type LabelSet,
  oracleCaveats,
  parseLabelSet,
  type SessionPool,
} from '../../core/runner/evaluation/labels/label-set';
import { sessionSample } from '../../core/runner/evaluation/labels/queue';
import { poolOf } from '../../core/runner/evaluation/labels/session-labels';
import type { Catalogue } from '../../core/runner/model/catalogue';
import type { RunnerHeader } from '../../core/runner/model/content';
import { groundTruthOf } from '../../core/runner/report/results';
import { SESSION_FORMAT } from '../../core/session/header';
import { exists, onFile, readStart, readUserJson } from '../storage/files';
import { findLog, logIn } from '../storage/session-folder';
import { SWEEP_FILES } from '../sweep/folder';
import { reduceOnce } from '../tasks/latest-log';
import { damageWarnings, type LabelStore, sessionStore, setStore } from './label-store';

/** `file` is a session's log, or a set's own file. */
export interface SourceFile {
  kind: 'session' | 'set';
  file: string;
}

export interface OpenedSource extends Pick<LabelSet, 'catalogues'> {
  pool: SamplingPool;
  /** The items that every annotator is asked to label. */
  sample: LabelItem[];
  sessions: { id: string; catalogue: number }[];
}

const SNIFFED_BYTES = 4096;

export function storeOf({ kind, file }: SourceFile): LabelStore {
  return kind === 'session' ? sessionStore(file) : setStore(file);
}

/** Tells a file's kind from its first bytes, not its name. */
export function kindOfContent(bytes: Buffer): SourceFile['kind'] | 'lines' | 'csv' {
  const start = bytes.toString('latin1', 0, SNIFFED_BYTES).replaceAll('\0', '');
  if (!/^[\s\xbb-\xff]*\{/.test(start)) return 'csv';
  return start.includes(`"${SESSION_FORMAT}"`) ? 'session' : start.includes(`"${LABEL_FORMAT}"`) ? 'lines' : 'set';
}

/** A folder is treated as a session's folder. */
export async function identify(given: string): Promise<{ kind: ReturnType<typeof kindOfContent>; file: string }> {
  const file = (await onFile('open', given, () => stat(given))).isDirectory() ? await findLog(given) : given;
  return { kind: kindOfContent(await onFile('read', file, () => readStart(file, SNIFFED_BYTES))), file };
}

export async function isLabelSet(given: string): Promise<boolean> {
  return /\.json$/i.test(given) && (await identify(given)).kind === 'set';
}

/** The logs in a folder and all below it, in order of name. A sweep's unfinished and failed runs are skipped. */
export async function logsUnder(folder: string): Promise<string[]> {
  if (await exists(logIn(folder))) return [logIn(folder)];
  const isSweep = await exists(path.join(folder, SWEEP_FILES.plan));
  const skipped: string[] = isSweep ? [SWEEP_FILES.failed, SWEEP_FILES.working] : [];
  const entries = await onFile('read', folder, () => readdir(folder, { withFileTypes: true }));
  const logs: string[][] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.') || skipped.includes(entry.name)) continue;
    const child = path.join(folder, entry.name);
    // A link is followed only straight to a session, so that it cannot lead round in a circle.
    const isWorthOpening = entry.isDirectory() || (entry.isSymbolicLink() && (await exists(logIn(child))));
    if (isWorthOpening) logs.push(await logsUnder(child));
  }
  return logs.flat();
}

/** Each path is a session, a folder with sessions somewhere below it, or a label set. */
export async function findSources(paths: readonly string[]): Promise<SourceFile[]> {
  const found = new Map<string, SourceFile>();
  for (const given of paths) {
    const isFolder = (await onFile('open', given, () => stat(given))).isDirectory();
    const files = isFolder ? await logsUnder(given) : [given];
    if (files.length === 0) throw new InputError(`${given}: found no session in this folder or below it.`);
    for (const file of files) {
      const kind = isFolder ? 'session' : (await identify(file)).kind;
      if (kind !== 'session' && kind !== 'set') throw new InputError(`${given} is neither a session nor a label set.`);
      found.set(path.resolve(file), { kind, file });
    }
  }
  return [...found.values()];
}

export async function readLabelSet(file: string): Promise<LabelSet> {
  return parseLabelSet(await readUserJson(file), file);
}

/** Warnings about damaged label files, and about verdicts that a set lacks or has from another oracle version. */
export async function sourceWarnings(source: SourceFile): Promise<string[]> {
  const caveats = source.kind === 'set' ? oracleCaveats(await readLabelSet(source.file)) : [];
  return [...(await damageWarnings(storeOf(source))), ...caveats];
}

export async function readSessionPool(log: string, onProgress: OnProgress): Promise<SessionPool> {
  const { header, results } = await reduceOnce(log, onProgress);
  const truth = groundTruthOf(results);
  if (!truth) throw new InputError(`${log} is a ${header.scenario} session. Only the runner has stretches to label.`);
  const catalogue: Catalogue = (header as RunnerHeader).content.catalogue;
  const name = path.basename(path.dirname(path.resolve(log)));
  return { ...poolOf(header, truth), id: header.sessionId, name, preset: header.preset, catalogue };
}

export async function openSource({ kind, file }: SourceFile, onProgress: OnProgress): Promise<OpenedSource> {
  if (kind === 'set') {
    const set = await readLabelSet(file);
    return { pool: set, sample: set.items, sessions: set.sessions, catalogues: set.catalogues };
  }
  const pool = await readSessionPool(file, onProgress);
  const sessions = [{ id: pool.id, catalogue: 0 }];
  return { pool, sample: sessionSample(pool), sessions, catalogues: [pool.catalogue] };
}
