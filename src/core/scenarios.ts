import { InputError, quote } from './input-error';
import { runnerScenario } from './runner/scenario';
import { trainScenario } from './scenery/train/scenario';
import type { Scenario } from './session/scenario';

export const SCENARIOS: readonly Scenario[] = [runnerScenario, trainScenario];

export function scenarioNamed(name: unknown): Scenario {
  const scenario = SCENARIOS.find((candidate) => candidate.name === name);
  if (scenario) return scenario;
  throw new InputError(`Found scenario ${quote(name)}, expected ${SCENARIOS.map((known) => known.name).join(' or ')}.`);
}
