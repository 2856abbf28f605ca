// Each scenario's part of the window.
import { runnerUi } from '../runner';
import type { ScenarioUi } from '../scenario/scenario-ui';
import { trainUi } from '../train';

const SCENARIO_UIS: Record<string, ScenarioUi> = { runner: runnerUi, train: trainUi };

export function scenarioUi(name: string): ScenarioUi {
  return SCENARIO_UIS[name];
}

const ENDINGS: Record<string, string> = {
  stopped: 'Stopped',
  distance: 'Distance limit reached',
  duration: 'Time limit reached',
  error: 'Stopped by an error',
};

export function describeEnding(scenario: string, reason: string): string {
  return ENDINGS[reason] ?? scenarioUi(scenario).endings[reason] ?? reason;
}
