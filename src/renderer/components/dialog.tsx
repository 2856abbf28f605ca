import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { Button, IconButton } from './button';
import { showRefusal } from './refused-fields';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose(): void;
  /** Enter in a field, or the footer's submit button. */
  onSubmit?(): void;
  size?: 'small' | 'large';
  /** Beside the title. */
  tools?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

function textIn(dialog: HTMLDialogElement | null): string {
  const fields = dialog?.querySelectorAll<HTMLInputElement>('textarea, input:is([type=text], :not([type]))') ?? [];
  return JSON.stringify([...fields].map(({ value }) => value));
}

/**
 * A modal that is open while it is mounted. An element marked `data-autofocus` takes the focus. It stays open while a
 * field is invalid. With `onSubmit`, it asks before Esc or a reload discards typed text.
 */
export function Dialog(props: DialogProps): ReactElement {
  const { title, onClose, onSubmit, size = 'small', tools, footer, children } = props;
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const firstText = useRef('');
  const [asksToDiscard, setAsksToDiscard] = useState(false);
  const hasUnsavedText = (): boolean => onSubmit !== undefined && firstText.current !== textIn(dialog.current);

  function requestClose(): void {
    if (showRefusal('dialog[open]')) return;
    if (hasUnsavedText()) setAsksToDiscard(true);
    else onClose();
  }

  function keepEditing(): void {
    setAsksToDiscard(false);
    dialog.current?.querySelector<HTMLElement>('textarea, [data-autofocus]')?.focus();
  }

  useLayoutEffect(() => {
    const guard = (event: Event): void => {
      if (hasUnsavedText()) event.preventDefault();
    };
    addEventListener('beforeunload', guard);
    return () => removeEventListener('beforeunload', guard);
  });

  useLayoutEffect(() => {
    const element = dialog.current;
    firstText.current = textIn(element);
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing, unlike removal, gives the focus back to the opener.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className="dialog"
      data-size={size}
      aria-labelledby={titleId}
      // A file chooser that is dismissed sends a cancel event too, which bubbles.
      onCancel={(event) => {
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        requestClose();
      }}
      // A browser closes a dialog at a second Esc, whatever the page says.
      onClose={({ target, currentTarget }) => {
        if (target !== currentTarget || !currentTarget.isConnected) return;
        currentTarget.showModal();
        showRefusal('dialog[open]');
      }}
    >
      <form
        noValidate
        onInput={() => setAsksToDiscard(false)}
        onSubmit={(event) => {
          event.preventDefault();
          if (!showRefusal('dialog[open]')) onSubmit?.();
        }}
      >
        <div className="dialog-head row">
          <h2 id={titleId} className="grow">
            {title}
          </h2>
          {tools}
          <IconButton icon={X} label="Close" onClick={requestClose} />
        </div>
        <div className="dialog-body">{children}</div>
        {asksToDiscard && (
          <div className="dialog-foot row">
            <strong className="grow" role="alert">
              What you typed is not saved.
            </strong>
            <Button onClick={keepEditing}>Keep editing</Button>
            <Button variant="danger" onClick={onClose}>
              Discard
            </Button>
          </div>
        )}
        {footer && <div className="dialog-foot row">{footer}</div>}
      </form>
    </dialog>
  );
}

interface SubmitOrCancelProps {
  label: string;
  disabled?: boolean;
  onCancel(): void;
}

/** The end of a form's footer. */
export function SubmitOrCancel({ label, disabled, onCancel }: SubmitOrCancelProps): ReactElement {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={disabled}>
        {label}
      </Button>
    </>
  );
}
