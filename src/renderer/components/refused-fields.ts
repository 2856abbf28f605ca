// Tracks fields whose text is invalid, so that no action goes ahead with a field's old value.
import { create } from 'zustand';

export interface Refusal {
  input: HTMLInputElement;
  message: string;
}

export const useRefusals = create<{ refusals: Refusal[] }>(() => ({ refusals: [] }));

/** Returns a function that removes it. */
export function addRefusal(refusal: Refusal): () => void {
  useRefusals.setState(({ refusals }) => ({ refusals: [...refusals, refusal] }));
  return () => useRefusals.setState(({ refusals }) => ({ refusals: refusals.filter((other) => other !== refusal) }));
}

/** `scope` is a CSS selector of the part of the page that holds the fields. */
export function refusalIn(scope: string, { refusals } = useRefusals.getState()): Refusal | undefined {
  return refusals.find(({ input }) => input.closest(scope));
}

/** Focuses the first invalid field within `scope`. Returns false if there is none. */
export function showRefusal(scope: string): boolean {
  const input = refusalIn(scope)?.input;
  input?.scrollIntoView({ block: 'center' });
  input?.focus();
  input?.select();
  return input !== undefined;
}
