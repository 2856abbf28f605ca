// File operations that fail in words a user can act on, and never leave half a file.
import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rm, stat, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import stubbornFs from 'stubborn-fs';
import { InputError } from '../../core/input-error';
import { checkFileSize, MAX_FILE_BYTES, parseUserFile } from '../../formats/user-file';
import { markTemporary, unmarkTemporary } from '../leftovers';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of that path is a file, not a folder',
  EISDIR: 'it is a folder, not a file',
  EEXIST: 'a file of that name is in the way',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EFBIG: 'the file has reached the largest size allowed here',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its symbolic links form a loop',
};

const DISK_FULL = ['ENOSPC', 'EDQUOT'];

/** On Windows, antivirus software holds a fresh file or folder for a moment, and until then it cannot be renamed. */
const RENAME_RETRY_MS = 10_000;

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | null)?.code ?? '';
}

/** Runs `action`, turning a refusal by the file system into an InputError: "Cannot `verb` `file`: why." */
export async function onFile<T>(verb: string, file: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const reason = REASONS[errorCode(error)];
    const advice = DISK_FULL.includes(errorCode(error)) ? ' Free some space, then try again.' : '';
    throw reason ? new InputError(`Cannot ${verb} ${file}: ${reason}.${advice}`) : error;
  }
}

/** For `catch`: adds a sentence to an InputError, such as what has been kept. */
export function withAdvice(sentence: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError ? new InputError(`${error.message} ${sentence}`) : error;
  };
}

export async function exists(file: string): Promise<boolean> {
  return stat(file).then(
    () => true,
    () => false,
  );
}

export async function ensureFolder(folder: string): Promise<void> {
  await onFile('make the folder', folder, () => mkdir(folder, { recursive: true }));
}

/** A new folder among the system's temporary files. The caller removes it. */
export async function makeScratchFolder(): Promise<string> {
  return markTemporary(await onFile('write in', os.tmpdir(), () => mkdtemp(path.join(os.tmpdir(), 'outrider-'))));
}

/** Empty if there is no such folder. */
export function namesIn(folder: string): Promise<string[]> {
  return onFile('read', folder, () =>
    readdir(folder).catch((error) => (errorCode(error) === 'ENOENT' ? [] : Promise.reject(error))),
  );
}

/** At most `bytes` from the start of a file. */
export async function readStart(file: string, bytes: number): Promise<Buffer> {
  const handle = await open(file);
  const read = await handle.read(Buffer.alloc(bytes)).finally(() => handle.close());
  return read.buffer.subarray(0, read.bytesRead);
}

/** A hidden name in the same folder, so that it can be renamed to `file`. */
export function temporaryBeside(file: string): string {
  return markTemporary(path.join(path.dirname(file), `.outrider-${randomBytes(6).toString('hex')}.tmp`));
}

export function rename(from: string, to: string): Promise<void> {
  return stubbornFs.retry.rename({ timeout: RENAME_RETRY_MS })(from, to);
}

/**
 * `write` fills a temporary file, which replaces `file` only once it is whole.
 * write-file-atomic cannot stream, and leaves its temporary file when a thread is terminated.
 */
export async function writeAtomically(file: string, write: (temporary: string) => Promise<unknown>): Promise<void> {
  const temporary = temporaryBeside(file);
  try {
    await onFile('write', file, async () => {
      await write(temporary);
      await rename(temporary, file);
    });
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error;
  } finally {
    unmarkTemporary(temporary);
  }
}

type WriteArguments = Parameters<typeof writeFile>;

/** `writeFile`, atomically. */
export function saveFile(file: string, data: WriteArguments[1], options?: WriteArguments[2]): Promise<void> {
  return writeAtomically(file, (temporary) => writeFile(temporary, data, options));
}

/** Refuses a file of over `maxBytes` bytes without reading it, and a pipe once it has given that many. */
export async function readUserBytes(file: string, maxBytes = MAX_FILE_BYTES): Promise<Uint8Array> {
  return onFile('read', file, async () => {
    checkFileSize((await stat(file)).size, file, maxBytes);
    const bytes = await buffer(createReadStream(file, { end: maxBytes }));
    checkFileSize(bytes.length, file, maxBytes);
    return bytes;
  });
}

/** JSON, or YAML if the name says so. */
export async function readUserJson(file: string): Promise<unknown> {
  return parseUserFile(await readUserBytes(file), file);
}
