import { InputError, quote } from '../input-error';
import { runnerScenario } from '../runner/scenario';
import { trainScenario } from '../scenery/train/scenario';
import type { SessionPlan } from '../session/header';
import type { Scenario } from '../session/scenario';
import { settingsWith } from '../session/scenario';
import type { SettingGroups } from '../session/settings';

export const SCENARIOS: readonly Scenario[] = [runnerScenario, trainScenario];

export function scenarioNamed(name: unknown): Scenario {
  const scenario = SCENARIOS.find((candidate) => candidate.name === name);
  if (scenario) return scenario;
  throw new InputError(`Found scenario ${quote(name)}, expected ${SCENARIOS.map((known) => known.name).join(' or ')}.`);
}

/** The scenario's settings, with those that the plan's content declares. */
export function settingsOf({ config, content }: Pick<SessionPlan, 'config' | 'content'>): SettingGroups {
  return settingsWith(scenarioNamed(config.scenario), content);
}
