import type { SessionKey } from '../../bridge/calls/library';
import type { Bridge } from '../../bridge/client/bridge';

/** Tells main that this page is recording `key`. Call what it returns after each write, to renew a hold that was dropped. */
export function holdRecording(bridge: Bridge, key: SessionKey): () => void {
  let isHeld = false;
  function hold(): void {
    if (isHeld) return;
    isHeld = true;
    bridge.call('holdSession', { key }).catch(() => {
      isHeld = false;
    });
  }
  hold();
  return hold;
}
