// Copies of a catalogue's model files, kept from when it is read until a session needs them.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { MODELS_FOLDER } from '../../bridge/calls/import';
import type { RunnerContent } from '../../core/runner/model/content';
import { outsideFolder, pathWithin } from '../../formats/folder';
import { ensureFolder, saveFile } from '../storage/files';

const bytesByHash = new Map<string, Uint8Array>();

export function keepModelFile(bytes: Uint8Array): void {
  bytesByHash.set(createHash('sha256').update(bytes).digest('hex'), bytes);
}

/** Copies the model files that this process has read. The log holds the geometry, so nothing depends on the copies. */
export async function copyModelFiles(content: unknown, folder: string): Promise<void> {
  for (const file of (content as Partial<RunnerContent> | null)?.catalogue?.files ?? []) {
    // A sweep's plan keeps its content as given, even parts that its scenario's schema ignores.
    if (pathWithin(file.path) === null) throw outsideFolder('A model', file.path);
    const bytes = bytesByHash.get(file.sha256);
    if (!bytes) continue;
    const target = path.join(folder, MODELS_FOLDER, file.path);
    await ensureFolder(path.dirname(target));
    await saveFile(target, bytes);
  }
}
