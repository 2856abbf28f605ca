// Users' generators. Code runs only from a file that the user has named to this process, never because a log mentions it.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { generatorAtTile, parseOutput } from '../../core/runner/generators/output';
import type { CallGenerator } from '../../core/runner/generators/plug-in';
import { type GeneratorInfo, parseDeclaration } from '../../core/runner/model/generator-info';
import { GENERATOR_SETTINGS } from '../../core/runner/model/settings/generator';
import { onFile } from '../storage/files';
import { startGeneratorProcess } from './generator-client';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]+)['"]/g;

/** Absolute paths, by hash. */
const openedFiles = new Map<string, string>();

/** For a file that imports nothing, this is its plain SHA-256. */
async function hashCode(file: string): Promise<string> {
  const hash = createHash('sha256');
  const files = new Set([path.resolve(file)]);
  await onFile('read', file, () => readFile(file));
  for (const next of files) {
    // The pattern can match text that is not an import. A real import that is missing fails when the module loads.
    const bytes = await readFile(next).catch(() => Buffer.alloc(0));
    hash.update(bytes);
    for (const [, target] of bytes.toString().matchAll(RELATIVE_IMPORT)) files.add(path.resolve(next, '..', target));
  }
  return hash.digest('hex');
}

/** Runs the module to learn its parameters, and lets sessions in this process use it. */
export async function openGenerator(
  file: string,
  timeoutSeconds = GENERATOR_SETTINGS.generator.timeout.default,
): Promise<GeneratorInfo> {
  const [sha256, name] = [await hashCode(file), path.basename(file)];
  const child = startGeneratorProcess(path.resolve(file), 0);
  try {
    const info = parseDeclaration(await child.ask(null, timeoutSeconds, `Generator ${name}`), name, sha256);
    openedFiles.set(sha256, path.resolve(file));
    return info;
  } finally {
    child.end();
  }
}

export function isGeneratorOpen({ sha256 }: GeneratorInfo): boolean {
  return openedFiles.has(sha256);
}

export function fileOfGenerator({ file, sha256 }: Pick<GeneratorInfo, 'file' | 'sha256'>): string {
  const opened = openedFiles.get(sha256);
  if (!opened) throw new InputError(`The generator ${file} is not open. Choose its file again.`);
  return opened;
}

/** Lets this process use a generator that another one opened, if its code is still the same. It runs nothing. */
export async function allowGenerator(file: string, sha256: string): Promise<void> {
  if ((await hashCode(file)) !== sha256) {
    throw new InputError(
      `The code of ${file} has changed since it was opened. Put it back, or start again with the changed file.`,
    );
  }
  openedFiles.set(sha256, path.resolve(file));
}

export interface GeneratorRun {
  call: CallGenerator;
  end(): void;
}

/** Starts a separate process for one session, so that the module's state cannot leak between sessions. */
export async function runGenerator(info: Pick<GeneratorInfo, 'file' | 'sha256'>, seed: number): Promise<GeneratorRun> {
  const file = fileOfGenerator(info);
  await allowGenerator(file, info.sha256);
  const child = startGeneratorProcess(file, seed);
  let loaded: Promise<unknown> | undefined;
  return {
    async call(call) {
      // Loading is timed by itself, so that it does not count against the first tile.
      loaded ??= child.ask(null, call.timeoutSeconds, `Generator ${info.file}`);
      await loaded;
      const subject = generatorAtTile(info.file, call.tile);
      return parseOutput(await child.ask(call, call.timeoutSeconds, subject), subject);
    },
    end: child.end,
  };
}
