// Which folder the library is in.
import { readFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { ensureFolder, saveFile } from '../storage/files';

const preferencesSchema = z.object({ library: z.string().min(1) });

function preferencesFile(): string {
  return path.join(envPaths('outrider', { suffix: '' }).config, 'preferences.json');
}

async function rememberedFolder(): Promise<string | undefined> {
  try {
    return preferencesSchema.parse(JSON.parse(await readFile(preferencesFile(), 'utf8'))).library;
  } catch {
    return undefined;
  }
}

/** The first of: the folder given, OUTRIDER_LIBRARY, the one last chosen in the window, and ~/Outrider. */
export async function findLibraryFolder(given?: string): Promise<string> {
  const folder = given || process.env.OUTRIDER_LIBRARY || (await rememberedFolder());
  return path.resolve(folder ?? path.join(os.homedir(), 'Outrider'));
}

export async function rememberLibraryFolder(library: string): Promise<void> {
  await ensureFolder(path.dirname(preferencesFile()));
  await saveFile(preferencesFile(), `${JSON.stringify({ library })}\n`);
}
