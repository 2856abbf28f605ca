import { Search } from 'lucide-react';
import {
  type ComponentProps,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { formatNumber } from '../../core/analysis/format';
import { Definition } from './definition';
import { addRefusal } from './refused-fields';
import './fields.css';

interface FieldProps {
  label: string;
  help?: string;
  /** The label stands above the control, not beside it. */
  stacked?: boolean;
  /** Given the id that the label points to. */
  children(id: string): ReactNode;
}

export function Field({ label, help, stacked, children }: FieldProps): ReactElement {
  const id = useId();
  const row = (
    <span className="field" data-stacked={stacked}>
      <label htmlFor={id}>{label}</label>
      <span className="field-control row">{children(id)}</span>
    </span>
  );
  return help ? (
    <Definition text={help} aroundControl>
      {row}
    </Definition>
  ) : (
    row
  );
}

/** Warns when a field is full, because a browser silently drops text beyond `maxLength`. */
export function LengthLimit({ text, maxLength = Infinity }: { text: string; maxLength?: number }): ReactElement | null {
  if (text.length < maxLength) return null;
  return (
    <span role="alert" className="field-error">
      {`This field is full, at ${formatNumber(maxLength)} characters. Anything more is left out.`}
    </span>
  );
}

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  help?: string;
  onChange(text: string): void;
}

/** A line of text under its label. */
export function TextField({ label, help, onChange, ...rest }: TextFieldProps): ReactElement {
  return (
    <Field stacked label={label} help={help}>
      {(id) => (
        <span className="grow">
          <input id={id} className="input" onChange={(event) => onChange(event.target.value)} {...rest} />
          <LengthLimit text={String(rest.value ?? '')} maxLength={rest.maxLength} />
        </span>
      )}
    </Field>
  );
}

export interface Option<T extends string> {
  value: T;
  label: string;
}

interface ChoiceProps<T extends string> {
  value: T;
  options: readonly Option<T>[];
  onChange(value: T): void;
}

export function Select<T extends string>(
  props: ChoiceProps<T> & Omit<ComponentProps<'select'>, 'value' | 'onChange'>,
): ReactElement {
  const { options, onChange, ...rest } = props;
  return (
    <select className="input" onChange={(event) => onChange(event.target.value as T)} {...rest}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function SelectField<T extends string>(props: ChoiceProps<T> & Omit<FieldProps, 'children'>): ReactElement {
  const { value, options, onChange, ...field } = props;
  return <Field {...field}>{(id) => <Select {...{ id, value, options, onChange }} />}</Field>;
}

/** A few choices, all in view. */
export function Segmented<T extends string>(props: ChoiceProps<T> & { label: string }): ReactElement {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label }) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {label}
        </label>
      ))}
    </div>
  );
}

interface SwitchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ onChange, ...rest }: SwitchProps): ReactElement {
  return <input type="checkbox" className="switch" onChange={(event) => onChange(event.target.checked)} {...rest} />;
}

interface SliderProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}

export function Slider({ onChange, ...rest }: SliderProps): ReactElement {
  const { min, max, value } = rest;
  return (
    <input
      type="range"
      className="slider"
      style={{ '--filled': `${(100 * (value - min)) / (max - min)}%` } as CSSProperties}
      onChange={(event) => onChange(event.target.valueAsNumber)}
      {...rest}
    />
  );
}

interface SearchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange(text: string): void;
}

export function SearchInput({ label, onChange, ...rest }: SearchProps): ReactElement {
  return (
    <span className="search">
      <Search />
      <input
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </span>
  );
}

interface CheckedInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  unit?: string;
  /** Takes the text, or throws an error that says what is wrong with it. */
  onCommit(text: string): void;
}

/**
 * Text that takes effect on Enter or on leaving the field. Refused text stays, with the reason, until Escape.
 * Call `showRefusal` before acting on its value.
 */
export function CheckedInput({ value, unit, onCommit, onFocus, ...rest }: CheckedInputProps): ReactElement {
  const errorId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [hasFocus, setHasFocus] = useState(false);
  const [edit, setEdit] = useState<{ of: string; text: string; error?: string } | null>(null);
  // A value that was changed elsewhere replaces what was typed, but not while it is being typed.
  if (edit && edit.of !== value && !hasFocus) setEdit(null);

  // A new value would move the caret to its end, and what is typed next would be added to it.
  useLayoutEffect(() => {
    if (input.current === document.activeElement && input.current?.value === value) input.current.select();
  }, [value]);

  const error = edit?.error;
  useLayoutEffect(() => {
    if (error && input.current) return addRefusal({ input: input.current, message: error });
  }, [error]);

  function commit(): void {
    if (!edit) return;
    try {
      onCommit(edit.text);
      setEdit(null);
    } catch (failure) {
      setEdit({ ...edit, of: value, error: (failure as Error).message });
    }
  }

  return (
    <span className="checked-input">
      <span className="input">
        <input
          ref={input}
          value={edit?.text ?? value}
          spellCheck={false}
          autoComplete="off"
          aria-invalid={edit?.error !== undefined}
          aria-describedby={edit?.error && errorId}
          onChange={(event) => setEdit({ of: value, text: event.target.value })}
          onFocus={(event) => {
            setHasFocus(true);
            onFocus?.(event);
          }}
          onBlur={() => {
            setHasFocus(false);
            commit();
          }}
          onKeyDown={(event) => {
            if (event.key === 'Enter') commit();
            else if (event.key === 'Escape' && edit) setEdit(null);
            else return;
            event.preventDefault();
          }}
          {...rest}
        />
        {unit && <span className="muted">{unit}</span>}
      </span>
      {edit?.error && (
        <span id={errorId} role="alert" className="field-error">
          {edit.error}
        </span>
      )}
      {error && <span className="field-hint muted">Press Esc in the field to undo.</span>}
    </span>
  );
}
