// The browser host: the same renderer and handlers as Electron's, over loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ReplyLine } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import { createBackend, type Launch } from '../backend';
import type { Host } from '../handlers/context';
import { BUILT } from '../installation';
import { refusal, SECURITY_HEADERS, serveRendererFile } from '../renderer-files';
import { errorCode } from '../storage/files';
import { createDownloads } from './downloads';
import { authorize } from './guard';

const MAX_CALL_BYTES = 256 << 20;
const CLOSING_MS = 300;
const PORT_REFUSALS: Record<string, string> = { EADDRINUSE: 'is in use', EACCES: 'is not open to this user' };

export interface BrowserHost {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

export interface BrowserHostOptions extends Launch, Pick<Host, 'onChecks' | 'onSweepPlayed'> {
  /** 0 takes any free port. */
  port: number;
}

async function send(response: ServerResponse, answer: Response): Promise<void> {
  const body = Buffer.from(await answer.arrayBuffer());
  response.writeHead(answer.status, { ...Object.fromEntries(answer.headers), 'content-length': body.length }).end(body);
}

export async function startBrowserHost({
  port,
  onChecks,
  onSweepPlayed,
  ...launch
}: BrowserHostOptions): Promise<BrowserHost> {
  const token = randomBytes(16).toString('hex');
  const downloads = createDownloads();
  const backend = await createBackend({ kind: 'browser', save: downloads.save, onChecks, onSweepPlayed }, launch);

  async function answerCall(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(Number(request.headers['content-length']) <= MAX_CALL_BYTES)) {
      return send(response, refusal(413, `A call must state its length, of at most ${MAX_CALL_BYTES >> 20} MiB.`));
    }
    const call = await json(request).catch(() => undefined);
    // The page cancels a call by dropping its request.
    const cancellation = new AbortController();
    response.on('close', () => cancellation.abort());
    response.writeHead(200, { ...SECURITY_HEADERS, 'content-type': 'application/jsonl' });
    const write = (line: ReplyLine): void => void response.write(`${JSON.stringify(line)}\n`);
    write(await backend.answer(call, cancellation.signal, (progress) => write({ progress })));
    response.end();
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const access = authorize(request, token);
    if ('refused' in access) return send(response, refusal(403, access.refused));
    const { pathname } = access;
    if (request.method === 'POST' && pathname === '/bridge') return answerCall(request, response);
    if (request.method !== 'GET') return send(response, refusal(405, 'Not allowed.'));
    // Without its last slash, the page's relative URLs would lose the token.
    if (pathname === '') response.writeHead(302, { location: `/${token}/` }).end();
    else if (!(await downloads.send(pathname, response))) {
      await send(response, await serveRendererFile(BUILT.renderer, pathname));
    }
  }

  const server = createServer((request, response) => route(request, response).catch(() => response.destroy()));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const reason = PORT_REFUSALS[errorCode(error)];
    throw reason ? new InputError(`Port ${port} ${reason}. Choose another, or leave out --port.`) : error;
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      // Replies that are on their way get a moment to arrive.
      const cutOff = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
      await once(server.close(), 'close');
      clearTimeout(cutOff);
      await backend.tasks.dispose();
      await downloads.dispose();
    },
  };
}
