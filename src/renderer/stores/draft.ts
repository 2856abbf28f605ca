// What the next session will run. While one is running, its live settings follow the draft.

import { create } from 'zustand';
import { InputError } from '../../core/input-error';
import { resolveConfig } from '../../core/registry/presets';
import { scenarioNamed, settingsOf } from '../../core/registry/scenarios';
import { defaultPlan } from '../../core/registry/sessions';
import { isSameJson } from '../../core/same-json';
import { checkSetting, isParamKey, layerConfig, type Overrides, readSetting } from '../../core/session/config';
import type { SessionPlan } from '../../core/session/header';
import type { Input, Session } from '../../core/session/session';
import { type Config, listSettings } from '../../core/session/settings';
import { clearRun, isUnderWay, useRun } from './run';

interface Draft {
  plan: SessionPlan;
  /** The settings that differ from the preset's, by dotted key. */
  overrides: Overrides;
  warnings: string[];
  /** Why the plan cannot run. */
  problem: string | null;
}

/** With the defaults of the settings that the content declares. */
function configOf({ preset, content }: Pick<SessionPlan, 'preset' | 'content'>, overrides: Overrides): Config {
  const config = resolveConfig(preset, overrides);
  return layerConfig(config.scenario, settingsOf({ config, content }), [config]);
}

function draftOf(choices: Omit<SessionPlan, 'config'>, overrides: Overrides): Draft {
  const plan = { ...choices, config: configOf(choices, overrides) };
  const warnings: string[] = [];
  try {
    warnings.push(...scenarioNamed(plan.config.scenario).review(plan.config, plan.content));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { plan, overrides, warnings, problem: error.message };
  }
  return { plan, overrides, warnings, problem: null };
}

export const useDraft = create<Draft>(() => draftOf(defaultPlan(), {}));

/** Selects the side bar whose fields edit the draft, for `showRefusal`. */
export const SETUP_FIELDS = '.run-view .side-bar-scroll';

export function restoreDraft(choices: Omit<SessionPlan, 'config'>, overrides: Overrides): void {
  useDraft.setState(draftOf(choices, overrides));
}

export function changePlan(change: Partial<Pick<SessionPlan, 'seed' | 'limits' | 'content' | 'participant'>>): void {
  // A file takes a moment to read, and a session may have been started meanwhile.
  if (change.content && isUnderWay(useRun.getState())) {
    throw new InputError(
      'The session started before the file had been read, and runs without it. Open it again later.',
    );
  }
  const { plan, overrides } = useDraft.getState();
  const settings = listSettings(settingsOf({ ...plan, ...change }));
  // A parameter of one plug-in is kept for the next only where it fits.
  const fits = ([key, value]: [string, unknown]): boolean =>
    !change.content || !isParamKey(key) || settings.get(key)?.schema.safeParse(value).success === true;
  useDraft.setState(draftOf({ ...plan, ...change }, Object.fromEntries(Object.entries(overrides).filter(fits))));
}

/** Starts afresh from a preset's settings, with any of a config file's, by dotted key, overriding them. */
export function choosePreset(preset: string, settings: Overrides = {}): void {
  const { plan } = useDraft.getState();
  const { scenario } = resolveConfig(preset, settings);
  if (scenario !== resolveConfig(preset).scenario) {
    throw new InputError(`Found settings of the scenario ${scenario}, expected those of the preset ${preset}.`);
  }
  const content = scenario === plan.config.scenario ? plan.content : scenarioNamed(scenario).defaultContent();
  const base = configOf({ preset, content }, {});
  const changed = Object.entries(settings).filter(([key, value]) => !isSameJson(value, readSetting(base, key)));
  const draft = draftOf({ ...plan, preset, content }, Object.fromEntries(changed));
  // The Run view shows the draft's scenario, whose panels cannot show another's session.
  if (scenario !== plan.config.scenario) clearRun();
  useDraft.setState(draft);
}

/** Throws an InputError for a value that does not suit the setting. */
export function changeSetting(key: string, value: unknown): void {
  const { plan, overrides } = useDraft.getState();
  checkSetting(settingsOf(plan), key, value);
  const { [key]: _replaced, ...others } = overrides;
  const isPresetValue = isSameJson(value, readSetting(configOf(plan, {}), key));
  useDraft.setState(draftOf(plan, isPresetValue ? others : { ...others, [key]: value }));
}

export function resetSetting(key: string): void {
  changeSetting(key, readSetting(configOf(useDraft.getState().plan, {}), key));
}

/** Returns a function that gives, before each tick, the inputs that bring a session's live settings up to the draft. */
export function followDraft(): (session: Session) => Input[] {
  let followed: SessionPlan | undefined;
  return (session) => {
    const { plan } = useDraft.getState();
    if (plan === followed) return [];
    followed = plan;
    return [...listSettings(settingsOf(session.header))]
      .filter(([key, { live }]) => live && !isSameJson(readSetting(plan.config, key), readSetting(session.config, key)))
      .map(([key]) => ({ type: 'setting', key, value: readSetting(plan.config, key) }));
  };
}
