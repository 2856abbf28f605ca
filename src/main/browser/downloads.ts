// Files that the page has asked to save, kept until the browser has fetched them.
import { createReadStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Host } from '../handlers/context';
import { SECURITY_HEADERS } from '../renderer-files';
import { makeScratchFolder } from '../storage/files';

/** Long enough for a browser to ask its user where to save, or to try again. */
const KEPT_MS = 10 * 60_000;

export interface Downloads {
  save: Host['save'];
  /** Returns false if `pathname` is not a download. */
  send(pathname: string, response: ServerResponse): Promise<boolean>;
  dispose(): Promise<void>;
}

export function createDownloads(): Downloads {
  const files = new Map<string, string>();

  async function discard(url: string): Promise<void> {
    const file = files.get(url);
    files.delete(url);
    if (file) await rm(path.dirname(file), { recursive: true, force: true }).catch(() => {});
  }

  return {
    async save(fileName, write) {
      const folder = await makeScratchFolder();
      const url = `downloads/${crypto.randomUUID()}`;
      const file = path.join(folder, fileName);
      files.set(url, file);
      try {
        await write(file);
      } finally {
        setTimeout(discard, KEPT_MS, url).unref();
      }
      return { outcome: 'download', fileName, url };
    },
    async send(pathname, response) {
      const file = files.get(pathname.slice(1));
      if (!file) return false;
      // The header allows fewer characters than a URL does.
      const name = encodeURIComponent(path.basename(file)).replace(
        /['()*]/g,
        (mark) => `%${mark.charCodeAt(0).toString(16)}`,
      );
      response.writeHead(200, {
        ...SECURITY_HEADERS,
        'content-type': 'application/octet-stream',
        'content-length': (await stat(file)).size,
        'content-disposition': `attachment; filename*=UTF-8''${name}`,
      });
      await pipeline(createReadStream(file), response);
      return true;
    },
    async dispose() {
      await Promise.all([...files.keys()].map(discard));
    },
  };
}
