// Turns what users type into a complete, valid configuration.
import { InputError, quote, suggestion } from '../input-error';
import { parseNumber } from '../parse-number';
import { type Config, listSettings, type Setting, type SettingGroups } from './settings';

/** Values under dotted keys (`spawner.density`), nested groups, or a mix of the two. */
export type Overrides = Record<string, unknown>;

/** Settings under these are declared by plug-ins, so they can be checked only once those are known. */
export const PARAM_PREFIXES = ['generator.params.', 'detectors.', 'metrics.'];

export function isParamKey(key: string): boolean {
  return PARAM_PREFIXES.some((prefix) => key.startsWith(prefix));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function flattenOverrides(overrides: object, prefix = ''): [key: string, value: unknown][] {
  return Object.entries(overrides).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) && Object.keys(value).length > 0
      ? flattenOverrides(value, `${prefix}${name}.`)
      : [[prefix + name, value]],
  );
}

/** The keys of the settings whose value is a word, such as a choice or a name. */
export type WordKeys = ReadonlySet<string>;

/** Reads `KEY=VALUE`. */
export function parseAssignment(text: string, wordKeys?: WordKeys): [key: string, value: unknown] {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InputError(`Found ${quote(text)}, expected KEY=VALUE, such as spawner.density=40.`);
  const key = text.slice(0, equals).trim();
  return [key, parseValue(text.slice(equals + 1), wordKeys?.has(key))];
}

/** Splits at the commas that lie outside brackets and quotation marks. */
export function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items;
}

function holdsOnlyNumbers(value: unknown): boolean {
  return Array.isArray(value) ? value.every(holdsOnlyNumbers) : typeof value === 'number';
}

/**
 * JSON, a number such as `.5`, a list of numbers such as `[-.5,+1]`, or else a bare word.
 * With `isWord`, it is always a word, with or without quotation marks: an area can be named `01`.
 */
export function parseValue(text: string, isWord = false): unknown {
  try {
    const value = JSON.parse(text);
    return isWord && typeof value !== 'string' ? text.trim() : value;
  } catch {
    const word = text.trim();
    if (isWord) return word;
    const items = word.match(/^\[(.*)\]$/s)?.[1];
    const list = items === undefined ? null : splitList(items).map((item) => parseValue(item));
    if (holdsOnlyNumbers(list)) return list;
    return Number.isNaN(parseNumber(word)) ? word : parseNumber(word);
  }
}

export function readSetting(config: Config, key: string): unknown {
  return key.split('.').reduce<unknown>((group, name) => (isRecord(group) ? group[name] : undefined), config);
}

function withValue(group: unknown, [name, ...deeper]: string[], value: unknown): object {
  const own = isRecord(group) ? group : {};
  return { ...own, [name]: deeper.length > 0 ? withValue(own[name], deeper, value) : value };
}

/** A copy of `config` with one value replaced, unchecked. */
export function withSetting<C extends Config>(config: C, key: string, value: unknown): C {
  return withValue(config, key.split('.'), value) as C;
}

/** Returns the setting named `key`, once `value` is known to suit it. */
export function checkSetting(groups: SettingGroups, key: string, value: unknown): Setting {
  const settings = listSettings(groups);
  const setting = settings.get(key);
  if (!setting) {
    const keys = [...settings.keys()];
    const inItsGroup = keys.find((known) => known.endsWith(`.${key}`));
    throw new InputError(`Unknown setting ${quote(key)}.${suggestion(inItsGroup ?? key, keys)}`);
  }
  if (!setting.schema.safeParse(value).success) {
    throw new InputError(`Setting ${key}: found ${quote(value)}, expected ${setting.expected}.`);
  }
  return setting;
}

/** Applies each layer to the defaults in turn. Checks each value alone, not how they combine. */
export function layerConfig(scenario: string, groups: SettingGroups, layers: readonly object[]): Config {
  let config: Config = { scenario };
  for (const [key, setting] of listSettings(groups)) config = withSetting(config, key, setting.default);
  for (const [key, value] of layers.flatMap((layer) => flattenOverrides(layer))) {
    const isEmptyGroup = (Object.hasOwn(groups, key) || PARAM_PREFIXES.includes(`${key}.`)) && isRecord(value);
    if (key === 'scenario' || isEmptyGroup) continue;
    if (!(isParamKey(key) && 'generator' in groups)) checkSetting(groups, key, value);
    config = withSetting(config, key, value);
  }
  return config;
}

/** A value as tables and charts show it. */
export function valueText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The inverse of `parseAssignment`. A word is quoted only if it would parse as something else, as `"1984"` would. */
export function assignmentText(key: string, value: unknown): string {
  const isBare = typeof value === 'string' && parseValue(value) === value;
  return `${key}=${isBare ? value : JSON.stringify(value)}`;
}
