// How a scenario declares its settings. One declaration serves validation, the window's form, the docs and the schemas.
import { z } from 'zod';

/** Where a default comes from: the paper, its author's Unity build, our own choice, or the user's plug-in. */
export type SettingOrigin = 'paper' | 'released-build' | 'outrider' | 'plug-in';

interface SettingText {
  label: string;
  help: string;
  origin: SettingOrigin;
  /** May change while a session runs; each change is logged as an input. */
  live?: boolean;
}

interface Limits {
  min: number;
  max: number;
  /** Empty for a plain count. */
  unit: string;
  integer?: boolean;
  /** Of a slider; 1 if absent. */
  step?: number;
}

export type SettingControl =
  | ({ kind: 'number' } & Limits)
  | ({ kind: 'range' } & Limits)
  | { kind: 'choice'; choices: readonly string[] }
  | { kind: 'flag' }
  | { kind: 'names' }
  /** Typed as JSON, or as a bare word. */
  | { kind: 'value' };

export interface Setting<T = unknown> extends SettingText {
  control: SettingControl;
  default: T;
  schema: z.ZodType<T>;
  /** Completes "expected …" in an error message. */
  expected: string;
}

export type SettingGroups = Record<string, Record<string, Setting>>;

/** Every setting's value, nested as `config.group.name`. */
export type ValuesOf<Groups extends SettingGroups> = {
  [Group in keyof Groups]: { [Name in keyof Groups[Group]]: Groups[Group][Name]['default'] };
};

/** A resolved configuration of any scenario. */
export interface Config {
  scenario: string;
}

function span({ min, max, unit }: Limits): string {
  return `from ${min} to ${max}${unit ? ` ${unit}` : ''}`;
}

export function numberSetting(value: number, limits: Limits, text: SettingText): Setting<number> {
  return {
    ...text,
    control: { kind: 'number', ...limits },
    default: value,
    schema: (limits.integer ? z.int() : z.number()).min(limits.min).max(limits.max),
    expected: `a ${limits.integer ? 'whole ' : ''}number ${span(limits)}`,
  };
}

export function rangeSetting(value: [number, number], limits: Limits, text: SettingText): Setting<[number, number]> {
  const end = z.number().min(limits.min).max(limits.max);
  return {
    ...text,
    control: { kind: 'range', ...limits },
    default: value,
    schema: z.tuple([end, end]).refine(([low, high]) => low < high),
    expected: `[low, high] with low below high, both ${span(limits)}`,
  };
}

/** The first choice is the default. */
export function choiceSetting<const T extends string>(choices: readonly [T, ...T[]], text: SettingText): Setting<T> {
  return {
    ...text,
    control: { kind: 'choice', choices },
    default: choices[0],
    schema: z.enum(choices) as z.ZodType<T>,
    expected: `one of ${choices.join(', ')}`,
  };
}

export function flagSetting(value: boolean, text: SettingText): Setting<boolean> {
  return { ...text, control: { kind: 'flag' }, default: value, schema: z.boolean(), expected: 'true or false' };
}

export function namesSetting(value: string[], text: SettingText): Setting<string[]> {
  return {
    ...text,
    control: { kind: 'names' },
    default: value,
    schema: z.array(z.string()).refine((names) => new Set(names).size === names.length),
    expected: 'a list of different names, such as ["a","b"]',
  };
}

export function valueSetting<T>(value: T, schema: z.ZodType<T>, text: SettingText & { expected: string }): Setting<T> {
  return { ...text, control: { kind: 'value' }, default: value, schema };
}

/** Every setting under its dotted key, in the order declared. */
export function listSettings(groups: SettingGroups): Map<string, Setting> {
  return new Map(
    Object.entries(groups).flatMap(([group, settings]) =>
      Object.entries(settings).map(([name, setting]): [string, Setting] => [`${group}.${name}`, setting]),
    ),
  );
}
