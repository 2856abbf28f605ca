// The names that are suggested for what the window saves.
import path from 'node:path';
import { readNotes } from '../storage/notes';

/** In characters, each of which may take four of a file name's 255 bytes. */
const MAX_STEM_LENGTH = 56;

/** Keeps the letters of any script, and removes characters that are special to a file system. */
export function fileStem(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N} ()_,.+=-]+/gu, '-');
  return [...plain]
    .slice(0, MAX_STEM_LENGTH)
    .join('')
    .replace(/^[ .-]+|[ .-]+$/g, '');
}

/** The start of the name of each file that is exported from a session. */
export async function stemOf(log: string): Promise<string> {
  return fileStem((await readNotes(log)).name) || fileStem(path.basename(path.dirname(log))) || 'session';
}
