import { create } from 'zustand';
import type { CallOptions } from '../../bridge/client/bridge';
import { isCancellation } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';

export interface Toast {
  id: number;
  tone: 'neutral' | 'good' | 'danger';
  message: string;
  /** Set for a task in progress. Dismissing its toast cancels it. */
  task?: { fraction: number | null; cancel(): void };
  action?: { label: string; run(): Promise<unknown> };
}

const SUCCESS_MS = 6000;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

let nextId = 1;

function put(toast: Toast): void {
  // One fault can be reported twice, once with a sentence before it.
  const repeats = ({ id, message }: Toast): boolean =>
    id === toast.id || message.endsWith(toast.message) || toast.message.endsWith(message);
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter((other) => !repeats(other)), toast] }));
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

/** A success message disappears by itself; an error stays until it is dismissed. Returns the toast's id. */
export function showToast(tone: 'good' | 'danger', message: string, action?: Toast['action']): number {
  const id = nextId++;
  put({ id, tone, message, action });
  if (tone === 'good') setTimeout(() => dismissToast(id), SUCCESS_MS);
  return id;
}

/** Runs what the user asked for, and shows a failure instead of throwing it. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!isCancellation(error)) showToast('danger', messageOf(error));
  }
}

/** Attempts something slow, showing its progress and a way to cancel it. */
export async function attemptTask(label: string, action: (options: CallOptions) => Promise<unknown>): Promise<void> {
  const id = nextId++;
  const controller = new AbortController();
  const show = (message: string, fraction: number | null): void =>
    put({ id, tone: 'neutral', message: `${message}…`, task: { fraction, cancel: () => controller.abort() } });
  show(label, null);
  await attempt(() => action({ signal: controller.signal, onProgress: (step) => show(step.label, step.fraction) }));
  dismissToast(id);
}
