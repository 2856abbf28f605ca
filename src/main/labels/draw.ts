// Samples a label set from sessions, and writes it without overwriting anything.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { OnProgress } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import {
  createDraw,
  type Drawn,
  type DrawRequest,
  type LabelSet,
  labelSetSchema,
} from '../../core/runner/evaluation/labels/label-set';
import { MAX_FILE_BYTES } from '../../formats/user-file';
import { ensureFolder, exists, onFile, saveFile } from '../storage/files';
import { openLog } from '../storage/log-reader';
import { setStore } from './label-store';
import { readSessionPool } from './sources';

/** Sessions of other scenarios, which a library may hold, have no stretches and are skipped. */
export async function drawLabelSet(
  logs: readonly string[],
  request: DrawRequest,
  onProgress: OnProgress,
): Promise<Drawn> {
  const draw = createDraw(request);
  for (const [i, log] of logs.entries()) {
    const report = (): void =>
      onProgress({ label: `Reading session ${i + 1} of ${logs.length}`, fraction: i / logs.length });
    if ((await openLog(log)).header.scenario !== 'runner') continue;
    draw.add(await readSessionPool(log, report));
  }
  return draw.finish();
}

/** Returns false if a different file has that name, or if label files with that name already exist. */
export async function tryWriteLabelSet(file: string, set: LabelSet): Promise<boolean> {
  const text = `${JSON.stringify(labelSetSchema.parse(set))}\n`;
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) {
    throw new InputError(
      `The label set would be over ${MAX_FILE_BYTES >> 20} MiB, too large to open again. Draw fewer stretches.`,
    );
  }
  if (await exists(file)) return (await onFile('read', file, () => readFile(file, 'utf8'))) === text;
  if ((await Promise.all(Object.values(setStore(file)).map(exists))).includes(true)) return false;
  await ensureFolder(path.dirname(file));
  await saveFile(file, text, { flush: true });
  return true;
}

export async function writeLabelSet(file: string, set: LabelSet): Promise<void> {
  if (await tryWriteLabelSet(file, set)) return;
  throw new InputError(
    `${file}, or a file of labels beside it, already exists and was left as it is. Choose another name.`,
  );
}
