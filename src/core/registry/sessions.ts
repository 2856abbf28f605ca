// Looks up the scenario and preset that a plan or header names, and passes them to the scenario-neutral session code.
import type { SessionHeader, SessionOrigin, SessionPlan } from '../session/header';
import { headerFor } from '../session/log';
import type { Results } from '../session/results';
import { createSessionResults } from '../session/results/create';
import type { Baseline } from '../session/results/tally';
import { PRESETS, resolveConfig } from './presets';
import { scenarioNamed, settingsOf } from './scenarios';

/** Throws an InputError if the plan cannot be run. */
export function createHeader(plan: SessionPlan, origin: SessionOrigin): SessionHeader {
  return headerFor(scenarioNamed(plan.config.scenario), plan, origin);
}

/** If this version lacks the session's preset, the default one takes its place. */
export function baselineOf(header: SessionHeader): Baseline {
  const preset = PRESETS.has(header.preset) ? header.preset : 'default';
  return {
    preset,
    presetScenario: resolveConfig(preset).scenario,
    config: resolveConfig(preset, { scenario: header.scenario }),
    settings: settingsOf(header),
  };
}

export function createResults(header: SessionHeader): Results {
  return createSessionResults(scenarioNamed(header.scenario), header, baselineOf(header));
}

export function defaultPlan(): SessionPlan {
  const config = resolveConfig('default');
  const content = scenarioNamed(config.scenario).defaultContent();
  return { preset: 'default', seed: 1, limits: { distance: null, duration: null }, config, content };
}
