// Reads models from a catalogue's folder, on disk or picked in the page, and never from outside it.
import { InputError, quote } from '../core/input-error';

export const MAX_MODEL_BYTES = 128 << 20;
/** Five million triangles with normals and texture coordinates take about 200 MiB. */
export const MAX_LEVEL_BYTES = 384 << 20;

/** Takes a path from `pathWithin`. Null if there is no such file. A file that is too large is refused before it is read. */
export type ReadInFolder = (path: string) => Promise<Uint8Array | null>;

/** `reference` as a plain path with forward slashes, or null if it is a URL, is absolute, or climbs out of its folder. */
export function pathWithin(reference: string): string | null {
  if (/^[/\\]|[:\0]/.test(reference)) return null;
  const steps: string[] = [];
  for (const step of reference.split(/[/\\]/)) {
    if (step === '..' && steps.pop() !== undefined) continue;
    if (step === '' || step === '.') continue;
    if (/^[. ]+$/.test(step)) return null;
    steps.push(step);
  }
  return steps.join('/') || null;
}

export function outsideFolder(subject: string, reference: string): InputError {
  return new InputError(
    `${subject} points outside its folder: found ${quote(reference)}, expected a relative path within it. Nothing else is read or downloaded, so copy the file there.`,
  );
}
