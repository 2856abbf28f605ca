// Plug-ins from the browser host, whose page hands over files but no paths.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import type { PlugInInfo, PlugInKind } from '../../core/runner/model/plug-in-info';
import { ensureFolder, saveFile } from '../storage/files';
import { readManifest } from './launch';
import { openPlugIn } from './registry';
import { languageOf, sourceFiles } from './sources';

/** In the library, so that they can be found again. */
const UPLOADS_FOLDER = '.generators';

/** A manifest, or else the one module that no other imports. */
async function entryAmong(files: readonly string[]): Promise<string> {
  if (files.length === 1) return files[0];
  const imported = new Set<string>();
  for (const file of files) {
    if (await readManifest(file).catch(() => null)) return file;
    for (const other of (await sourceFiles(file)).slice(1)) imported.add(path.basename(other));
  }
  const isModule = (file: string): boolean => ['javascript', 'python'].includes(languageOf(file) ?? '');
  const entries = files.filter((file) => isModule(file) && !imported.has(path.basename(file)));
  if (entries.length === 1) return entries[0];
  throw new InputError(`Found ${entries.length} plug-ins among the files, expected one and the files that it needs.`);
}

export async function openUploadedPlugIn(
  kind: PlugInKind,
  files: readonly { name: string; base64: string }[],
  libraryFolder: string,
  timeoutSeconds?: number,
): Promise<PlugInInfo> {
  const hash = createHash('sha256').update(JSON.stringify(files)).digest('hex');
  const folder = path.join(libraryFolder, UPLOADS_FOLDER, hash);
  await ensureFolder(folder);
  for (const { name, base64 } of files) await saveFile(path.join(folder, name), Buffer.from(base64, 'base64'));
  const entry = await entryAmong(files.map(({ name }) => path.join(folder, name)));
  return openPlugIn(kind, entry, timeoutSeconds).catch((error) => {
    if (!(error instanceof InputError) || !/Cannot find|No module named|is missing|No such file/.test(error.message))
      throw error;
    const message = error.message.replaceAll(folder + path.sep, '');
    throw new InputError(`${message} A browser hands over only the files that you pick, so pick them all together.`);
  });
}
