import { X } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { IconButton } from '../components/button';
import { useShortcuts } from '../keyboard/shortcuts';

/** The button that closes an open record. Esc does the same. */
export function CloseRecord({ label, onClose }: { label: string; onClose(): void }): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  // In a small window the record opens further down a column that scrolls.
  useEffect(() => {
    button.current?.closest('.panel')?.scrollIntoView({ block: 'nearest' });
  }, []);
  // The Run view keeps its record open behind other views.
  useShortcuts({ Escape: onClose }, () => button.current?.checkVisibility() === true);
  return <IconButton ref={button} icon={X} label={label} onClick={onClose} />;
}
