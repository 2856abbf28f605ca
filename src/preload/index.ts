import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, TRANSPORT_GLOBAL } from '../bridge/channels';
import type { OnProgress, Progress, Transport } from '../bridge/wire';

/** Keeps the IPC event from the page, and returns a function that unsubscribes. */
function listen<T>(channel: string, listener: (message: T) => void): () => void {
  const forward = (_event: IpcRendererEvent, message: T): void => listener(message);
  ipcRenderer.on(channel, forward);
  return () => void ipcRenderer.removeListener(channel, forward);
}

const progressListeners = new Map<string, OnProgress>();
listen<{ id: string; progress: Progress }>(CHANNELS.progress, ({ id, progress }) =>
  progressListeners.get(id)?.(progress),
);

const transport: Transport = {
  send(request, onProgress) {
    progressListeners.set(request.id, onProgress);
    return ipcRenderer.invoke(CHANNELS.call, request).finally(() => progressListeners.delete(request.id));
  },
  cancel: (id) => ipcRenderer.send(CHANNELS.cancel, id),
  onNotice: (listener) => listen(CHANNELS.notice, listener),
};

/** The paths of dropped files go straight to main. The page never sees them, and cannot forge a trusted event. */
function onDrag(event: DragEvent): void {
  if (!event.isTrusted || !event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  if (event.type !== 'drop') return;
  ipcRenderer.send(CHANNELS.drop, [...event.dataTransfer.files].map(webUtils.getPathForFile).filter(Boolean));
}
addEventListener('dragover', onDrag);
addEventListener('drop', onDrag);

contextBridge.exposeInMainWorld(TRANSPORT_GLOBAL, transport);
