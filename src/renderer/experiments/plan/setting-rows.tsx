import { Plus, X } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import { PRESETS } from '../../../core/registry/presets';
import { valueText } from '../../../core/session/config';
import type { Setting } from '../../../core/session/settings';
import { Button, IconButton } from '../../components/button';
import { newRow, type Row, type RowList, usePlanForm } from './plan-form';

const LISTS = {
  vary: {
    title: 'Vary',
    help: 'Every combination is a cell. Give a list, or from:to:step.',
    add: 'Vary a setting',
    key: 'Varied setting',
    text: 'Values',
    example: 'A list, or a range such as 0:100:10',
  },
  settings: {
    title: 'Hold fixed',
    help: 'These override the preset in every cell.',
    add: 'Fix a setting',
    key: 'Fixed setting',
    text: 'Value',
    example: 'A number, a word or [low, high]',
  },
  conditions: {
    title: 'Conditions',
    help: 'Named sets of settings that change together.',
    add: 'Add a condition',
    key: 'Condition',
    text: 'Its settings',
    example: 'No change. Write key=value; key=value, where preset is a key too.',
  },
};

function hintFor(setting: Setting): string {
  return `${setting.label}: ${setting.expected}. The default is ${valueText(setting.default)}.`;
}

/** Every value of a setting that has few. */
function allValues(key: string, setting: Setting | undefined): string {
  if (setting?.control.kind === 'choice') return setting.control.choices.join(', ');
  if (setting?.control.kind === 'flag') return 'true, false';
  return key === 'preset' ? 'default, paper' : '';
}

export interface KnownKey {
  label: string;
  help?: string;
  /** Shown under a row that has the key. */
  hint?: string;
}

export function settingKeys(settings: Iterable<[string, Setting]>): Map<string, KnownKey> {
  return new Map([...settings].map(([key, setting]) => [key, { ...setting, hint: hintFor(setting) }]));
}

interface RowsProps {
  /** Without `add`, rows can be neither added nor removed. */
  words: Record<'title' | 'help' | 'key' | 'search' | 'text' | 'example', string> & { add?: string };
  rows: Row[];
  setRows(rows: Row[]): void;
  /** Offered as the user types. */
  keys: ReadonlyMap<string, KnownKey>;
  /** Fills in an empty row once its key is typed. */
  textFor?(key: string): string;
}

export function Rows({ words, rows, setRows, keys, textFor }: RowsProps): ReactElement {
  const keysId = useId();
  const change = (row: Row, next: Partial<Row>): void =>
    setRows(rows.map((other) => (other === row ? { ...row, ...next } : other)));
  const input = { className: 'input', spellCheck: false, autoComplete: 'off' };

  return (
    <div className="plan-section stack">
      <div className="row">
        <h3>{words.title}</h3>
        <span className="grow muted">{words.help}</span>
        {words.add && (
          <Button variant="quiet" icon={Plus} onClick={() => setRows([...rows, newRow()])}>
            {words.add}
          </Button>
        )}
      </div>
      {rows.map((row, i) => (
        <div key={row.id} className="plan-row">
          <input
            {...input}
            // biome-ignore lint/a11y/noAutofocus: an empty row is one that the user has just added
            autoFocus={row.key === ''}
            list={keysId}
            aria-label={`${words.key} ${i + 1}`}
            placeholder={words.search}
            value={row.key}
            onChange={({ target: { value: key } }) => change(row, { key, text: row.text || textFor?.(key) || '' })}
          />
          <input
            {...input}
            aria-label={`${words.text} ${i + 1}`}
            placeholder={words.example}
            value={row.text}
            onChange={({ target }) => change(row, { text: target.value })}
          />
          {words.add && (
            <IconButton
              icon={X}
              label={`Remove ${row.key || 'this row'}`}
              onClick={() => setRows(rows.filter((other) => other !== row))}
            />
          )}
          <span className="muted" title={keys.get(row.key)?.help}>
            {keys.get(row.key)?.hint}
          </span>
        </div>
      ))}
      <datalist id={keysId}>
        {[...keys].map(([key, { label }]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </datalist>
    </div>
  );
}

interface SettingRowsProps {
  list: RowList;
  /** Those of the plan's scenario and content, by key. */
  settings: ReadonlyMap<string, Setting>;
  /** Rows that override these. */
  varied?: Row[];
}

export function SettingRows({ list, settings, varied = [] }: SettingRowsProps): ReactElement {
  const rows = usePlanForm((form) => form[list]);
  const keys = settingKeys(settings);
  for (const { key } of varied) {
    const known = keys.get(key);
    if (known) keys.set(key, { ...known, hint: 'This value is not used, because the setting is varied above.' });
  }
  const preset: [string, KnownKey][] = list === 'vary' ? [['preset', { label: [...PRESETS.keys()].join(', ') }]] : [];
  return (
    <Rows
      words={{ ...LISTS[list], search: list === 'conditions' ? 'Name' : 'Search the settings' }}
      rows={rows}
      setRows={(next) => usePlanForm.setState({ [list]: next })}
      keys={new Map(list === 'conditions' ? [] : [...preset, ...keys])}
      textFor={(key) => (list === 'vary' ? allValues(key, settings.get(key)) : '')}
    />
  );
}
