// Copies of a catalogue's model files, kept on disk from when it is read until a session needs them.
import { createHash } from 'node:crypto';
import { createReadStream, rmSync } from 'node:fs';
import path from 'node:path';
import { MODELS_FOLDER } from '../../bridge/calls/import';
import type { RunnerContent } from '../../core/runner/model/content';
import { outsideFolder, pathWithin } from '../../formats/folder';
import { ensureFolder, exists, makeScratchFolder, saveFile } from '../storage/files';

const copiesByHash = new Map<string, string>();
let scratch: string | undefined;

async function scratchFolder(): Promise<string> {
  // The system may clear its temporary files while the window is open.
  if (scratch && (await exists(scratch))) return scratch;
  const made = await makeScratchFolder();
  process.once('exit', () => rmSync(made, { recursive: true, force: true }));
  scratch = made;
  return made;
}

export async function keepModelFile(bytes: Uint8Array): Promise<void> {
  const hash = createHash('sha256').update(bytes).digest('hex');
  const copy = path.join(await scratchFolder(), hash);
  await saveFile(copy, bytes);
  copiesByHash.set(hash, copy);
}

/** Copies the model files that this process has read. The log holds the geometry, so nothing depends on the copies. */
export async function copyModelFiles(content: unknown, folder: string): Promise<void> {
  for (const file of (content as Partial<RunnerContent> | null)?.catalogue?.files ?? []) {
    // A sweep's plan keeps its content as given, even parts that its scenario's schema ignores.
    if (pathWithin(file.path) === null) throw outsideFolder('A model', file.path);
    const copy = copiesByHash.get(file.sha256);
    if (!copy || !(await exists(copy))) continue;
    const target = path.join(folder, MODELS_FOLDER, file.path);
    await ensureFolder(path.dirname(target));
    await saveFile(target, createReadStream(copy));
  }
}
