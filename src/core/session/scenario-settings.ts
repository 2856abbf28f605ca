import { scenarioNamed } from '../scenarios';
import type { SessionPlan } from './header';
import type { SettingGroups } from './settings';

/** The scenario's settings, with those that the plan's content declares. */
export function settingsOf({ config, content }: Pick<SessionPlan, 'config' | 'content'>): SettingGroups {
  const scenario = scenarioNamed(config.scenario);
  return scenario.settingsWith?.(content) ?? scenario.settings;
}
