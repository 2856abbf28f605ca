import type { ValuesOf } from '../../session/settings';
import type { GeneratorCall } from '../generators/plug-in';
import { AGENT_SETTINGS } from './agents';
import { GENERATOR_SETTINGS } from './generator';
import { PLAYER_SETTINGS } from './player';
import { SCENERY_SETTINGS } from './scenery';
import { WORLD_SETTINGS } from './world';

export const RUNNER_SETTINGS = {
  ...PLAYER_SETTINGS,
  ...WORLD_SETTINGS,
  ...GENERATOR_SETTINGS,
  ...AGENT_SETTINGS,
  ...SCENERY_SETTINGS,
};

export type RunnerConfig = { scenario: 'runner'; generator: { params?: GeneratorCall['params'] } } & ValuesOf<
  typeof RUNNER_SETTINGS
>;
