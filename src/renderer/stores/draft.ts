// What the next session will run. While one is running, its live settings follow the draft.
import { create } from 'zustand';
import { InputError } from '../../core/input-error';
import { resolveConfig } from '../../core/presets';
import { scenarioNamed } from '../../core/scenarios';
import { checkSetting, type Overrides, readSetting } from '../../core/session/config';
import type { SessionPlan } from '../../core/session/header';
import type { Input, Session } from '../../core/session/session';
import { listSettings } from '../../core/session/settings';

interface Draft {
  plan: SessionPlan;
  /** The settings that differ from the preset's, by dotted key. */
  overrides: Overrides;
  warnings: string[];
  /** Why the plan cannot run. */
  problem: string | null;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function draftOf(choices: Omit<SessionPlan, 'config'>, overrides: Overrides): Draft {
  const plan = { ...choices, config: resolveConfig(choices.preset, overrides) };
  const warnings: string[] = [];
  try {
    warnings.push(...scenarioNamed(plan.config.scenario).review(plan.config, plan.content));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { plan, overrides, warnings, problem: error.message };
  }
  return { plan, overrides, warnings, problem: null };
}

export function defaultPlan(): SessionPlan {
  const config = resolveConfig('default');
  const content = scenarioNamed(config.scenario).defaultContent();
  return { preset: 'default', seed: 1, limits: { distance: null, duration: null }, config, content };
}

export const useDraft = create<Draft>(() => draftOf(defaultPlan(), {}));

export function changePlan(change: Partial<Pick<SessionPlan, 'seed' | 'limits' | 'content' | 'participant'>>): void {
  useDraft.setState(({ plan, overrides }) => draftOf({ ...plan, ...change }, overrides));
}

/** Starts afresh from a preset's settings. */
export function choosePreset(preset: string): void {
  const { plan } = useDraft.getState();
  const { scenario } = resolveConfig(preset);
  const content = scenario === plan.config.scenario ? plan.content : scenarioNamed(scenario).defaultContent();
  useDraft.setState(draftOf({ ...plan, preset, content }, {}));
}

/** Throws an InputError for a value that does not suit the setting. */
export function changeSetting(key: string, value: unknown): void {
  const { plan, overrides } = useDraft.getState();
  checkSetting(scenarioNamed(plan.config.scenario).settings, key, value);
  const { [key]: _replaced, ...others } = overrides;
  const isPresetValue = isSame(value, readSetting(resolveConfig(plan.preset), key));
  useDraft.setState(draftOf(plan, isPresetValue ? others : { ...others, [key]: value }));
}

export function resetSetting(key: string): void {
  changeSetting(key, readSetting(resolveConfig(useDraft.getState().plan.preset), key));
}

/** Returns a function that gives, before each tick, the inputs that bring a session's live settings up to the draft. */
export function followDraft(): (session: Session) => Input[] {
  let followed: SessionPlan | undefined;
  return (session) => {
    const { plan } = useDraft.getState();
    if (plan === followed) return [];
    followed = plan;
    return [...listSettings(scenarioNamed(session.header.scenario).settings)]
      .filter(([key, { live }]) => live && !isSame(readSetting(plan.config, key), readSetting(session.config, key)))
      .map(([key]) => ({ type: 'setting', key, value: readSetting(plan.config, key) }));
  };
}
