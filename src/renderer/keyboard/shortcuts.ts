import { useLayoutEffect } from 'react';
export interface Shortcut {
  /** `KeyboardEvent.key`, in any letter case. */
  key: string;
  action: string;
  /** It runs again and again while the key is held. */
  repeats?: boolean;
  run(): void;
}

export type KeyRow = [keys: string[], action: string];

export interface KeyGroup {
  title: string;
  rows: KeyRow[];
}

const TYPED_INTO = 'textarea, select, input:not([type=range], [type=checkbox], [type=radio])';
const PRESSED_BY_ENTER = 'button:not([aria-current=page]), a, select, summary, tr';

/** The control that has the focus only because it was clicked. Enter is then meant for the view, not for it. */
let clicked: Element | null = null;

export function watchClicks(): void {
  const capture = { capture: true };
  addEventListener(
    'pointerdown',
    ({ target }) => {
      clicked = (target as Element).closest(PRESSED_BY_ENTER);
    },
    capture,
  );
  addEventListener(
    'keydown',
    ({ key }) => {
      if (key === 'Tab') clicked = null;
    },
    capture,
  );
}

/** Whether a key press belongs to a field, a dialog or the system, and so to neither the game nor a shortcut. */
export function isHandledElsewhere(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return true;
  if (!(event.target instanceof Element)) return false;
  if (event.key !== 'Enter') return event.target.matches(TYPED_INTO);
  return event.target !== clicked && event.target.matches(`${TYPED_INTO}, ${PRESSED_BY_ENTER}`);
}

export function runShortcut(event: KeyboardEvent, shortcuts: readonly Shortcut[]): void {
  if (event.defaultPrevented || isHandledElsewhere(event)) return;
  const shortcut = shortcuts.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!shortcut || (event.repeat && !shortcut.repeats)) return;
  event.preventDefault();
  shortcut.run();
}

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
