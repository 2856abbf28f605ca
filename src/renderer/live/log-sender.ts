// Carries a live session's lines to main: in order, one batch at a time, each tried again until it is written.
import type { SessionKey } from '../../bridge/calls/library';
import type { Bridge } from '../../bridge/client/bridge';

/** The pauses before each further try. */
const RETRY_DELAYS_MS = [250, 500, 1000, 2000];

/** With more characters than this unsent, the session holds its ticks until main catches up. */
export const MAX_BACKLOG = 4 << 20;

export interface LogSender {
  add(line: string): void;
  /** Resolves once every line added so far is written. After it rejects, calling it again resumes with nothing lost. */
  flush(): Promise<void>;
  isBackedUp(): boolean;
}

/** `append` must ignore a batch that it has written already. */
export function createLogSender(append: (batch: number, lines: string) => Promise<unknown>): LogSender {
  let batch = 0;
  /** A batch's contents are fixed once it has been tried, because it may have been written. */
  let tried = '';
  let untried = '';
  let sending: Promise<void> | null = null;

  async function sendBatch(): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        await append(batch, tried);
        return;
      } catch (error) {
        if (failures === RETRY_DELAYS_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[failures]));
      }
    }
  }

  async function sendAll(): Promise<void> {
    try {
      while (tried || untried) {
        if (!tried) [tried, untried] = [untried, ''];
        await sendBatch();
        tried = '';
        batch++;
      }
    } finally {
      sending = null;
    }
  }

  return {
    add(line) {
      untried += line;
    },
    flush() {
      if (tried || untried) sending ??= sendAll();
      return sending ?? Promise.resolve();
    },
    isBackedUp: () => tried.length + untried.length > MAX_BACKLOG,
  };
}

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
