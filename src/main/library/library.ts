// The sessions that the window can reach. The page knows them by key; only this file turns a key into a path.
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { SessionKey } from '../../bridge/calls/library';
import { InputError } from '../../core/input-error';
import { exists, onFile } from '../storage/files';
import { logIn } from '../storage/session-folder';

export interface LibrarySession {
  key: SessionKey;
  log: string;
  /** True unless the session's folder is directly inside the library's. */
  external: boolean;
}

export interface Library {
  /** It is created with the first session. */
  folder: string;
  /** Looks at the disk, so it finds folders that the user has copied in. */
  list(): Promise<LibrarySession[]>;
  find(key: SessionKey): Promise<LibrarySession>;
  /** Lets the page reach a log that main has made or was given on the command line. */
  register(log: string): SessionKey;
}

/** A key is stable across restarts, and the page cannot turn it into another path. */
export function keyOfPath(file: string): string {
  return createHash('sha256').update(file).digest('hex').slice(0, 16);
}

export function createLibrary(folder: string): Library {
  const registered = new Map<SessionKey, string>();

  function describe(log: string): LibrarySession {
    return {
      key: keyOfPath(log),
      log,
      external: log !== logIn(path.join(library.folder, path.basename(path.dirname(log)))),
    };
  }

  async function logsInFolder(): Promise<string[]> {
    if (!(await exists(library.folder))) return [];
    const names = await onFile('read the library', library.folder, () => readdir(library.folder));
    return names.filter((name) => !name.startsWith('.')).map((name) => logIn(path.join(library.folder, name)));
  }

  const library: Library = {
    folder,
    async list() {
      const logs = [...new Set([...registered.values(), ...(await logsInFolder())])];
      const present = await Promise.all(logs.map(exists));
      return logs.filter((_, index) => present[index]).map(describe);
    },
    async find(key) {
      const log = registered.get(key) ?? (await logsInFolder()).find((candidate) => describe(candidate).key === key);
      if (log && (await exists(log))) return describe(log);
      throw new InputError('That session is no longer in the library. It may have been moved or deleted.');
    },
    register(log) {
      const session = describe(path.resolve(log));
      registered.set(session.key, session.log);
      return session.key;
    },
  };
  return library;
}
