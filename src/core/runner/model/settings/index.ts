import { clamp } from '../../../math/portable';
import type { ValuesOf } from '../../../session/settings';
import { AGENT_SETTINGS } from './agents';
import { GENERATOR_SETTINGS } from './generator';
import { PLATFORMING_SETTINGS } from './platforming';
import { PLAYER_SETTINGS } from './player';
import { SCENERY_SETTINGS } from './scenery';
import { WORLD_SETTINGS } from './world';

export const RUNNER_SETTINGS = {
  ...PLAYER_SETTINGS,
  ...WORLD_SETTINGS,
  ...PLATFORMING_SETTINGS,
  ...GENERATOR_SETTINGS,
  ...AGENT_SETTINGS,
  ...SCENERY_SETTINGS,
};

export type RunnerConfig = {
  scenario: 'runner';
  generator: { params?: Record<string, number | boolean | string> };
  /** Parameters, by the plug-in's name. `paramsOf` reads them. */
  detectors?: Record<string, object>;
  metrics?: Record<string, object>;
} & ValuesOf<typeof RUNNER_SETTINGS>;

/** Seconds between tiles at a speed. */
export function tileInterval(
  { minInterval, maxInterval, speedCoupling }: RunnerConfig['terrain'],
  speed: number,
): number {
  return clamp(maxInterval - speedCoupling * speed, minInterval, maxInterval);
}

export type PlayerSettings = RunnerConfig['player'];

/** The settings that bear on what the player can do. */
export function abilitySettings({
  driver,
  respawns,
  ...abilities
}: PlayerSettings): Omit<PlayerSettings, 'driver' | 'respawns'> {
  return abilities;
}
