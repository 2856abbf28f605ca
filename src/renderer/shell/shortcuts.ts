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
const PRESSABLE = 'button, a, input, tr';

/** Whether a key press belongs to a field, a dialog or the system, and so to neither the game nor a shortcut. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return true;
  return event.target instanceof Element && event.target.matches(TYPED_INTO);
}

export function runShortcut(event: KeyboardEvent, shortcuts: readonly Shortcut[]): void {
  if (event.defaultPrevented || isSpokenFor(event)) return;
  if (event.key === 'Enter' && event.target instanceof Element && event.target.matches(PRESSABLE)) return;
  const shortcut = shortcuts.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!shortcut || (event.repeat && !shortcut.repeats)) return;
  event.preventDefault();
  shortcut.run();
}
