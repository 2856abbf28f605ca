// Messages between the page and main. Neither IPC nor HTTP keeps an error's class, so errors travel as data.
import { InputError, messageOf } from '../core/input-error';
import type { ToOpen } from './calls/app';

export interface CallRequest {
  /** Unique within the page. It tags the call's progress, and cancels it. */
  id: string;
  name: string;
  input: unknown;
}

export interface Progress {
  /** What is being done, such as "Reading the log". */
  label: string;
  /** From 0 to 1; null when it cannot be known. */
  fraction: number | null;
}

export type OnProgress = (progress: Progress) => void;

export interface Failure {
  code: 'input' | 'cancelled' | 'unexpected';
  message: string;
}

export type Reply<T = unknown> = { ok: true; value: T } | { ok: false; error: Failure };

/** A message that main sends on its own. Only Electron sends these. */
export type Notice =
  /** The window closes once the page calls `readyToClose`, or after a few seconds unless it calls `confirmClose`. */
  { type: 'closing'; mayAsk: boolean } | { type: 'open'; toOpen: ToOpen };

/** Carries calls to main: the preload in Electron, HTTP in the browser host. */
export interface Transport {
  send(request: CallRequest, onProgress: OnProgress): Promise<Reply>;
  cancel(id: string): void;
  /** Returns a function that unsubscribes. */
  onNotice(listener: (notice: Notice) => void): () => void;
}

/** The browser host answers a call with JSON lines: any progress, then the reply. */
export type ReplyLine = { progress: Progress } | Reply;

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

export function toFailure(error: unknown): Failure {
  const code = error instanceof InputError ? 'input' : isCancellation(error) ? 'cancelled' : 'unexpected';
  return { code, message: messageOf(error) };
}

/** Returns a reply's value, or throws its error. */
export function unwrap<T>(reply: Reply<T>): T {
  if (reply.ok) return reply.value;
  const { code, message } = reply.error;
  if (code === 'input') throw new InputError(message);
  throw code === 'cancelled' ? new DOMException(message, 'AbortError') : new Error(message);
}
