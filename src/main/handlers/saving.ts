import path from 'node:path';
import type { SessionKey } from '../../bridge/calls/library';
import type { SAVING_CALLS, Saved } from '../../bridge/calls/saving';
import { writeAtomically } from '../storage/files';
import { readNotes } from '../storage/notes';
import type { CallContext, Handlers } from './context';

/** In characters, each of which may take four of a file name's 255 bytes. */
const LONGEST_STEM = 56;

/** Keeps the letters of any script, and nothing that a file system gives a meaning. */
export function fileStem(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N} ()_,.+=-]+/gu, '-');
  return [...plain]
    .slice(0, LONGEST_STEM)
    .join('')
    .replace(/^[ .-]+|[ .-]+$/g, '');
}

/** How the names of files made from a session begin. */
export async function stemOf(log: string): Promise<string> {
  return fileStem((await readNotes(log)).name) || fileStem(path.basename(path.dirname(log))) || 'session';
}

async function save(
  key: SessionKey,
  task: 'writePdf' | 'writeCsvZip',
  suffix: string,
  { host, library, tasks, signal, onProgress }: CallContext,
): Promise<Saved> {
  const { log } = await library.find(key);
  return host.save((await stemOf(log)) + suffix, (target) =>
    writeAtomically(target, (file) => tasks.run(task, { log, file }, { lane: key, signal, onProgress })),
  );
}

export const savingHandlers: Handlers<typeof SAVING_CALLS> = {
  savePdf: ({ key }, context) => save(key, 'writePdf', '.pdf', context),
  exportCsv: ({ key }, context) => save(key, 'writeCsvZip', '-csv.zip', context),
};
