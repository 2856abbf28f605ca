import { readSetting } from '../../../session/config';
import { type Config, numberSetting } from '../../../session/settings';

export const GENERATOR_SETTINGS = {
  generator: {
    timeout: numberSetting(
      10,
      { min: 0.1, max: 3600, unit: 's' },
      {
        label: 'Time limit',
        help: 'How long your own generator, detector or metric may take to load, or over one call, before it is stopped.',
        origin: 'outrider',
      },
    ),
  },
};

/** Undefined in a scenario that has no generators. */
export function generatorTimeout(config: Config): number | undefined {
  return readSetting(config, 'generator.timeout') as number | undefined;
}
