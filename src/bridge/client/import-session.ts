import { InputError } from '../../core/input-error';
import { MODELS_FOLDER, SESSION_FILES } from '../calls/import';
import type { SessionKey } from '../calls/library';
import { toBase64 } from './base64';
import type { Bridge, CallOptions } from './bridge';

const PIECE_BYTES = 4 << 20;

/** Keyed by path within the session's folder, which may be a subfolder of the one picked. */
function filesToCopy(log: File, files: readonly File[]): Map<string, File> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const folder = pathOf(log).slice(0, -log.name.length);
  const names: string[] = Object.values(SESSION_FILES);
  const others = files
    .filter((file) => file !== log && pathOf(file).startsWith(folder))
    .map((file) => [pathOf(file).slice(folder.length), file] as const)
    .filter(([name]) => names.includes(name) || name.startsWith(`${MODELS_FOLDER}/`));
  return new Map([[SESSION_FILES.log, log], ...others]);
}

/** Copies a session into the library. `files` are what the user picked: a log, or the contents of a session's folder. */
export async function importSession(
  bridge: Bridge,
  files: readonly File[],
  options: CallOptions = {},
): Promise<SessionKey> {
  const logs = files.length === 1 ? files : files.filter((file) => file.name === SESSION_FILES.log);
  if (logs.length !== 1) {
    throw new InputError(`Found ${logs.length} files named ${SESSION_FILES.log}, expected the folder of one session.`);
  }
  const [log] = logs;
  const { uploadId } = await bridge.call('beginImport', null);
  try {
    for (const [name, file] of filesToCopy(log, files)) {
      for (let offset = 0; offset < Math.max(file.size, 1); offset += PIECE_BYTES) {
        options.onProgress?.({ label: `Copying ${file.name}`, fraction: offset / Math.max(file.size, 1) });
        const base64 = toBase64(new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer()));
        await bridge.call('uploadPiece', { uploadId, file: name, offset, base64 }, options);
      }
    }
    return (await bridge.call('finishImport', { uploadId, logName: log.name }, options)).key;
  } catch (error) {
    // A failed clean-up must not hide why the import failed.
    await bridge.call('abandonImport', { uploadId }).catch(() => {});
    throw error;
  }
}
