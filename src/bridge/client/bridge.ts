// The page's side of the bridge.
import type { Saved } from '../calls/saving';
import { TRANSPORT_GLOBAL } from '../channels';
import type { CallInput, CallName, CallResult } from '../contract';
import { type OnProgress, type Transport, unwrap } from '../wire';
import { createHttpTransport } from './http-transport';

export interface CallOptions {
  onProgress?: OnProgress;
  /** Aborting rejects the call with an error for which `isCancellation` holds. */
  signal?: AbortSignal;
}

type SavingCallName = { [Name in CallName]: CallResult<Name> extends Saved ? Name : never }[CallName];

export interface Bridge extends Pick<Transport, 'onNotice'> {
  /** Rejects with an InputError if the user can fix the problem. */
  call<Name extends CallName>(name: Name, input: CallInput<Name>, options?: CallOptions): Promise<CallResult<Name>>;
  /** Makes a call that saves a file, and starts its download if the host offers one. */
  save<Name extends SavingCallName>(name: Name, input: CallInput<Name>, options?: CallOptions): Promise<Saved>;
}

export function createBridge(transport: Transport): Bridge {
  const call: Bridge['call'] = async (name, input, { onProgress = () => {}, signal } = {}) => {
    signal?.throwIfAborted();
    const id = crypto.randomUUID();
    const cancel = (): void => transport.cancel(id);
    signal?.addEventListener('abort', cancel);
    try {
      const reply = await transport.send({ id, name, input }, onProgress);
      // Electron still delivers the answer of a handler that cannot be stopped.
      signal?.throwIfAborted();
      return unwrap(reply) as CallResult<typeof name>;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  };
  return {
    call,
    async save(name, input, options) {
      const saved = (await call(name, input, options)) as Saved;
      if (saved.outcome === 'download') {
        Object.assign(document.createElement('a'), { href: saved.url, download: saved.fileName }).click();
      }
      return saved;
    },
    onNotice: (listener) => transport.onNotice(listener),
  };
}

/** The bridge to whichever host served this page. Throws if Electron's preload did not run. */
export function connectBridge(): Bridge {
  const preloaded = (globalThis as { [TRANSPORT_GLOBAL]?: Transport })[TRANSPORT_GLOBAL];
  if (preloaded) return createBridge(preloaded);
  if (location.protocol === 'http:') return createBridge(createHttpTransport(location.href));
  throw new Error('The window cannot reach Outrider, so nothing could be saved. Run "outrider doctor" to see why.');
}
