import type { OnProgress, Reply, ReplyLine, Transport } from '../wire';

const LOST =
  'The connection to Outrider was lost. Check its terminal and any tunnel, then try again. If it was restarted, open its new address.';

async function readReply(response: Response, onProgress: OnProgress): Promise<Reply> {
  if (!response.ok || !response.body) {
    return { ok: false, error: { code: 'unexpected', message: await response.text() } };
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let reply: Reply | undefined;
  let unfinished = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines.map((text): ReplyLine => JSON.parse(text))) {
      if ('progress' in line) onProgress(line.progress);
      else reply = line;
    }
  }
  if (!reply) throw new Error(LOST);
  return reply;
}

/** `pageUrl` holds the host's token in its path, so every URL relative to it does too. */
export function createHttpTransport(pageUrl: string): Transport {
  const running = new Map<string, AbortController>();
  return {
    async send(request, onProgress) {
      const controller = new AbortController();
      running.set(request.id, controller);
      try {
        const response = await fetch(new URL('bridge', pageUrl), {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify(request),
          signal: controller.signal,
        });
        return await readReply(response, onProgress);
      } catch {
        return controller.signal.aborted
          ? { ok: false, error: { code: 'cancelled', message: 'Cancelled.' } }
          : { ok: false, error: { code: 'unexpected', message: LOST } };
      } finally {
        running.delete(request.id);
      }
    },
    cancel: (id) => running.get(id)?.abort(),
    onNotice: () => () => {},
  };
}
