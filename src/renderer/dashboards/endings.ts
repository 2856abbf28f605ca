import { scenarioUi } from '../scenario-ui';

const ENDINGS: Record<string, string> = {
  stopped: 'Stopped',
  distance: 'Distance limit reached',
  duration: 'Time limit reached',
  error: 'Stopped by an error',
};

export function describeEnding(scenario: string, reason: string): string {
  return ENDINGS[reason] ?? scenarioUi(scenario).endings[reason] ?? reason;
}
