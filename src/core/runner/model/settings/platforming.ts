// The parameters of the built-in platforming generator, which is also an example of a user's generator.
import platforming from '../../../../../examples/platforming.mjs';
import type { Setting } from '../../../session/settings';
import { settingFor } from '../plug-in-info';

type Params = Parameters<typeof platforming.generate>[2];

const settings = Object.entries(platforming.params ?? {}).map(([name, param]) => [
  name,
  { ...settingFor(name, param, 'Platforming'), origin: 'outrider' },
]);

export const PLATFORMING_SETTINGS = {
  platforming: Object.fromEntries(settings) as { [Name in keyof Params]: Setting<Params[Name]> },
};
