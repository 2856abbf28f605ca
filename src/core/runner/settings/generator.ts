import { InputError, quote, suggestion } from '../../input-error';
import { checkSetting, flattenOverrides, PARAMS_PREFIX, readSetting } from '../../session/config';
import { type Config, numberSetting, type SettingGroups } from '../../session/settings';
import type { RunnerContent } from '../content';
import { paramSettings } from '../generators/declaration';
import type { RunnerConfig } from '.';

export const GENERATOR_SETTINGS = {
  generator: {
    timeout: numberSetting(
      10,
      { min: 0.1, max: 3600, unit: 's' },
      {
        label: 'Time limit',
        help: 'How long your own generator may take to load, or over one tile, before the session is stopped.',
        origin: 'outrider',
      },
    ),
  },
};

/** Undefined in a scenario that has no generators. */
export function generatorTimeout(config: Config): number | undefined {
  return readSetting(config, 'generator.timeout') as number | undefined;
}

/** The group `generator`, with the parameters of the content's generator if it has one. */
export function generatorSettings({ source }: RunnerContent): SettingGroups {
  if (source.kind !== 'generator') return GENERATOR_SETTINGS;
  return { generator: { ...paramSettings(source.generator), ...GENERATOR_SETTINGS.generator } };
}

export function checkParams({ generator }: RunnerConfig, content: RunnerContent): void {
  const { source } = content;
  for (const [key, value] of flattenOverrides(generator.params ?? {}, PARAMS_PREFIX)) {
    if (source.kind !== 'generator') {
      throw new InputError(`Setting ${key} is a generator's parameter, but no generator was given (--generator FILE).`);
    }
    const [name, names] = [key.slice(PARAMS_PREFIX.length), Object.keys(source.generator.params)];
    if (!names.includes(name)) {
      throw new InputError(
        `Unknown setting ${quote(key)}: ${source.generator.file} declares ${names.join(', ') || 'no parameters'}.${suggestion(name, names)}`,
      );
    }
    checkSetting(generatorSettings(content), key, value);
  }
}
