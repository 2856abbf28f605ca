import type { ValuesOf } from '../../session/settings';
import { AGENT_SETTINGS } from './agents';
import { PLAYER_SETTINGS } from './player';
import { WORLD_SETTINGS } from './world';

export const RUNNER_SETTINGS = { ...PLAYER_SETTINGS, ...WORLD_SETTINGS, ...AGENT_SETTINGS };

export type RunnerConfig = { scenario: 'runner' } & ValuesOf<typeof RUNNER_SETTINGS>;
