import { useLayoutEffect } from 'react';
import { runShortcut } from './shortcuts';

/** Listens while the component is mounted. `actions` is by `KeyboardEvent.key`. */
export function useShortcuts(actions: Record<string, () => void>, isListening = (): boolean => true): void {
  useLayoutEffect(() => {
    const shortcuts = Object.entries(actions).map(([key, run]) => ({ key, action: key, run }));
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isListening()) runShortcut(event, shortcuts);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}
