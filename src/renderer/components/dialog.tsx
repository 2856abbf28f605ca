import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button, IconButton } from './button';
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

/** A modal that is open while it is mounted. An element marked `data-autofocus` takes the focus. */
export function Dialog(props: DialogProps): ReactElement {
  const { title, onClose, onSubmit, size = 'small', tools, footer, children } = props;
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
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
      onCancel={(event) => event.target === event.currentTarget && onClose()}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <div className="dialog-head row">
          <h2 id={titleId} className="grow">
            {title}
          </h2>
          {tools}
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        <div className="dialog-body">{children}</div>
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
