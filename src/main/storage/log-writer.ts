import { type FileHandle, open, rm } from 'node:fs/promises';
import { InputError } from '../../core/input-error';
import type { SessionHeader } from '../../core/session/header';
import { toLine } from '../../core/session/log';
import { copyModelFiles } from '../content/model-files';
import { markTemporary, unmarkTemporary } from '../leftovers';
import { ensureFolder, errorCode, onFile } from './files';
import { logIn } from './session-folder';

/** It holds no file open between calls, so a writer that is abandoned leaks nothing. */
export interface LogWriter {
  readonly log: string;
  /** Await each call before the next: that is the backpressure. A call that fails leaves the log as it was. */
  append(lines: string): Promise<void>;
  /** Waits until the disk has everything. */
  finish(): Promise<void>;
}

/** Writes line 1. Refuses a folder that holds a session, even one made by another process a moment ago. */
export async function createLog(folder: string, header: SessionHeader): Promise<LogWriter> {
  const log = logIn(folder);
  let size = 0;

  function withFile(use: (file: FileHandle) => Promise<void>): Promise<void> {
    return onFile('write', log, async () => {
      const file = await open(log, 'r+');
      await use(file).finally(() => file.close());
    });
  }

  function append(lines: string): Promise<void> {
    const bytes = Buffer.from(lines);
    return withFile(async (file) => {
      try {
        for (let done = 0; done < bytes.length; ) {
          done += (await file.write(bytes, done, bytes.length - done, size + done)).bytesWritten;
        }
      } catch (error) {
        await file.truncate(size);
        throw error;
      }
      size += bytes.length;
    });
  }

  await ensureFolder(folder);
  await onFile('write', log, async () => {
    try {
      const file = await open(log, 'wx');
      // A log without its first line cannot be opened.
      markTemporary(log);
      await file.close();
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
      throw new InputError(`${folder} already holds a session, which was left as it is. Choose another folder.`);
    }
  });
  try {
    await append(toLine(header));
    await copyModelFiles(header.content, folder);
  } catch (error) {
    await rm(log, { force: true });
    throw error;
  } finally {
    unmarkTemporary(log);
  }
  return { log, append, finish: () => withFile((file) => file.sync()) };
}
