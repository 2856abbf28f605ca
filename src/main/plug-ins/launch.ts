// Chooses how to run a plug-in from its file's name, and reads the manifest of a program in another language.
import path from 'node:path';
import { z } from 'zod';
import { InputError, parseOrExplain } from '../../core/input-error';
import { parseUserFile } from '../../formats/user-file';
import { BUILT } from '../installation';
import { readUserBytes } from '../storage/files';
import type { Launch } from './protocol';
import { languageOf } from './sources';

const COMMAND = 'expected a program and its arguments, such as ["perl", "tall.pl"]';

const manifestSchema = z.strictObject({
  command: z.union(
    [
      z.array(z.string().min(1)).min(1),
      z
        .string()
        .regex(/^[^"']*[^\s"'][^"']*$/, COMMAND)
        .transform((text) => text.trim().split(/\s+/)),
    ],
    COMMAND,
  ),
  files: z.array(z.string(), 'expected a list of paths').default([]),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Null if `file` is JavaScript or Python. */
export async function readManifest(file: string): Promise<Manifest | null> {
  if (languageOf(file) !== 'manifest') return null;
  const name = path.basename(file);
  return parseOrExplain(manifestSchema, parseUserFile(await readUserBytes(file), name), `Manifest ${name}`);
}

/** Undefined for a JavaScript module. `file` is absolute. */
export async function programOf(file: string): Promise<Launch['program']> {
  const manifest = await readManifest(file);
  if (manifest) return { command: manifest.command, folder: path.dirname(file), isPython: false };
  if (languageOf(file) === 'javascript') return undefined;
  if (languageOf(file) !== 'python') {
    throw new InputError(
      `Found ${path.basename(file)}, expected a plug-in in JavaScript (.mjs, .js, .cjs) or Python (.py), or a manifest (.json) that names a program in another language.`,
    );
  }
  const python = process.env.OUTRIDER_PYTHON || (process.platform === 'win32' ? 'python' : 'python3');
  return { command: [python, BUILT.pythonHost, file], isPython: true };
}
