import { type ComponentProps, type ReactElement, type Ref, useRef } from 'react';
import { Button } from './button';

interface FilePickerProps {
  label: string;
  accept?: string;
  /** Picks a folder, and gives its files. */
  folder?: boolean;
  multiple?: boolean;
  onPick(files: File[]): void;
}

/** A hidden input; clicking it opens the system's file chooser. */
export function FilePicker(props: FilePickerProps & { ref: Ref<HTMLInputElement> }): ReactElement {
  return (
    <input
      ref={props.ref}
      type="file"
      hidden
      aria-label={props.label}
      accept={props.accept}
      multiple={props.multiple}
      {...(props.folder && { webkitdirectory: '' })}
      onChange={({ target }) => {
        const files = [...(target.files ?? [])];
        // So that picking the same file again counts as a change.
        target.value = '';
        if (files.length > 0) props.onPick(files);
      }}
    />
  );
}

export function FileButton(props: FilePickerProps & Pick<ComponentProps<typeof Button>, 'icon'>): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={props.icon} onClick={() => picker.current?.click()}>
        {props.label}
      </Button>
      <FilePicker ref={picker} {...props} />
    </>
  );
}
