import { InputError, quote } from '../input-error';
import { runnerContentSchema } from '../runner/model/content';
import { plugInSettings } from '../runner/model/plug-in-settings';
import { runnerScenario } from '../runner/scenario';
import { trainScenario } from '../scenery/train/scenario';
import type { WordKeys } from '../session/config';
import type { SessionPlan } from '../session/header';
import type { Scenario } from '../session/scenario';
import { settingsWith } from '../session/scenario';
import { listSettings, type SettingGroups } from '../session/settings';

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

/** Covers every scenario, and the parameters of the plug-ins in `content`, which need not have been checked. */
export function wordKeysIn(content: unknown): WordKeys {
  const declared = runnerContentSchema.pick({ source: true, detectors: true, metrics: true }).safeParse(content).data;
  const settings = [
    ...SCENARIOS.flatMap(({ settings }) => [...listSettings(settings)]),
    ...listSettings(plugInSettings(declared)),
  ];
  return new Set(settings.filter(([, setting]) => typeof setting.default === 'string').map(([key]) => key));
}
