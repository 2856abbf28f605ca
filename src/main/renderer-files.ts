// Serves the built renderer. Both hosts use this, so tests in Chromium meet the headers that Electron sends.
import { readFile } from 'node:fs/promises';
import path from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // Rapier and Recast compile WebAssembly, in the page and in its workers.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "media-src 'self' blob:",
  "connect-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** For every response: an isolated page cannot start a worker whose script lacks them. */
export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  // Isolation makes performance.now() step by 5 µs instead of 100.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

function respond(status: number, type: string, body: BodyInit): Response {
  return new Response(body, { status, headers: { ...SECURITY_HEADERS, 'content-type': type } });
}

export function refusal(status: number, message: string): Response {
  return respond(status, 'text/plain; charset=utf-8', message);
}

/** `pathname` is as a URL has it: encoded, and starting with a slash. */
export async function serveRendererFile(root: string, pathname: string): Promise<Response> {
  try {
    const file = path.join(root, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    if (file.startsWith(path.join(root, path.sep))) {
      return respond(200, CONTENT_TYPES[path.extname(file)] ?? 'application/octet-stream', await readFile(file));
    }
  } catch {
    // A path that cannot be decoded or read is not found either.
  }
  return refusal(404, 'Not found.');
}
