export interface Shortcut {
  /** `KeyboardEvent.key`, in any letter case. */
  key: string;
  action: string;
  run(): void;
}

const TYPED_INTO = 'textarea, select, input:not([type=range], [type=checkbox], [type=radio])';
const PRESSABLE = 'button, a, input, tr';

/** Whether a key press belongs to a field, a dialog or the system, and so to neither the game nor a shortcut. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return true;
  return event.target instanceof Element && event.target.matches(TYPED_INTO);
}

export function runShortcut(event: KeyboardEvent, shortcuts: readonly Shortcut[]): void {
  if (event.repeat || event.defaultPrevented || isSpokenFor(event)) return;
  if (event.key === 'Enter' && event.target instanceof Element && event.target.matches(PRESSABLE)) return;
  const shortcut = shortcuts.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}
