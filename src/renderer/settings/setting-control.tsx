// Controls for the draft's settings, made from their declarations.
import { type ReactElement, useId } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { settingsOf } from '../../core/registry/scenarios';
import { parseValue, readSetting, splitList } from '../../core/session/config';
import { listSettings, type Setting } from '../../core/session/settings';
import { Definition } from '../components/definition';
import { CheckedInput, Select, Slider, Switch } from '../components/fields';
import { changeSetting, useDraft } from '../stores/draft';
import './settings.css';

export function useSetting<T>(key: string): [value: T, setting: Setting] {
  const scenario = useDraft((state) => state.plan.config.scenario);
  const content = useDraft((state) => state.plan.content);
  const value = useDraft((state) => readSetting(state.plan.config, key)) as T;
  return [value, listSettings(settingsOf({ config: { scenario }, content })).get(key) as Setting];
}

/** A list is typed with commas between its items; brackets and quotes, as in a config file, are allowed. */
function parseList(text: string, kind: 'range' | 'names'): unknown[] {
  const items = splitList(text.replace(/^\s*\[|\]\s*$/g, '')).map((item) => item.trim());
  return items.filter(Boolean).map((item) => (kind === 'names' && !item.startsWith('"') ? item : parseValue(item)));
}

interface SettingControlProps {
  id: string;
  settingKey: string;
  disabled: boolean;
}

export function SettingControl({ settingKey, ...shared }: SettingControlProps): ReactElement {
  const [value, { control }] = useSetting(settingKey);
  const change = (next: unknown): void => changeSetting(settingKey, next);
  switch (control.kind) {
    case 'flag':
      return <Switch {...shared} checked={value as boolean} onChange={change} />;
    case 'choice': {
      const options = control.choices.map((choice) => ({ value: choice, label: choice }));
      return <Select {...shared} value={value as string} options={options} onChange={change} />;
    }
    case 'number':
      return (
        <CheckedInput
          {...shared}
          unit={control.unit}
          value={String(value)}
          onCommit={(text) => change(parseValue(text))}
        />
      );
    case 'value':
      return (
        <CheckedInput
          {...shared}
          value={typeof value === 'string' ? value : JSON.stringify(value)}
          onCommit={(text) => change(typeof value === 'string' ? text.trim() : parseValue(text))}
        />
      );
    case 'range':
    case 'names':
      return (
        <CheckedInput
          {...shared}
          unit={control.kind === 'range' ? control.unit : undefined}
          value={(value as unknown[]).join(', ')}
          onCommit={(text) => change(parseList(text, control.kind))}
        />
      );
  }
}

/** A slider over a number setting's whole range, in its own steps or whole units, or hundredths for a share. */
export function SettingSlider({ settingKey, disabled }: { settingKey: string; disabled?: boolean }): ReactElement {
  const id = useId();
  const [value, { label, help, control }] = useSetting<number>(settingKey);
  if (control.kind !== 'number') throw new Error(`Setting ${settingKey} is not a number.`);
  const { min, max, unit, step = max - min > 1 ? 1 : 0.01 } = control;
  const text = `${formatNumber(value, Math.min(String(value).split('.')[1]?.length ?? 0, 4))}${unit === '%' ? '' : ' '}${unit}`;
  return (
    <Definition text={help} aroundControl>
      <span className="row">
        <label htmlFor={id} className="grow">
          {label}
        </label>
        <span className="muted">{text}</span>
      </span>
      <Slider
        id={id}
        {...{ min, max, step, value, disabled }}
        aria-valuetext={text}
        onChange={(next) => changeSetting(settingKey, next)}
      />
    </Definition>
  );
}
