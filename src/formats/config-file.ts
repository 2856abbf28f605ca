// Reads and writes config files, in JSON or YAML.
import { stringify } from 'yaml';
import { InputError, quote } from '../core/input-error';
import {
  CONFIG_FORMAT,
  CONFIG_VERSION,
  type ConfigFile,
  configEnvelopeSchema,
  PRESETS,
  parseConfigFile,
  resolveConfig,
} from '../core/registry/presets';
import { SCENARIOS } from '../core/registry/scenarios';
import { fromRespelled, respell, spelledAs } from '../core/respell';
import { flattenOverrides, type Overrides, PARAM_PREFIXES } from '../core/session/config';
import type { SessionPlan } from '../core/session/header';
import { listSettings } from '../core/session/settings';
import { parseUserFile } from './user-file';

export type ConfigFormat = 'json' | 'yaml';

/** Flattens settings to dotted keys, and corrects the letter case of keys and choices. */
function respellSettings(typed: Overrides, fileName: string): Overrides {
  const settings = new Map(SCENARIOS.flatMap((scenario) => [...listSettings(scenario.settings)]));
  const keys = ['scenario', ...settings.keys()];
  const entries = flattenOverrides(typed).map(([typedKey, value]): [string, unknown] => {
    const prefix = PARAM_PREFIXES.find((known) => typedKey.toLowerCase().startsWith(known));
    const key = prefix ? prefix + typedKey.slice(prefix.length) : spelledAs(typedKey, keys);
    const control = settings.get(key)?.control;
    const words =
      key === 'scenario' ? SCENARIOS.map(({ name }) => name) : control?.kind === 'choice' && control.choices;
    return [key, words && typeof value === 'string' ? spelledAs(value, words) : value];
  });
  return fromRespelled(entries, fileName);
}

/** `basePreset` applies if the file names no preset. Values are checked one by one, not in combination. */
export function readConfig(bytes: Uint8Array, fileName: string, basePreset: string): ConfigFile {
  const json = parseUserFile(bytes, fileName);
  if (typeof json !== 'object' || json === null || Array.isArray(json)) {
    throw new InputError(
      `${fileName}: found ${quote(json)}, expected settings by name, such as "spawner.density": 40.`,
    );
  }
  const file = parseConfigFile(respell(json, configEnvelopeSchema, fileName), fileName);
  const preset = file.preset && spelledAs(file.preset, [...PRESETS.keys()]);
  const settings = respellSettings(file.settings, fileName);
  try {
    resolveConfig(preset ?? basePreset, settings);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${fileName}: ${error.message}`) : error;
  }
  return { ...file, preset, settings };
}

/** Lists every setting, so that the file means the same if a default ever changes. */
export function configJson({ preset, config }: Pick<SessionPlan, 'preset' | 'config'>): object {
  return { format: CONFIG_FORMAT, version: CONFIG_VERSION, preset, ...config };
}

export function configText(plan: Pick<SessionPlan, 'preset' | 'config'>, format: ConfigFormat): string {
  const json = configJson(plan);
  return format === 'yaml' ? stringify(json, { aliasDuplicateObjects: false }) : `${JSON.stringify(json, null, 2)}\n`;
}
