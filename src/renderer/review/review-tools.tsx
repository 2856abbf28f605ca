import { createContext, type ReactElement, type ReactNode, use } from 'react';
import { createPortal } from 'react-dom';

export const ReviewToolsSlot = createContext<HTMLElement | null>(null);

/** Puts a mode's own controls at the right end of the Review view's bar. */
export function ReviewTools({ children }: { children: ReactNode }): ReactElement | null {
  const slot = use(ReviewToolsSlot);
  return slot && createPortal(children, slot);
}
