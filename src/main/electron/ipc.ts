import { ipcMain } from 'electron';
import { CHANNELS } from '../../bridge/channels';
import type { CallRequest, Reply } from '../../bridge/wire';
import type { Backend } from '../backend';
import { isAppUrl } from './origin';

/** Call it once, before the page loads. */
export function serveBridge(backend: Backend, onDrop: (files: string[]) => void): { cancelAll(): void } {
  const running = new Map<string | undefined, AbortController>();

  ipcMain.handle(CHANNELS.call, async ({ sender, senderFrame }, request?: CallRequest): Promise<Reply> => {
    if (!isAppUrl(senderFrame?.url)) {
      return { ok: false, error: { code: 'unexpected', message: 'Outrider answers only its own page.' } };
    }
    const id = request?.id;
    const cancellation = new AbortController();
    running.set(id, cancellation);
    const reply = await backend.answer(request, cancellation.signal, (progress) => {
      if (!sender.isDestroyed()) sender.send(CHANNELS.progress, { id, progress });
    });
    running.delete(id);
    return reply;
  });

  ipcMain.on(CHANNELS.cancel, ({ senderFrame }, id: string) => {
    if (isAppUrl(senderFrame?.url)) running.get(id)?.abort();
  });

  // Only the preload can send this.
  ipcMain.on(CHANNELS.drop, ({ senderFrame }, files: string[]) => {
    if (isAppUrl(senderFrame?.url)) onDrop(files);
  });

  return {
    cancelAll() {
      for (const cancellation of running.values()) cancellation.abort();
    },
  };
}
