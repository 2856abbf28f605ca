// Works out what a file or folder is, so that the window can open it in the right view.

import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { ToOpen } from '../bridge/calls/app';
import { InputError, quote } from '../core/input-error';
import { courseFormatOf } from '../formats/course-file';
import { listCourseFiles } from './content/files';
import { identify, readLabelSet } from './labels/sources';
import { isSweepFolder } from './library/sweeps';
import { exists, onFile, readUserJson } from './storage/files';
import { openLog } from './storage/log-reader';
import { logIn } from './storage/session-folder';
import { openSweep, SWEEP_FILES } from './sweep/folder';

export interface Openable {
  kind: ToOpen['kind'];
  /** Absolute. A session's is that of its log, and a sweep's that of its folder. */
  path: string;
  /** More files and folders of levels, to check with the first. */
  others?: string[];
}

function notOpenable(given: string, found: string): InputError {
  return new InputError(`${given}: found ${found}, expected a session, a sweep, a label set or a course.`);
}

async function session(log: string): Promise<Openable> {
  await openLog(log);
  return { kind: 'session', path: path.resolve(log) };
}

async function sweep(folder: string): Promise<Openable> {
  await openSweep(folder);
  return { kind: 'sweep', path: path.resolve(folder) };
}

async function identifyJson(file: string): Promise<Openable> {
  const entries = Object.entries((await readUserJson(file)) ?? {});
  const format = entries.find(([key]) => key.trim().toLowerCase() === 'format')?.[1];
  switch (String(format).trim().toLowerCase()) {
    case 'outrider-course':
      return { kind: 'course', path: path.resolve(file) };
    case 'outrider-label-set':
      await readLabelSet(file);
      return { kind: 'label-set', path: path.resolve(file) };
    case 'outrider-plan':
      if (path.basename(file) === SWEEP_FILES.plan) return sweep(path.dirname(file));
  }
  throw notOpenable(file, typeof format === 'string' ? `the format ${quote(format)}` : 'JSON with no "format"');
}

/** Throws an InputError if it cannot be opened. A course is checked later, against the window's prefabs. */
export async function identifyOpenable(given: string): Promise<Openable> {
  if ((await onFile('open', given, () => stat(given))).isDirectory()) {
    if (await exists(logIn(given))) return session(logIn(given));
    if (await isSweepFolder(given)) return sweep(given);
    for (const file of await listCourseFiles([given], []).catch(() => [])) {
      const found = await identifyOpenable(file).catch(() => null);
      if (found?.kind === 'course') return { kind: 'levels', path: path.resolve(given) };
    }
    throw notOpenable(given, `a folder without session.jsonl, ${SWEEP_FILES.plan} or a course`);
  }
  if (/\.jsonl$/i.test(given) || (await identify(given)).kind === 'session') return session(given);
  if (/\.json$/i.test(given)) return identifyJson(given);
  if (courseFormatOf(given)) return { kind: 'course', path: path.resolve(given) };
  throw notOpenable(given, 'another kind of file');
}

/**
 * Of several files and folders, finds the levels, to be checked together. A file with a course's extension that
 * cannot be opened counts as one, so that its error is listed with the verdicts.
 */
export async function findLevels(given: readonly string[]): Promise<string[]> {
  const levels: string[] = [];
  for (const file of given) {
    const kind = await identifyOpenable(file).then(
      (openable) => openable.kind,
      () => courseFormatOf(file) && 'course',
    );
    if (kind === 'course' || kind === 'levels') levels.push(file);
  }
  return levels;
}
