// Fields that hold text which was refused. Nothing that depends on one may go ahead with its old value.
import { create } from 'zustand';

export interface Refusal {
  input: HTMLInputElement;
  message: string;
}

export const useRefusals = create<{ refusals: Refusal[] }>(() => ({ refusals: [] }));

/** Returns the function that withdraws it. */
export function addRefusal(refusal: Refusal): () => void {
  useRefusals.setState(({ refusals }) => ({ refusals: [...refusals, refusal] }));
  return () => useRefusals.setState(({ refusals }) => ({ refusals: refusals.filter((other) => other !== refusal) }));
}

/** `scope` is a CSS selector of the part of the page that holds the fields. */
export function refusalIn(scope: string, { refusals } = useRefusals.getState()): Refusal | undefined {
  return refusals.find(({ input }) => input.closest(scope));
}

/** Takes the user to the first refused field within `scope`. False if there is none. */
export function showRefusal(scope: string): boolean {
  const input = refusalIn(scope)?.input;
  input?.scrollIntoView({ block: 'center' });
  input?.focus();
  input?.select();
  return input !== undefined;
}
