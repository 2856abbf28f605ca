// Who may use the browser host. Other users of the machine can reach its port, and so can any page in the user's browser.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port is allowed, because an SSH tunnel may use another one. Any other host name means DNS rebinding. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

function isSameText(a: string, b: string): boolean {
  const [first, second] = [Buffer.from(a), Buffer.from(b)];
  return first.length === second.length && timingSafeEqual(first, second);
}

/** The request's path after the token, which is its first segment, or why the request is refused. */
export function authorize(request: IncomingMessage, token: string): { pathname: string } | { refused: string } {
  const { host = '', origin } = request.headers;
  if (!LOOPBACK_HOST.test(host)) return { refused: 'Outrider answers only at 127.0.0.1 or localhost.' };
  if (origin !== undefined && origin !== `http://${host}`) return { refused: 'Outrider answers only its own page.' };
  const [, given = '', pathname = ''] = /^\/([^/?]*)([^?]*)/.exec(request.url ?? '') ?? [];
  if (isSameText(given, token)) return { pathname };
  return { refused: 'Open the whole address that Outrider printed when it started. It changes at each start.' };
}
